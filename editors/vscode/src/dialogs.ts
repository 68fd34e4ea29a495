/** What the server tells and asks the user. */

import { commands, window } from "vscode";
import {
  type ExecuteCommandSignature,
  type MessageActionItem,
  MessageType,
  type ShowMessageParams,
  type ShowMessageRequestParams,
} from "vscode-languageclient/node";

import { literal } from "./marks";

/** Messages quote the repository, and a notification would turn `[text](command:…)` into a live link. */
export function inert(message: string): string {
  return message.replaceAll("](", "] (");
}

export function tell({ type, message }: ShowMessageParams): void {
  if (type === MessageType.Error) void window.showErrorMessage(inert(message));
  else if (type === MessageType.Warning) void window.showWarningMessage(inert(message));
  else void window.showInformationMessage(inert(message));
}

/** A list suits the keyboard, and holds more choices than a notification's buttons do. */
export async function choose(params: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  if (!params.actions?.length) {
    tell(params);
    return null;
  }
  const items = params.actions.map((action) => ({ label: literal(action.title), action }));
  const picked = await window.showQuickPick(items, { title: params.message, ignoreFocusOut: true });
  return picked?.action ?? null;
}

/** A command whose argument has a `prompt` needs a line of text, which LSP has no way to ask for. */
export async function withReason(
  command: string,
  args: unknown[],
  send: ExecuteCommandSignature,
): Promise<unknown> {
  const [details] = args;
  if (!(
    details &&
    typeof details === "object" &&
    "prompt" in details &&
    typeof details.prompt === "string"
  )) {
    return send(command, args);
  }
  const reason = await window.showInputBox({
    title: "pcheck",
    prompt: inert(details.prompt),
    ignoreFocusOut: true,
  });
  return reason === undefined ? undefined : send(command, [{ ...details, reason }]);
}

/** Shows a problem with a button for each remedy: a command and its arguments. */
export async function explain(
  problem: string,
  remedies: Record<string, [string, ...unknown[]]>,
): Promise<void> {
  const picked = await window.showErrorMessage(inert(problem), ...Object.keys(remedies));
  const remedy = picked && remedies[picked];
  if (remedy) await commands.executeCommand(...remedy);
}
