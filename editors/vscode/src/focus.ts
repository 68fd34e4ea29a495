/** Follows the file in use, or the folder when there is none, and holds the server's latest statuses. */

import { commands, Disposable, EventEmitter, Uri, window, workspace } from "vscode";

import { holds, resolved } from "./program";
import type { Status } from "./protocol";
import type { Server } from "./server";

export class Focus implements Disposable {
  /** The uri of the file in view. */
  file: string | undefined;
  private lastFile: Uri | undefined;
  /** Kept for each open file, so that the status bar does not blink between tabs. */
  private readonly byFile = new Map<string, Status>();
  private readonly byRoot = new Map<string, Status>();
  private readonly changes = new EventEmitter<void>();
  private readonly listeners: Disposable;
  readonly onChange = this.changes.event;

  constructor(private readonly server: Server) {
    this.listeners = Disposable.from(
      window.onDidChangeActiveTextEditor(() => this.follow()),
      window.onDidChangeVisibleTextEditors(() => this.follow()),
      workspace.onDidCloseTextDocument((document) => this.byFile.delete(document.uri.toString())),
      workspace.onDidChangeWorkspaceFolders(() => this.watchFolders()),
      server.onStatus((status) => this.receive(status)),
      server.onState(({ name }) => {
        if (name === "running") {
          this.watchFolders();
        } else {
          this.byFile.clear();
          this.byRoot.clear();
        }
        this.follow();
      }),
    );
  }

  /** The uri of the workspace folder that was last worked in. */
  get folder(): string | undefined {
    const last = this.lastFile && workspace.getWorkspaceFolder(this.lastFile);
    return (last ?? workspace.workspaceFolders?.[0])?.uri.toString();
  }

  get status(): Status | undefined {
    if (this.file) return this.byFile.get(this.file);
    if (!this.folder) return undefined;
    const folder = resolved(Uri.parse(this.folder).fsPath);
    const innermostFirst = [...this.byRoot].sort(([one], [other]) => other.length - one.length);
    return innermostFirst.find(([root]) => holds(root, folder))?.[1];
  }

  /** The latest status of each root, by its path. */
  get roots(): ReadonlyMap<string, Status> {
    return this.byRoot;
  }

  dispose(): void {
    this.listeners.dispose();
  }

  /** Once it has been asked about a folder, the server reports on it even with no file open. */
  private watchFolders(): void {
    for (const { uri } of workspace.workspaceFolders ?? []) this.server.focus(uri.toString());
  }

  /** A click in the log or a preview leaves the file beside it in use. */
  private follow(): void {
    const before = this.file;
    const active = window.activeTextEditor?.document.uri;
    if (active?.scheme === "file") {
      this.file = active.toString();
      this.lastFile = active;
    } else if (!window.visibleTextEditors.some((editor) => editor.document.uri.toString() === this.file)) {
      this.file = undefined;
    }
    if (this.file) this.server.focus(this.file);
    else if (before && this.folder) this.server.focus(this.folder);
    this.changed();
  }

  private receive(status: Status): void {
    if (!status.uri || !status.root) return;
    this.byFile.set(status.uri, status);
    this.byRoot.set(status.root, status);
    if (!this.file || status.uri === this.file) this.changed();
    // A file opened or saved in the background has taken the server's attention.
    else if (!status.busy) this.server.focus(this.file);
  }

  private changed(): void {
    const { status } = this;
    if (status) {
      void commands.executeCommand("setContext", "pcheck.isInProject", Boolean(status.project));
      void commands.executeCommand("setContext", "pcheck.hasHook", status.hook === "installed");
      void commands.executeCommand(
        "setContext",
        "pcheck.isProven",
        status.cycle?.current_state === "VERIFIED",
      );
    }
    this.changes.fire();
  }
}
