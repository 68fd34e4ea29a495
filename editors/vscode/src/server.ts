/** Keeps the server running, and says why when it cannot. */

import { commands, EventEmitter, type ExtensionContext, type LogOutputChannel } from "vscode";
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  ExecuteCommandRequest,
} from "vscode-languageclient/node";

import { API_KEY } from "./apiKey";
import { Client, settings } from "./client";
import { explain } from "./dialogs";
import { offerUpdate, ownEnvironment } from "./install";
import { findProgram } from "./program";
import { BOARD, type Board, FOCUS, STATUS, type Stage, type Status } from "./protocol";
import type { Requests } from "./requests";

export type State =
  { name: "installing" | "starting" | "running" } | { name: "missing" | "stopped"; problem: string };

/** A server that dies sooner than this would probably do so again, so it is not restarted unasked. */
const STEADY_MILLISECONDS = 60_000;

export class Server {
  state: State = { name: "starting" };
  private client: Client | undefined;
  private restarts = Promise.resolve();
  private readonly states = new EventEmitter<State>();
  private readonly statuses = new EventEmitter<Status>();
  readonly onState = this.states.event;
  readonly onStatus = this.statuses.event;

  constructor(
    private readonly context: ExtensionContext,
    private readonly log: LogOutputChannel,
    private readonly requests: Requests,
  ) {}

  /** One at a time: two clients cannot both register the server's commands. */
  restart(): Promise<void> {
    this.restarts = this.restarts
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => this.failed(`pcheck could not start: ${String(error)}.`));
    return this.restarts;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error: unknown) => this.log.warn(String(error)));
  }

  /** A program that is being installed is no longer reported as missing. An update leaves the old one running. */
  async whileInstalling(work: () => Thenable<void>): Promise<void> {
    const before = this.state;
    if (before.name === "missing") this.enter({ name: "installing" });
    try {
      await work();
    } catch (error) {
      if (this.state.name === "installing") this.enter(before);
      throw error;
    }
  }

  focus(uri: string): void {
    this.send(this.running?.sendNotification(FOCUS, { uri }));
  }

  /** Has the server look at the disk again. */
  filesChanged(): void {
    this.send(this.running?.sendNotification(DidChangeWatchedFilesNotification.type, { changes: [] }));
  }

  configure(): void {
    const params = { settings: { pcheck: settings() } };
    this.send(this.client?.sendNotification(DidChangeConfigurationNotification.type, params));
  }

  /** Projects at any other stage are listed without their checks. */
  async boards(stages: Stage[]): Promise<Board[]> {
    const boards: unknown = await this.running?.sendRequest(ExecuteCommandRequest.type, {
      command: BOARD,
      arguments: [{ stages }],
    });
    return (boards ?? []) as Board[];
  }

  private get running(): Client | undefined {
    return this.client?.isRunning() ? this.client : undefined;
  }

  private send(sending: Promise<void> | undefined): void {
    sending?.catch((error: unknown) => this.log.warn(String(error)));
  }

  private async start(): Promise<void> {
    this.enter({ name: "starting" });
    const search = findProgram(ownEnvironment(this.context));
    if ("problem" in search) {
      this.missing(search.problem, search.canInstall);
      return;
    }
    this.log.info(`Starting ${search.program} lsp`);
    const started = Date.now();
    const client: Client = new Client({
      program: search.program,
      cwd: this.context.extensionPath,
      // Some desktops have no keyring, and pcheck needs no key.
      apiKey: await this.context.secrets.get(API_KEY).then(undefined, () => undefined),
      log: this.log,
      requests: this.requests,
      onClosed: () => {
        if (client === this.client && this.state.name === "running") this.crashed(Date.now() - started);
      },
    });
    client.onNotification(STATUS, (status) => this.statuses.fire(status));
    this.client = client;
    try {
      await client.start();
      this.enter({ name: "running" });
      void offerUpdate(this.context, search.program);
    } catch {
      this.failed(`"${search.program} lsp" did not start.`);
    }
  }

  private crashed(uptime: number): void {
    this.client = undefined;
    if (uptime > STEADY_MILLISECONDS) setTimeout(() => void this.restart());
    else this.failed("The pcheck server has stopped.");
  }

  private missing(problem: string, canInstall: boolean): void {
    this.enter({ name: "missing", problem });
    void explain(problem, {
      ...(canInstall ? { "Install…": ["pcheck.install"] } : {}),
      "Try Again": ["pcheck.restart"],
      "Set Its Path": ["workbench.action.openSettings", "pcheck.path"],
    });
  }

  private failed(what: string): void {
    const problem = `${what} The log says why.`;
    this.client = undefined;
    this.enter({ name: "stopped", problem });
    void explain(problem, { "Show Log": ["pcheck.showLog"], Restart: ["pcheck.restart"] });
  }

  private enter(state: State): void {
    this.state = state;
    if ("problem" in state) this.log.error(state.problem);
    void commands.executeCommand("setContext", "pcheck.server", state.name);
    this.states.fire(state);
  }
}
