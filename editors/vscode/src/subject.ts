/** What a command is about when it does not say: the file in view, else the selected row, else the folder. */

import { window, workspace } from "vscode";

import type { Focus } from "./focus";
import { literal } from "./marks";
import type { Server } from "./server";
import type { Tree } from "./tree";

const ABOUT_A_FOLDER = new Set(["pcheck.newSpec", "pcheck.installHook", "pcheck.prove", "pcheck.declare"]);
const ABOUT_A_PROJECT = new Set(["pcheck.next", "pcheck.run", "pcheck.approve", "pcheck.withdraw"]);

/** Where a project is needed and nothing points to one, the user picks it. Null means that they declined. */
export async function uriInUse(
  command: string,
  server: Server,
  focus: Focus,
  tree: Tree,
): Promise<string | null | undefined> {
  const uri = focus.file ?? tree.selectedUri;
  if (uri) return uri;

  const { status } = focus;
  const isInCycle =
    command === "pcheck.next" && status?.cycle && status.cycle.current_state !== "UNINITIALIZED";
  if (ABOUT_A_FOLDER.has(command) && (workspace.workspaceFolders?.length ?? 0) > 1) {
    const folder = await window.showWorkspaceFolderPick({ placeHolder: "pcheck: Which folder?" });
    return folder?.uri.toString() ?? null;
  }
  if (!ABOUT_A_PROJECT.has(command) || isInCycle) return focus.folder;

  const reports = (await server.boards(["active"])).flatMap((board) => board.reports);
  const projects = reports.flatMap(({ name, project, protocol, words, uri }) => {
    return uri ? [{ label: literal(name || (project ?? protocol)), description: literal(words), uri }] : [];
  });
  if (projects.length <= 1) return projects[0]?.uri ?? focus.folder;
  // The project that the status bar shows comes first.
  const current = reports.find((report) => report.project === status?.project)?.uri;
  projects.sort((one, other) => Number(other.uri === current) - Number(one.uri === current));
  return (await window.showQuickPick(projects, { title: "pcheck: Which project?" }))?.uri ?? null;
}
