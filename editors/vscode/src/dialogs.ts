/** What the server tells and asks the user. */

import { commands, window } from "vscode";
import {
  type MessageActionItem,
  MessageType,
  type ShowMessageParams,
  type ShowMessageRequestParams,
} from "vscode-languageclient/node";

import { literal } from "./marks";

const CANCEL = "Cancel";
/** About how many characters fit in a list's title, or in a notification that is not expanded. */
const ONE_LINE = 55;

/** Messages quote the repository, and a notification would turn `[text](command:…)` into a live link. */
export function inert(message: string): string {
  return message.replaceAll("](", "] (");
}

/** A notification is cut off after one line unless it has a button. */
export function tell({ type, message }: ShowMessageParams): void {
  const buttons = message.length > ONE_LINE ? ["OK"] : [];
  if (type === MessageType.Error) void window.showErrorMessage(inert(message), ...buttons);
  else if (type === MessageType.Warning) void window.showWarningMessage(inert(message), ...buttons);
  else void window.showInformationMessage(inert(message), ...buttons);
}

/**
 * A list suits the keyboard, and starts on the first choice, which the server makes the harmless one.
 * Its title has one line, though, so a long question that discards nothing gets a dialog.
 */
export async function choose(params: ShowMessageRequestParams): Promise<MessageActionItem | null> {
  const { message, actions } = params;
  if (!actions?.length) {
    tell(params);
    return null;
  }
  if (message.length > ONE_LINE && actions.at(-1)?.title === CANCEL) {
    return (await window.showInformationMessage(message, { modal: true }, ...actions.slice(0, -1))) ?? null;
  }
  const items = actions.map((action) => ({ label: literal(action.title), action }));
  const picked = await window.showQuickPick(items, { title: message, ignoreFocusOut: true });
  return picked?.action ?? null;
}

/** Asks in a dialog, and says whether the user pressed `button`. */
export async function agrees(question: string, detail: string, button: string): Promise<boolean> {
  return (await window.showInformationMessage(question, { modal: true, detail }, button)) === button;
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
