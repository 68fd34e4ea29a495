// What a user does in VS Code. A story runs with the repository as its working directory:
//
//   await story({ file: SPEC }, async (code) => {
//     await code.append("TBD\n");
//     await code.save();
//     await code.status("1 thing to fix");
//     await code.action("Next:");
//   });
//
// Each step waits for what it needs. Text to look for is a substring or a regular expression.

import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { launch } from "./launch.js";

export const SPEC = "codev/specs/0007-export.md";
export const STATUS = '[id="pcheck.pcheck.status"]';
const PCHECK_ICON = '.activitybar .action-label[aria-label^="pcheck"]';
const PATIENCE = 120_000; // On a busy machine, VS Code can take most of a minute to start.

/** `options` are those of `launch`. A failure leaves a picture of the window. */
export async function story(options, steps) {
  await launch(options, async (page, home) => {
    page.setDefaultTimeout(PATIENCE);
    try {
      const code = new Code(page, home);
      await (options.file ? code.showing(options.file) : code.see(PCHECK_ICON));
      await steps(code);
    } catch (error) {
      const path = join(process.env.FAILURE_DIR ?? tmpdir(), "failure.png");
      await page.screenshot({ path });
      console.error(`The window is pictured in ${path}`);
      throw error;
    }
  });
  console.log("story finished");
  process.exit(0);
}

/** Tries until `attempt` returns something true. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE;
  while (!(await attempt())) {
    if (Date.now() > deadline) throw new Error(`It never happened: ${attempt}`);
    await sleep(100);
  }
}

function appears(locator) {
  return succeeds(locator.waitFor({ timeout: 3000 }));
}

function succeeds(step) {
  return step.then(
    () => true,
    () => false,
  );
}

class Code {
  constructor(page, home) {
    this.page = page;
    this.home = home;
  }

  find(selector, hasText) {
    return this.page.locator(selector, { hasText }).filter({ visible: true }).first();
  }

  see(selector, text) {
    return this.find(selector, text).waitFor();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** At the cursor, as one edit, so that no suggestion or bracket is added. */
  type(text) {
    return this.page.keyboard.insertText(text);
  }

  async append(text) {
    await this.press("Control+1", "Control+End");
    await this.type(text);
    await this.see(".tab.active.dirty");
  }

  async save() {
    await this.press("Control+s");
    await this.see(".tab.active:not(.dirty)");
  }

  async open(file) {
    await this.#quickOpen(file, basename(file));
    await this.showing(file);
  }

  showing(file) {
    return this.see(`.editor-instance .monaco-editor[data-uri$="/${file}"] .view-line`);
  }

  async goTo(line, column = 1) {
    await this.#quickOpen(`:${line}:${column}`, `line ${line}`);
    await this.cursor(`Ln ${line},`);
  }

  /** Runs a command from the palette. */
  command(title) {
    return this.#quickOpen(`>${title}`, title);
  }

  /** Chooses from the list that is open. */
  pick(label) {
    return this.find(".quick-input-list .monaco-list-row", label).click();
  }

  /** Answers the input box that shows `prompt`. */
  async answer(prompt, text) {
    await this.see(".quick-input-widget", prompt);
    await this.find(".quick-input-box input").fill(text);
    await this.press("Enter");
  }

  /** Chooses from the status item's menu. */
  async menu(title) {
    await this.find(STATUS).click();
    await this.pick(title);
  }

  /** Opens the code actions at the cursor. A change of diagnostics cancels the request, so it may ask again. */
  actions(title) {
    return eventually(async () => {
      await this.press("Escape", "Control+1", "Control+.");
      return appears(this.find(".action-widget .monaco-list-row", title));
    });
  }

  /** Chooses a code action, by keyboard: the list ignores a click that no mouse movement led to. */
  async action(title) {
    await this.actions(title);
    await eventually(async () => {
      return (
        (await this.find(".action-widget .monaco-list-row.focused", title).isVisible()) ||
        this.press("ArrowDown")
      );
    });
    await this.press("Enter");
  }

  /** Accepts a completion, which must be the first on offer. */
  async complete(label) {
    await eventually(async () => {
      await this.press("Escape", "Control+Space");
      return appears(this.find(".suggest-widget .monaco-list-row.focused", label));
    });
    await this.press("Enter");
  }

  /** Waits until the status item shows this and is not busy. */
  status(text) {
    return this.see(`${STATUS}:not(:has(.codicon-sync))`, text);
  }

  squiggle(severity = "error") {
    return this.page.locator(`.squiggly-${severity}`).first().waitFor({ state: "attached" });
  }

  line(text) {
    return this.see(".editor-instance .view-line", text);
  }

  cursor(text) {
    return this.see('[id="status.editor.selection"]', text);
  }

  notification(text) {
    return this.see(".notification-list-item", text);
  }

  button(label) {
    return this.find(".notification-list-item .monaco-button", label).click();
  }

  /** A row of the Projects view. */
  row(text) {
    return this.find(".sidebar .customview-tree .monaco-list-row", text);
  }

  async clickRow(text) {
    await this.#leaveTooltips();
    await this.row(text).click();
  }

  async closeEditors() {
    await this.command("View: Close All Editors");
    await this.find(".tab").waitFor({ state: "hidden" });
  }

  /** Opens the pcheck view from the activity bar. */
  showView() {
    return this.find(PCHECK_ICON).click();
  }

  /** Presses a button in the view's title. */
  async titleButton(label) {
    await this.#leaveTooltips();
    await this.find(".part.sidebar .title-label").hover();
    await this.find(`.part.sidebar .title-actions .action-label[aria-label^="${label}"]`).click();
  }

  /** Presses a button that a row shows under the mouse. A refresh may redraw the row, so it may try again. */
  rowButton(text, label) {
    const button = this.row(text).locator(`.action-label[aria-label^="${label}"]`);
    return eventually(async () => {
      await this.#leaveTooltips();
      await this.row(text).hover();
      return succeeds(button.click({ timeout: 3000 }));
    });
  }

  /** Chooses from a row's context menu, by keyboard: the menu ignores a click just after it opens. */
  async rowMenu(text, label) {
    await eventually(async () => {
      await this.press("Escape");
      await this.#leaveTooltips();
      await this.row(text).click({ button: "right" });
      return appears(this.find(".monaco-menu .action-item", label));
    });
    await eventually(async () => {
      return (
        (await this.find(".monaco-menu .action-item.focused", label).isVisible()) || this.press("ArrowDown")
      );
    });
    await this.press("Enter");
  }

  /** Presses a button of the dialog that asks `question`. */
  async dialog(question, label) {
    await this.see(".monaco-dialog-box", question);
    await this.find(".monaco-dialog-box .monaco-button", label).click();
  }

  /** A tooltip stays for as long as the mouse does, and covers the next row. */
  #leaveTooltips() {
    return this.page.mouse.move(900, 15);
  }

  /** The list is rebuilt as extensions and files are found, so it may have to be opened again. */
  async #quickOpen(query, label) {
    const row = this.find(".quick-input-list .monaco-list-row", label);
    await eventually(async () => {
      await this.press("Escape", "Control+p");
      const input = this.find(".quick-input-box input");
      if (!(await appears(input))) return false;
      await input.fill(query);
      return appears(row);
    });
    await row.click();
  }
}
