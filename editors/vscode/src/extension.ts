/** Wires the parts together. The server decides everything; this client only shows it. */

import { commands, type ExtensionContext, workspace } from "vscode";

import { clearApiKey, setApiKey } from "./apiKey";
import { Focus } from "./focus";
import { createLog } from "./log";
import { showMenu } from "./menu";
import { Server } from "./server";
import { statusBar } from "./statusBar";
import { Tree } from "./tree";

let active: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = createLog();
  const server = (active = new Server(context, log));
  const focus = new Focus(server);
  const tree = new Tree(server, focus);

  // The language client registers the server's own commands.
  context.subscriptions.push(
    log,
    focus,
    tree,
    statusBar(server, focus),
    commands.registerCommand("pcheck.showMenu", () => showMenu(server.state, focus.status)),
    commands.registerCommand("pcheck.refresh", () => tree.refresh()),
    commands.registerCommand("pcheck.restart", () => server.restart()),
    commands.registerCommand("pcheck.showLog", () => log.show(true)),
    commands.registerCommand("pcheck.setApiKey", () => setApiKey(context.secrets)),
    commands.registerCommand("pcheck.clearApiKey", () => clearApiKey(context.secrets)),
    context.secrets.onDidChange(() => server.restart()),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("pcheck.path")) void server.restart();
      else if (change.affectsConfiguration("pcheck")) server.configure();
    }),
  );
  await server.restart();
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
