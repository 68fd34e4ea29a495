/** The Projects view. Evaluating every project is work, so it is asked for only while the view shows. */

import { commands, Disposable, EventEmitter, type TreeView, window, workspace } from "vscode";

import { inert } from "./dialogs";
import type { Focus } from "./focus";
import { projectId } from "./projectRows";
import type { Board, Stage } from "./protocol";
import type { Row } from "./row";
import { rows } from "./rows";
import type { Server } from "./server";

const DEBOUNCE_MILLISECONDS = 50;
const ALL_STAGES: Stage[] = ["active", "dormant", "finished"];

export class Tree implements Disposable {
  private boards: Board[] = [];
  private rows: Row[] = [];
  private filter = "";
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
    // The server watches only what the files in use depend on, and the view lists every project.
    const documents = workspace.createFileSystemWatcher("**/*.{md,yaml,yml}");
    this.listeners = Disposable.from(
      this.view,
      documents,
      documents.onDidCreate(() => this.refresh()),
      documents.onDidChange(() => this.refresh()),
      documents.onDidDelete(() => this.refresh()),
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

  /** The uri that stands for the selected row's project, while the view shows. */
  get selectedUri(): string | undefined {
    return this.view.visible ? this.view.selection[0]?.target?.uri : undefined;
  }

  /** The list narrows as the user types. Escape brings the earlier filter back. */
  async askForFilter(): Promise<void> {
    await commands.executeCommand("pcheck.projects.focus");
    const before = this.filter;
    const text = await window.showInputBox({
      title: "pcheck",
      prompt: "Show the projects with these words in their title, id or state.",
      value: before,
      validateInput: (typed) => {
        this.setFilter(typed);
        return null;
      },
    });
    this.setFilter(text ?? before);
  }

  setFilter(text: string): void {
    const wasFiltered = Boolean(this.filter);
    this.filter = text.trim();
    void commands.executeCommand("setContext", "pcheck.filtered", Boolean(this.filter));
    // A filter looks through the folded projects too, which have to be evaluated first.
    if (this.filter && !wasFiltered) this.refresh();
    else this.show();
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
      this.boards = await this.server.boards(this.filter ? ALL_STAGES : [...this.stages]);
    } catch (error) {
      this.view.message = inert(`The projects could not be listed: ${String(error)}`);
      return;
    }
    this.show();
    await this.reveal();
  }

  private show(): void {
    this.rows = rows(this.boards, this.focus.roots, this.filter);
    this.view.message = this.filterMessage();
    const isRunning = this.server.state.name === "running";
    const contexts = {
      "pcheck.empty": isRunning && !this.rows.length && !this.filter,
      "pcheck.hasRows": this.rows.length > 0,
      "pcheck.hasProjects": this.boards.some((board) => board.reports.length),
    };
    for (const [name, value] of Object.entries(contexts))
      void commands.executeCommand("setContext", name, value);
    this.changes.fire();
  }

  private filterMessage(): string | undefined {
    if (!this.filter) return undefined;
    return inert(
      this.rows.length ? `Projects that match "${this.filter}"` : `No project matches "${this.filter}".`,
    );
  }

  /** Opens the project in use once, so that it can be closed again, and once more if it moves into a folded group. */
  private async reveal(): Promise<void> {
    const { status } = this.focus;
    const id = status && projectId(status.root, status);
    const row = this.rows.flatMap(withDescendants).find((row) => id && row.id === id);
    const place = `${id} in ${row?.parent?.id}`;
    if (!row || place === this.revealed || !this.view.visible) return;
    this.revealed = place;
    await this.view.reveal(row, { expand: true, select: false }).then(undefined, () => undefined);
  }
}

function withDescendants(row: Row): Row[] {
  return [row, ...row.children.flatMap(withDescendants)];
}
