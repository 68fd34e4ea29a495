/** Installs the program from the source that the extension carries. It is on no registry, so never by name. */

import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { commands, type ExtensionContext, type LogOutputChannel, ProgressLocation, window } from "vscode";

import { agrees, explain } from "./dialogs";
import { findProgram, findTool, programIn, searchPath } from "./program";

const SOURCE = "dist/pcheck-source.tar.gz";
const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const IS_USABLE_PYTHON = "import ensurepip, sys; sys.exit(sys.version_info < (3, 11))";
/** The key under which the last installation is remembered. */
const INSTALLED = "installed";

type CommandLine = [program: string, ...args: string[]];

interface Plan {
  /** Completes "It is installed …". */
  how: string;
  steps: CommandLine[];
}

interface Installation {
  program: string;
  sourceDigest: string;
}

/** Runs the installer, and meanwhile shows that it does. */
type Showing = (work: () => Thenable<void>) => Promise<void>;

let isInstalling = false;

export function ownEnvironment(context: ExtensionContext): string {
  return join(context.globalStorageUri.fsPath, "environment");
}

export async function install(
  context: ExtensionContext,
  log: LogOutputChannel,
  showing: Showing,
): Promise<void> {
  if (isInstalling) return;
  isInstalling = true;
  try {
    await askAndInstall(context, log, showing);
  } finally {
    isInstalling = false;
  }
}

/** A copy that the extension installed falls behind when the extension is updated. */
export async function offerUpdate(context: ExtensionContext, program: string): Promise<void> {
  const installed = context.globalState.get<Installation>(INSTALLED);
  if (installed?.program !== program || installed.sourceDigest === (await sourceDigest(context))) return;
  const message = "This extension comes with another version of the pcheck program than it installed before.";
  if (await window.showInformationMessage(message, "Update…"))
    await commands.executeCommand("pcheck.install");
}

async function askAndInstall(
  context: ExtensionContext,
  log: LogOutputChannel,
  showing: Showing,
): Promise<void> {
  const plan = await planFor(context);
  if (!plan) {
    const problem =
      "pcheck needs uv, pipx, or Python 3.11 or newer with its venv module. Install one of them.";
    void explain(problem, { "Try Again": ["pcheck.install"] });
    return;
  }
  const found = findProgram(ownEnvironment(context));
  const detail = [
    "program" in found ? `There is one already, at ${found.program}.` : "",
    `The copy that comes with this extension is installed ${plan.how}.`,
    "The libraries that it needs are downloaded from your Python package index.",
  ];
  if (!(await agrees("Install the pcheck program?", detail.join(" ").trim(), "Install"))) return;

  // The notification that the program is missing would otherwise outlast the installation.
  await commands.executeCommand("notifications.hideToasts");
  const cancel = new AbortController();
  const options = { location: ProgressLocation.Notification, title: "Installing pcheck", cancellable: true };
  try {
    await showing(() =>
      window.withProgress(options, async (_progress, token) => {
        token.onCancellationRequested(() => cancel.abort());
        for (const step of plan.steps) {
          log.info(`Running ${step.join(" ")}`);
          log.info(await run(context, step, cancel.signal));
        }
      }),
    );
  } catch (error) {
    log.error(String(error));
    if (cancel.signal.aborted) return;
    void explain("pcheck could not be installed. The log says why.", {
      "Show Log": ["pcheck.showLog"],
      "Try Again": ["pcheck.install"],
    });
    return;
  }
  const search = findProgram(ownEnvironment(context));
  if ("program" in search) {
    const installation: Installation = { program: search.program, sourceDigest: await sourceDigest(context) };
    await context.globalState.update(INSTALLED, installation);
    void window.showInformationMessage("pcheck is installed.", "Get Started").then((picked) => {
      return picked && commands.executeCommand("pcheck.getStarted");
    });
  }
  await commands.executeCommand("pcheck.restart");
}

/** uv and pipx come first, because they also give the user `pcheck` in a terminal. */
async function planFor(context: ExtensionContext): Promise<Plan | undefined> {
  const source = context.asAbsolutePath(SOURCE);
  const uv = findTool("uv");
  if (uv) return { how: "with uv", steps: [[uv, "tool", "install", "--force", "--reinstall", source]] };
  const pipx = findTool("pipx");
  if (pipx) return { how: "with pipx", steps: [[pipx, "install", "--force", source]] };

  const environment = ownEnvironment(context);
  for (const python of PYTHONS.flatMap((name) => findTool(name) ?? [])) {
    try {
      await run(context, [python, "-c", IS_USABLE_PYTHON]);
    } catch {
      continue;
    }
    return {
      how: "in the extension's own storage",
      steps: [
        [python, "-m", "venv", environment],
        [programIn(environment, "python"), "-m", "pip", "install", "--force-reinstall", source],
      ],
    };
  }
  return undefined;
}

/** Never in the workspace, whose files could configure the installer. */
async function run(context: ExtensionContext, line: CommandLine, signal?: AbortSignal): Promise<string> {
  const [program, ...args] = line;
  const env = { ...process.env, PATH: searchPath().join(delimiter) };
  const { stdout, stderr } = await promisify(execFile)(program, args, {
    cwd: context.extensionPath,
    env,
    signal,
  });
  return stdout + stderr;
}

async function sourceDigest(context: ExtensionContext): Promise<string> {
  const source = await readFile(context.asAbsolutePath(SOURCE));
  return createHash("sha256").update(source).digest("hex");
}
