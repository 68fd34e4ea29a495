import { chromium } from "playwright-core";

import { CHROMIUM_FLAGS } from "./launch.js";

const [address, path] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: CHROMIUM_FLAGS });
try {
  const page = await browser.newPage({ viewport: { width: 1160, height: 1200 }, deviceScaleFactor: 1.2 });
  await page.goto(address);
  await page.click("[data-state=failing] > summary");
  await page.click("[data-suspect] > summary");
  await page.click("[data-stage=finished] > summary");
  await page.mouse.move(0, 0);
  const legend = await page.locator("footer").boundingBox();
  await page.screenshot({ path, clip: { x: 0, y: 0, width: 1160, height: legend.y } });
} finally {
  await browser.close();
}
