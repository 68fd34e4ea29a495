/** Wires the parts together. The server decides everything; this client only shows it. */

import { commands, type ExtensionContext, Uri, workspace } from "vscode";

import { clearApiKey, setApiKey } from "./apiKey";
import { Focus } from "./focus";
import { install } from "./install";
import { createLog } from "./log";
import { showMenu } from "./menu";
import { detailsOf, Requests } from "./requests";
import type { Row } from "./row";
import { Server } from "./server";
import { statusBar } from "./statusBar";
import { uriInUse } from "./subject";
import { Tree } from "./tree";
import { openWalkthrough } from "./walkthrough";

let active: Server | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const log = createLog();
  const requests: Requests = new Requests((command) => uriInUse(command, server, focus, tree));
  const server = (active = new Server(context, log, requests));
  const focus = new Focus(server);
  const tree = new Tree(server, focus);
  const repositories = workspace.createFileSystemWatcher("**/.git", false, true, false);

  // The language client registers the server's own commands.
  context.subscriptions.push(
    log,
    focus,
    tree,
    statusBar(server, focus),
    repositories,
    repositories.onDidCreate(() => server.filesChanged()),
    repositories.onDidDelete(() => server.filesChanged()),
    commands.registerCommand("pcheck.reject", (given: unknown) => {
      const prompt = "Why do you reject it? The reason is recorded in your name.";
      return commands.executeCommand("pcheck.approve", { ...detailsOf(given), reject: true, prompt });
    }),
    commands.registerCommand("pcheck.openDocument", ({ target }: Row) => {
      return target && commands.executeCommand("vscode.open", Uri.parse(target.uri));
    }),
    commands.registerCommand("pcheck.runRow", ({ target, member }: Row) => {
      return commands.executeCommand("pcheck.run", { uri: target?.uri, member });
    }),
    commands.registerCommand("pcheck.filter", () => tree.askForFilter()),
    commands.registerCommand("pcheck.clearFilter", () => tree.setFilter("")),
    commands.registerCommand("pcheck.showMenu", () => showMenu(server.state, focus.status)),
    commands.registerCommand("pcheck.refresh", () => {
      server.filesChanged();
      tree.refresh();
    }),
    commands.registerCommand("pcheck.getStarted", () => openWalkthrough(context)),
    commands.registerCommand("pcheck.install", () =>
      install(context, log, (work) => server.whileInstalling(work)),
    ),
    commands.registerCommand("pcheck.restart", () => server.restart()),
    commands.registerCommand("pcheck.showLog", () => log.show(true)),
    commands.registerCommand("pcheck.setApiKey", () => setApiKey(context.secrets)),
    commands.registerCommand("pcheck.clearApiKey", () => clearApiKey(context.secrets)),
    context.secrets.onDidChange(() => server.restart()),
    workspace.onDidGrantWorkspaceTrust(async () => {
      await server.restart();
      if (server.state.name === "running") await requests.resumeAfterTrust();
    }),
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
