/** Offers a git repository to a folder that has none, so that the hook and proofs need no terminal. */

import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { extensions, Uri, window, workspace } from "vscode";

import { agrees } from "./dialogs";

/** The part of the built-in Git extension that is used here. */
interface GitExtension {
  enabled: boolean;
  getAPI(version: 1): { init(root: Uri): Promise<unknown> };
}

/** Says whether to go on. In an untrusted workspace, the server's refusal is the thing to hear. */
export async function ensureRepository(uri: unknown): Promise<boolean> {
  const file = typeof uri === "string" ? Uri.parse(uri) : undefined;
  const folder = file && workspace.getWorkspaceFolder(file);
  if (!folder || !workspace.isTrusted || isInRepository(file.fsPath)) return true;

  const git = await extensions.getExtension<GitExtension>("vscode.git")?.activate();
  if (!git?.enabled) return true;
  const question = `"${folder.name}" is not a git repository. Create one?`;
  if (
    !(await agrees(question, "The hook, proofs and cycles all work on git's commits.", "Create Repository"))
  ) {
    return false;
  }
  try {
    await git.getAPI(1).init(folder.uri);
    return true;
  } catch (error) {
    void window.showErrorMessage(`pcheck: the repository could not be created: ${String(error)}`);
    return false;
  }
}

function isInRepository(path: string): boolean {
  if (existsSync(join(path, ".git"))) return true;
  return dirname(path) !== path && isInRepository(dirname(path));
}
