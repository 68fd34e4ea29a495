/** The menu of what can be done now. */

import { commands, type QuickPickItem, QuickPickItemKind, window } from "vscode";

import { literal } from "./marks";
import { labelOf, type Status } from "./protocol";
import type { State } from "./server";

interface Entry extends QuickPickItem {
  command?: string;
  arguments?: unknown[];
}

const ALWAYS: Entry[] = [
  { label: "", kind: QuickPickItemKind.Separator },
  { label: "$(list-tree) Show Projects", command: "pcheck.projects.focus" },
  { label: "$(book) Get Started", command: "pcheck.getStarted" },
  { label: "$(debug-restart) Restart Server", command: "pcheck.restart" },
  { label: "$(output) Show Log", command: "pcheck.showLog" },
];

const INSTALL: Entry = { label: "$(cloud-download) Install pcheck…", command: "pcheck.install" };

export async function showMenu(state: State, status: Status | undefined): Promise<void> {
  const actions: Entry[] = (status?.menu ?? status?.actions ?? []).map((action) => ({
    ...action,
    label: `$(arrow-right) ${literal(action.title)}`,
  }));
  if (state.name === "missing") actions.push(INSTALL);
  const placeHolder = "problem" in state ? state.problem : (status?.error ?? labelOf(status));
  const picked = await window.showQuickPick<Entry>([...actions, ...ALWAYS], { title: "pcheck", placeHolder });
  if (picked?.command) await commands.executeCommand(picked.command, ...(picked.arguments ?? []));
}
