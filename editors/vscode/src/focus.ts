/** Follows the file in use, and holds the server's latest status for it. */

import { Disposable, EventEmitter, window, workspace } from "vscode";

import type { Status } from "./protocol";
import type { Server } from "./server";

export class Focus implements Disposable {
  private uri: string | undefined;
  /** Kept for each open file, so that the status bar does not blink between tabs. */
  private readonly statuses = new Map<string, Status>();
  private readonly changes = new EventEmitter<void>();
  private readonly listeners: Disposable;
  readonly onChange = this.changes.event;

  constructor(private readonly server: Server) {
    this.listeners = Disposable.from(
      window.onDidChangeActiveTextEditor(() => this.follow()),
      window.onDidChangeVisibleTextEditors(() => this.follow()),
      workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString())),
      server.onStatus((status) => this.receive(status)),
      server.onState(({ name }) => {
        if (name !== "running") this.statuses.clear();
        this.follow();
      }),
    );
  }

  get status(): Status | undefined {
    return this.uri ? this.statuses.get(this.uri) : undefined;
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** A click in the log or a preview leaves the file beside it in use. */
  private follow(): void {
    const active = window.activeTextEditor?.document.uri;
    if (active?.scheme === "file") this.uri = active.toString();
    else if (!window.visibleTextEditors.some((editor) => editor.document.uri.toString() === this.uri)) {
      this.uri = undefined;
    }
    if (this.uri) this.server.focus(this.uri);
    this.changes.fire();
  }

  private receive(status: Status): void {
    if (!status.uri) return;
    this.statuses.set(status.uri, status);
    if (status.uri === this.uri) this.changes.fire();
    // A file opened or saved in the background has taken the server's attention.
    else if (this.uri && !status.busy) this.server.focus(this.uri);
  }
}
