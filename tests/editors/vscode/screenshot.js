import { eventually, story } from "./driver.js";

const settings = {
  "breadcrumbs.enabled": false,
  "editor.fontFamily": "'DejaVu Sans Mono', monospace",
  "editor.fontSize": 13,
  "editor.hover.above": false,
  "editor.lineHeight": 20,
  "editor.minimap.enabled": false,
  "editor.occurrencesHighlight": "off",
  "editor.stickyScroll.enabled": false,
  "window.commandCenter": false,
  "window.title": "${activeEditorShort} — ${rootName}",
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.layoutControl.enabled": false,
};
const screen = { viewport: { width: 1280, height: 660 }, deviceScaleFactor: 2, colorScheme: "dark" };

// The address, ports and keyboard layout belong to code-server, and the system's font differs between machines.
const STYLE = `
  [id="status.host"], [id="status.forwardedPorts"], [id="status.workbench.keyboardLayout"] { display: none !important; }
  .monaco-workbench { font-family: "Liberation Sans", Arial, sans-serif !important; }
`;

await story({ file: "codev/specs/0002-reservations.md", settings, screen }, async (code) => {
  await code.page.addStyleTag({ content: STYLE });
  await code.status("to fix");
  await code.menu("Show Projects");
  await code.row("Nothing in the spec is left open").waitFor();

  const sidebar = await code.find(".part.sidebar").boundingBox();
  await code.page.mouse.move(sidebar.x + sidebar.width, 500);
  await code.page.mouse.down();
  await code.page.mouse.move(420, 500, { steps: 4 });
  await code.page.mouse.up();

  await code.squiggle();
  await code.goTo(16, 4);
  await code.page.mouse.move(900, 100);
  // The lens arrives above the first line, out of sight.
  await eventually(async () => {
    await code.page.mouse.wheel(0, -500);
    return code.find(".codelens-decoration", "Next").isVisible();
  });
  await code.page.mouse.wheel(0, -500);
  await code.actions("Waive");
  await code.page.waitForTimeout(1500); // Scroll bars fade.
  await code.page.screenshot({ path: process.argv[2] });
});
