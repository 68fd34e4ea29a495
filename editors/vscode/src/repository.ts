/** Offers a folder the git repository and the first commit that it lacks, so that proofs need no terminal. */

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Uri, window, workspace } from "vscode";

import { agrees, inert } from "./dialogs";
import { findTool } from "./program";

/** With `--only`, whatever is staged stays out of it. */
const FIRST_COMMIT = ["commit", "--allow-empty", "--only", "--message", "Start"];
const WHY_A_COMMIT = "A proof compares your change with the last commit.";

/** Says whether to go on. Where git cannot be run, or is not trusted to, the server's refusal says so. */
export async function ensureRepository(uri: unknown, needsCommit: boolean): Promise<boolean> {
  const file = typeof uri === "string" ? Uri.parse(uri) : undefined;
  const folder = file && workspace.getWorkspaceFolder(file);
  const program = findTool("git");
  if (!folder || !program || !workspace.isTrusted) return true;

  const top = repositoryAround(file.fsPath);
  const git = (...args: string[]) => promisify(execFile)(program, args, { cwd: top ?? folder.uri.fsPath });
  try {
    if (!top) {
      const question = `"${folder.name}" is not a git repository. Create one?`;
      const detail = `${WHY_A_COMMIT} So it starts with an empty commit in your name, called "Start".`;
      if (!(await agrees(question, detail, "Create Repository"))) return false;
      await git("init");
      await git(...FIRST_COMMIT);
    } else if (needsCommit && !(await git("rev-list", "--all", "--max-count=1")).stdout) {
      const question = "This repository has no commit yet. Make an empty one?";
      const detail = `${WHY_A_COMMIT} It is made in your name, is called "Start", and holds none of your files.`;
      if (!(await agrees(question, detail, "Make Empty Commit"))) return false;
      await git(...FIRST_COMMIT);
    }
    return true;
  } catch (error) {
    void window.showErrorMessage(
      inert(`pcheck: ${error instanceof Error ? error.message : String(error)}`),
      "OK",
    );
    return false;
  }
}

function repositoryAround(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : repositoryAround(dirname(path));
}
