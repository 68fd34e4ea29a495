/** The Projects view. Evaluating every project is work, so it is asked for only while the view shows. */

import { commands, Disposable, EventEmitter, type TreeView, window, workspace } from "vscode";

import { inert } from "./dialogs";
import type { Focus } from "./focus";
import type { Stage } from "./protocol";
import { projectId, type Row, rows } from "./rows";
import type { Server } from "./server";

const DEBOUNCE_MILLISECONDS = 50;

export class Tree implements Disposable {
  private rows: Row[] = [];
  /** Finished and dormant projects are evaluated only while their group is open. */
  private readonly stages = new Set<Stage>(["active"]);
  private revealed: string | undefined;
  private timer: NodeJS.Timeout | undefined;
  private loads = Promise.resolve();
  private readonly changes = new EventEmitter<void>();
  private readonly view: TreeView<Row>;
  private readonly listeners: Disposable;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    this.view = window.createTreeView<Row>("pcheck.projects", {
      showCollapseAll: true,
      treeDataProvider: {
        onDidChangeTreeData: this.changes.event,
        getTreeItem: (row) => row,
        getChildren: (row) => row?.children ?? this.rows,
        getParent: (row) => row.parent,
      },
    });
    this.listeners = Disposable.from(
      this.view,
      this.view.onDidChangeVisibility(() => this.refresh()),
      this.view.onDidExpandElement(({ element: { stage } }) => {
        if (!stage) return;
        this.stages.add(stage);
        this.refresh();
      }),
      this.view.onDidCollapseElement(({ element: { stage } }) => {
        if (stage) this.stages.delete(stage);
      }),
      workspace.onDidChangeWorkspaceFolders(() => this.refresh()),
      server.onState(() => this.refresh()),
      server.onStatus((status) => {
        if (!status.busy) this.refresh();
      }),
    );
  }

  /** A refresh that is already waiting covers this one, so slow loads never pile up. */
  refresh(): void {
    this.timer ??= setTimeout(() => {
      this.loads = this.loads.then(() => this.load());
    }, DEBOUNCE_MILLISECONDS);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.listeners.dispose();
  }

  private async load(): Promise<void> {
    this.timer = undefined;
    if (!this.view.visible) return;
    try {
      this.rows = rows(await this.server.boards([...this.stages]));
    } catch (error) {
      this.view.message = inert(`The projects could not be listed: ${String(error)}`);
      return;
    }
    this.view.message = undefined;
    const empty = this.server.state.name === "running" && !this.rows.length;
    void commands.executeCommand("setContext", "pcheck.empty", empty);
    this.changes.fire();
    await this.reveal();
  }

  /** Opens the project in use once, so that it can be closed again. */
  private async reveal(): Promise<void> {
    const { status } = this.focus;
    const id = status && projectId(status.root, status);
    const row = this.rows.flatMap(withDescendants).find((row) => id && row.id === id);
    if (!row || id === this.revealed || !this.view.visible) return;
    this.revealed = id;
    await this.view.reveal(row, { expand: true, select: false }).then(undefined, () => undefined);
  }
}

function withDescendants(row: Row): Row[] {
  return [row, ...row.children.flatMap(withDescendants)];
}
