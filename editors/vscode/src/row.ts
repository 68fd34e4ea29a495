/** One row of the Projects view. */

import { TreeItem, TreeItemCollapsibleState } from "vscode";

import type { Stage } from "./protocol";

/** What a command is sent when it is run on a row. */
export interface Target {
  uri: string;
  /** The check to sign off. */
  check?: string;
}

/** The menus in package.json choose a row's actions by these. */
export type Tag =
  | "project"
  | "document"
  | "runnable"
  | "finding"
  | "signable"
  | "unsigned"
  | "signed"
  | "provable"
  | "idle"
  | "declared"
  | "collecting";

export interface Fields extends Partial<TreeItem> {
  /** Set on the row that folds the projects of one stage. */
  stage?: Stage;
  target?: Target;
  /** The gate or check that the row can run by itself. */
  member?: string;
  /** What identifies the finding that the row stands for. */
  finding?: { uri: string; rule: string; line: number };
}

export class Row extends TreeItem {
  parent: Row | undefined;
  declare stage: Fields["stage"];
  declare target: Fields["target"];
  declare member: Fields["member"];
  declare finding: Fields["finding"];

  constructor(
    readonly text: string,
    fields: Fields,
    readonly children: Row[] = [],
    open = false,
  ) {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    super(text, children.length ? (open ? Expanded : Collapsed) : None);
    Object.assign(this, fields);
    for (const child of children) child.parent = this;
  }
}

/** A row's `contextValue`: the tags that apply. */
export function tags(applies: Partial<Record<Tag, boolean>>): string {
  return Object.entries(applies)
    .flatMap(([tag, doesApply]) => (doesApply ? [tag] : []))
    .join(" ");
}

export function lines(...texts: (string | null | undefined)[]): string {
  return texts.filter(Boolean).join("\n");
}
