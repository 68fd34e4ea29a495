// A reader of the trace report, in Chromium. The arguments are the page's address and the markup in its FR-007.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

import { CHROMIUM_FLAGS } from "./launch.js";

const [address, markup] = process.argv.slice(2);
const ALL = ["FR-001", "FR-002", "FR-003", "FR-004", "FR-005", "FR-006", "FR-007", "FR-101", "FR-102"];

const shownIds = (page) => page.locator(".project:not([hidden]) .requirement:visible .id").allTextContents();

async function press(page, key, times = 1) {
  for (let pressed = 0; pressed < times; pressed += 1) await page.keyboard.press(key);
}

async function filtersByKeyboard(page) {
  assert.deepEqual(await shownIds(page), ALL);
  await press(page, "Tab", 2);
  await press(page, "Space");
  assert.deepEqual(await shownIds(page), ["FR-002"]);
  await press(page, "Tab");
  await press(page, "Space");
  assert.deepEqual(await shownIds(page), ["FR-002", "FR-004"]);

  await press(page, "/");
  await page.keyboard.type("HALF_A_cent tax");
  assert.deepEqual(await shownIds(page), ["FR-002"]);
  assert.equal(await page.getByRole("status").textContent(), "1 of 9 shown");
  await page.keyboard.type("/zebra");
  await page.getByText("No requirement matches").waitFor();

  await press(page, "Tab", 2);
  await press(page, "Enter"); // Clear filters, which hands the focus to the search.
  assert.deepEqual(await shownIds(page), ALL);
  await press(page, "Tab");
  await press(page, "End"); // The last project.
  assert.deepEqual(await shownIds(page), ["FR-101", "FR-102"]);
  await press(page, "Home");
}

async function readsTheSuspectRequirement(page) {
  await press(page, "Shift+Tab", 2);
  await press(page, "Space");
  assert.deepEqual(await shownIds(page), ["FR-003"]);
  await press(page, "Tab", 5);
  await press(page, "Enter");

  const row = page.locator(".requirement[open]");
  await row.getByText("tests/test_receipts.py:16").waitFor();
  assert.deepEqual(await row.locator("del, ins").allTextContents(), ["14", "30"]);
  assert.equal(await row.locator("li", { hasText: "suspect" }).count(), 2);
  assert.equal(
    await row.locator(":focus").evaluate((summary) => getComputedStyle(summary).outlineStyle),
    "solid",
  );
  await page.getByRole("button", { name: "Clear filters" }).press("Enter");
}

/** How bright the page and its text are, in this medium and colour scheme. */
async function shades(page, media, colorScheme) {
  await page.emulateMedia({ media, colorScheme });
  return page.evaluate(() => {
    const { backgroundColor, color } = getComputedStyle(document.body);
    return [backgroundColor, color].map((rgb) => (rgb.match(/\d+/)[0] > 128 ? "light" : "dark"));
  });
}

async function suitsEachScreenAndPaper(page) {
  assert.deepEqual(await shades(page, "print", "dark"), ["light", "dark"]);
  assert.match(await page.innerText("main"), /test_half_a_cent_rounds_up/); // Its row was never opened.
  assert.deepEqual(await shades(page, "screen", "dark"), ["dark", "light"]);
  assert.deepEqual(await shades(page, "screen", "light"), ["light", "dark"]);
  await page.evaluate(() => document.body.classList.add("vscode-dark"));
  assert.deepEqual(await shades(page, "screen", "light"), ["dark", "light"]);
  await page.evaluate(() => document.body.classList.remove("vscode-dark"));

  await page.setViewportSize({ width: 320, height: 640 });
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: CHROMIUM_FLAGS });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(120_000);
  const requests = [];
  const complaints = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("console", (message) => complaints.push(message.text())); // A breach of the policy is logged.
  page.on("pageerror", (error) => complaints.push(error.message));
  await page.goto(address);

  await filtersByKeyboard(page);
  await readsTheSuspectRequirement(page);
  await suitsEachScreenAndPaper(page);
  assert.ok((await page.textContent("[data-state=unplanned] .words")).includes(markup));
  assert.deepEqual(requests, [address]);
  assert.deepEqual(complaints, []);

  const withoutScripts = await browser.newPage({ javaScriptEnabled: false });
  await withoutScripts.goto(address, { timeout: 120_000 });
  await withoutScripts.locator("[data-state=failing] > summary").press("Enter");
  assert.deepEqual(await shownIds(withoutScripts), ALL);
  assert.ok(await withoutScripts.getByText("test_half_a_cent_rounds_up").isVisible());
  assert.ok(await withoutScripts.locator("#search").isHidden());
  console.log("story finished");
} finally {
  await browser.close();
}
