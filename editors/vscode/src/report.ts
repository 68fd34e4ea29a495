/** Shows the trace report in a tab. A browser could not open its file from a remote window. */

import { type Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";

let panel: WebviewPanel | undefined;

/** The page's own policy allows only its style and script, and the tab lets it read no file. */
export async function showReport(file: Uri): Promise<boolean> {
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
  }
  panel.webview.html = new TextDecoder().decode(page);
  panel.reveal();
  return true;
}
