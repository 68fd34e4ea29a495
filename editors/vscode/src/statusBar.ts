/** The status bar item. */

import { Disposable, type MarkdownString, StatusBarAlignment, ThemeColor, window } from "vscode";

import type { Focus } from "./focus";
import { literal } from "./marks";
import type { Outcome } from "./protocol";
import type { Server } from "./server";
import { tooltip } from "./tooltip";

const BACKGROUNDS = {
  pass: undefined,
  fail: new ThemeColor("statusBarItem.errorBackground"),
  undecided: new ThemeColor("statusBarItem.warningBackground"),
};

export function statusBar(server: Server, focus: Focus): Disposable {
  const item = window.createStatusBarItem("status", StatusBarAlignment.Left);
  item.name = "pcheck";
  item.command = "pcheck.showMenu";

  function show(icon: string, text: string, outcome: Outcome | null, tip: string | MarkdownString): void {
    item.text = `$(${icon}) ${literal(text)}`;
    item.backgroundColor = BACKGROUNDS[outcome ?? "pass"];
    item.tooltip = tip;
    item.accessibilityInformation = { label: `pcheck: ${text}`, role: "button" };
    item.show();
  }

  function update(): void {
    const { state } = server;
    const { status } = focus;
    if ("problem" in state) show("warning", `pcheck ${state.name}`, "undecided", state.problem);
    else if (status?.text)
      show(status.busy ? "sync~spin" : "checklist", status.text, status.outcome, tooltip(status));
    else item.hide();
  }

  return Disposable.from(item, focus.onChange(update));
}
