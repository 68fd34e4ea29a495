/** The status bar item. It is coloured only when something is broken, never for unfinished work. */

import { Disposable, type MarkdownString, StatusBarAlignment, ThemeColor, window } from "vscode";

import type { Focus } from "./focus";
import { literal } from "./marks";
import { labelOf } from "./protocol";
import type { Server } from "./server";
import { tooltip } from "./tooltip";

const ALARM = new ThemeColor("statusBarItem.errorBackground");
const WARNING = new ThemeColor("statusBarItem.warningBackground");

export function statusBar(server: Server, focus: Focus): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  item.name = "pcheck";
  item.command = "pcheck.showMenu";

  function show(icon: string, text: string, tip: string | MarkdownString, background?: ThemeColor): void {
    item.text = `$(${icon}) ${literal(text)}`;
    item.backgroundColor = background;
    item.tooltip = tip;
    item.accessibilityInformation = { label: `pcheck: ${text}`, role: "button" };
    item.show();
  }

  function update(): void {
    const { state } = server;
    const { status } = focus;
    if ("problem" in state) {
      show("warning", `pcheck ${state.name}`, state.problem, WARNING);
    } else if (state.name === "installing") {
      show("sync~spin", "Installing pcheck", "pcheck starts by itself once it is installed.");
    } else if (status && labelOf(status)) {
      const icon = status.busy ? "sync~spin" : "checklist";
      show(icon, labelOf(status), tooltip(status), status.alarm ? ALARM : undefined);
    } else if (status?.hook === "not_firing") {
      show("warning", "pcheck's git hook does not run", tooltip(status), WARNING);
    } else {
      item.hide();
    }
  }

  return Disposable.from(item, focus.onChange(update));
}
