/** Turns a press of a button, a palette entry or a key into the one plain object that the server takes. */

import { type CodeAction, commands, Uri, window, workspace } from "vscode";
import type { ExecuteCommandSignature, ShowMessageParams } from "vscode-languageclient/node";

import { agrees, inert, tell } from "./dialogs";
import type { Details } from "./protocol";
import { Row } from "./row";

/** What a command needs when a person picks it by name. The server's own offers and key bindings bring their own. */
const WHEN_PICKED: Record<string, Details> = {
  "pcheck.newSpec": { prompt: "What is the new spec called?" },
  "pcheck.waive": { prompt: "Why can this finding be set aside? Reviewers will see the reason." },
  "pcheck.addEvidence": { pick: true },
  "pcheck.installHook": { confirm: true },
  "pcheck.reset": { confirm: true },
  "pcheck.trust": { confirm: true },
  "pcheck.withdraw": { confirm: true },
};

/** These work on the files on disk, so they save first, as running a test or a task does. */
const SAVE_FIRST = new Set([
  "pcheck.prove",
  "pcheck.runEvidence",
  "pcheck.addEvidence",
  "pcheck.verify",
  "pcheck.runProperties",
]);
/** pcheck's own trust would let these run, but VS Code's Source Control would still be switched off. */
const LEADS_TO_A_COMMIT = new Set(["pcheck.installHook", "pcheck.prove"]);
const ABOUT_A_FINDING = new Set(["pcheck.waive", "pcheck.explain"]);
/** Trust that is given later than this was probably not given for the command that asked. */
const RESUMES_WITHIN_MILLISECONDS = 120_000;
const REFUSAL_UNTIL_SAVED = /^pcheck: save .+ first: /;

export class Requests {
  /** The uri for which the trace report was last asked. */
  lastReported: unknown;
  private afterTrust: { command: string; given: unknown; askedAt: number } | undefined;
  private repeatLast: (() => unknown) | undefined;

  /** `uriInUse` gives what a command is about when it does not say, or null if the user gives up. */
  constructor(private readonly uriInUse: (command: string) => Promise<string | null | undefined>) {}

  async send(command: string, given: unknown, send: ExecuteCommandSignature): Promise<unknown> {
    const details: Details = { ...detailsFor(command, given), interactive: true };
    const needsTrust = LEADS_TO_A_COMMIT.has(command) || details.trust === true;
    details.uri ??= await this.uriInUse(command);
    if (details.uri === null) return undefined;
    if (needsTrust && !workspace.isTrusted) return this.offerWorkspaceTrust(command, details);
    if (command === "pcheck.traceReport") this.lastReported = details.uri;
    if (ABOUT_A_FINDING.has(command) && !details.check) return runOfferAtCursor(command);
    if (typeof details.prompt === "string") {
      const prompt = inert(details.prompt);
      details.reason = await window.showInputBox({ title: "pcheck", prompt, ignoreFocusOut: true });
      if (details.reason === undefined) return undefined;
    }
    // A walkthrough does not hear of a command that a lens or the menu runs.
    void commands.executeCommand("setContext", `${command}.hasRun`, true);
    // The server gives this detail only to the step that says to commit.
    if (details.cycle === true) await commands.executeCommand("workbench.view.scm");
    if (SAVE_FIRST.has(command)) await workspace.saveAll(false);
    this.repeatLast = () => send(command, [details]);
    return this.repeatLast();
  }

  /** Goes on with the command that led the user to trust the folder. The server must be running again. */
  async resumeAfterTrust(): Promise<void> {
    const waiting = this.afterTrust;
    this.afterTrust = undefined;
    if (waiting && Date.now() - waiting.askedAt < RESUMES_WITHIN_MILLISECONDS) {
      await commands.executeCommand(waiting.command, waiting.given);
    }
  }

  /** Only the server knows whether a step needs saved files. When it says so, the user is offered a save. */
  hear(params: ShowMessageParams): void {
    if (this.repeatLast && REFUSAL_UNTIL_SAVED.test(params.message)) {
      void offerToSave(params.message, this.repeatLast);
    } else {
      tell(params);
    }
  }

  /** A step that only asks for trust has nothing left to do once it is given. */
  private async offerWorkspaceTrust(command: string, given: Details): Promise<void> {
    const detail = "In Restricted Mode no test runs and VS Code cannot commit. Trust the folder to go on.";
    if (await agrees("This needs a trusted folder.", detail, "Manage Workspace Trust")) {
      this.afterTrust = given.trust === true ? undefined : { command, given, askedAt: Date.now() };
      await commands.executeCommand("workbench.trust.manage");
    }
  }
}

/** VS Code passes a row to the view's buttons, and objects of its own to those of other views. */
export function detailsOf(given: unknown): Details {
  if (given instanceof Row) return { ...given.target };
  if (given instanceof Uri) return { uri: given.toString() };
  if (isPlain(given)) return given;
  if (given && typeof given === "object" && "rootUri" in given) return detailsOf(given.rootUri);
  return {};
}

function detailsFor(command: string, given: unknown): Details {
  if (isPlain(given)) return given;
  const details = { ...WHEN_PICKED[command], ...detailsOf(given) };
  if (command === "pcheck.approve" && given instanceof Row) {
    details.prompt = `Sign off, in your name, that "${given.text}". Give a reason if you like.`;
  }
  if (given instanceof Row && ABOUT_A_FINDING.has(command)) return { ...details, ...given.finding };
  return details;
}

function isPlain(value: unknown): value is Details {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

async function offerToSave(refusal: string, repeat: () => unknown): Promise<void> {
  if (await window.showWarningMessage(refusal, { modal: true }, "Save All and Continue")) {
    if (await workspace.saveAll(false)) await repeat();
  }
}

/** From the palette, the finding meant is the one under the cursor. */
async function runOfferAtCursor(command: string): Promise<unknown> {
  const editor = window.activeTextEditor;
  const actions = editor
    ? await commands.executeCommand<CodeAction[]>(
        "vscode.executeCodeActionProvider",
        editor.document.uri,
        editor.selection,
      )
    : [];
  const offers = actions.flatMap(({ title, command: offer }) => {
    return offer?.command === command ? [{ label: title, details: offer.arguments?.[0] as unknown }] : [];
  });
  if (!offers.length) {
    const which = command === "pcheck.waive" ? "a finding that can be waived" : "a finding";
    void window.showInformationMessage(`pcheck: put the cursor on ${which} first.`);
    return undefined;
  }
  const picked = offers.length === 1 ? offers[0] : await window.showQuickPick(offers, { title: "pcheck" });
  return picked && commands.executeCommand(command, picked.details);
}
