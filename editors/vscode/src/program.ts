/** Finds the pcheck program. Nothing in an untrusted workspace may be taken for it. */

import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { workspace } from "vscode";

const WINDOWS = process.platform === "win32";

export type Search = { program: string } | { problem: string; canInstall: boolean };

/** `ownEnvironment` is the Python environment that the extension installs into, and comes last. */
export function findProgram(ownEnvironment: string): Search {
  const setting = workspace.getConfiguration("pcheck").get("path", "").trim();
  if (setting && setting !== "pcheck") {
    return configured(setting.replace(/^~(?=[\\/])/, () => homedir()));
  }
  const environments = [...workspaceFolders().map((folder) => path.join(folder, ".venv")), ownEnvironment];
  const program = findTool("pcheck") ?? environments.map((each) => programIn(each, "pcheck")).find(canRun);
  return program ? { program } : { problem: "The pcheck program was not found.", canInstall: true };
}

export function findTool(name: string): string | undefined {
  return [...searchPath(), ...toolFolders()].map((folder) => path.join(folder, fileName(name))).find(canRun);
}

/** Where a Python environment keeps a program. */
export function programIn(environment: string, name: string): string {
  return path.join(environment, WINDOWS ? "Scripts" : "bin", fileName(name));
}

function fileName(program: string): string {
  return WINDOWS ? `${program}.exe` : program;
}

function canRun(file: string): boolean {
  return isAllowed(file) && isProgram(file);
}

/** PATH, less the entries through which an untrusted workspace could supply a program. */
export function searchPath(): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).filter(isAllowed);
}

function configured(file: string): Search {
  const problem = (what: string) => ({
    problem: `The setting pcheck.path is "${file}", which ${what}.`,
    canInstall: false,
  });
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

export function holds(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

export function resolved(file: string): string {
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
