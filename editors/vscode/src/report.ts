/** Shows the trace report in a tab. A browser could not open its file from a remote window. */

import { commands, type Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";

let panel: WebviewPanel | undefined;
let subject: unknown;

/**
 * The page's own policy allows only its style and script, and the tab lets it read no file.
 * `about` is the uri for which the report was asked, and says which root its places are in.
 */
export async function showReport(file: Uri, about: unknown): Promise<boolean> {
  let page: Uint8Array;
  try {
    page = await workspace.fs.readFile(file);
  } catch {
    return false;
  }
  if (!panel) {
    panel = window.createWebviewPanel("pcheck.trace", "Trace Report", ViewColumn.Active, {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [],
    });
    panel.onDidDispose(() => (panel = undefined));
    panel.webview.onDidReceiveMessage((place: unknown) => {
      void commands.executeCommand("pcheck.showPlace", { uri: subject, place });
    });
  }
  subject = about;
  panel.webview.html = new TextDecoder().decode(page);
  panel.reveal();
  return true;
}
