/** The API key, kept in secret storage and never in a settings file. */

import { type SecretStorage, window } from "vscode";

export const API_KEY = "ANTHROPIC_API_KEY";

export async function setApiKey(secrets: SecretStorage): Promise<void> {
  const key = await window.showInputBox({
    title: "pcheck: Anthropic API key",
    prompt:
      "It is kept in VS Code's secret storage. With a key, documents in trusted folders are sent to the model.",
    password: true,
    ignoreFocusOut: true,
    validateInput: (text) => (/^\s*[!-~]*\s*$/.test(text) ? null : "A key is one word of ASCII characters."),
  });
  if (key?.trim()) {
    await secrets.store(API_KEY, key.trim());
    void window.showInformationMessage("pcheck: the API key is stored.");
  }
}

export async function clearApiKey(secrets: SecretStorage): Promise<void> {
  await secrets.delete(API_KEY);
  const still = process.env[API_KEY] ? ` ${API_KEY} in the environment still applies.` : "";
  void window.showInformationMessage(`pcheck: no API key is stored now.${still}`);
}
