/** Finds the pcheck program. Nothing in an untrusted workspace may be taken for it. */

import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { workspace } from "vscode";

const WINDOWS = process.platform === "win32";
const NAME = WINDOWS ? "pcheck.exe" : "pcheck";

export const INSTALL =
  "To install it, run `pipx install .` or `uv tool install .` in a clone of its repository.";

export type Search = { program: string } | { problem: string };

export function findProgram(): Search {
  const setting = workspace.getConfiguration("pcheck").get("path", "").trim();
  if (setting && setting !== "pcheck") {
    return configured(setting.replace(/^~(?=[\\/])/, () => homedir()));
  }
  const program = [...searchPath(), ...toolFolders()]
    .map((folder) => path.join(folder, NAME))
    .find((file) => isAllowed(file) && isProgram(file));
  return program ? { program } : { problem: "The pcheck program was not found." };
}

/** PATH, less the entries through which an untrusted workspace could supply a program. */
export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).filter(isAllowed);
}

function configured(file: string): Search {
  const problem = (what: string) => ({ problem: `The setting pcheck.path is "${file}", which ${what}.` });
  if (!path.isAbsolute(file)) return problem("is not a full path");
  if (!isAllowed(file)) return problem("is inside this untrusted workspace");
  return isProgram(file) ? { program: file } : problem("is not a program");
}

/** An editor started from the desktop often lacks the shell's PATH. */
function toolFolders(): string[] {
  return [
    ...["PIPX_BIN_DIR", "UV_TOOL_BIN_DIR", "XDG_BIN_HOME"].flatMap((name) => process.env[name] ?? []),
    path.join(homedir(), ".local", "bin"),
    ...(WINDOWS ? [] : ["/opt/homebrew/bin", "/usr/local/bin"]),
    ...workspaceFolders().map((folder) => path.join(folder, ".venv", WINDOWS ? "Scripts" : "bin")),
  ];
}

function workspaceFolders(): string[] {
  return (workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

function isAllowed(file: string): boolean {
  if (!path.isAbsolute(file)) return false;
  if (workspace.isTrusted) return true;
  return !workspaceFolders().some((folder) => holds(folder, file) || holds(resolved(folder), resolved(file)));
}

function holds(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

function resolved(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
