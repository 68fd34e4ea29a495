/** The top of the Projects view: roots, the cycle, the active projects and the folded ones. */

import { basename } from "node:path";
import { ThemeIcon, Uri, workspace } from "vscode";

import { cycleRows } from "./cycleRows";
import { BROKEN } from "./marks";
import { jump, projectRow } from "./projectRows";
import type { Board, Report, Stage, Status } from "./protocol";
import { Row } from "./row";

const FOLDED = [
  { stage: "dormant", label: "Dormant", icon: "history" },
  { stage: "finished", label: "Finished", icon: "archive" },
] as const;

/** A root with a hook and no specs has a status, but no board. */
export function rows(boards: Board[], statuses: ReadonlyMap<string, Status>, filter: string): Row[] {
  const roots = [...new Set([...boards.map((board) => board.root), ...statuses.keys()])];
  const listed = roots
    .map((root) => {
      const board = boards.find((each) => each.root === root);
      return { root, children: contents(root, board, statuses.get(root), filter) };
    })
    .filter(({ children }) => children.length);
  if (listed.length === 1 && (workspace.workspaceFolders?.length ?? 0) < 2)
    return listed.flatMap(({ children }) => children);
  return listed.map(({ root, children }) => {
    const target = { uri: Uri.file(root).toString() };
    const fields = { id: root, tooltip: root, iconPath: new ThemeIcon("root-folder"), target };
    return new Row(basename(root), fields, children, true);
  });
}

function contents(root: string, board: Board | undefined, status: Status | undefined, filter: string): Row[] {
  if (board?.error) return [errorRow(board.error, board)];
  const reports = (board?.reports ?? []).filter((report) => matches(report, filter));
  const projects = (stage: Stage) => {
    const chosen = reports.filter((report) => report.stage === stage);
    return chosen.map((report) => projectRow({ root, report }, reports.length === 1));
  };
  if (filter) return [...projects("active"), ...FOLDED.flatMap(({ stage }) => projects(stage))];

  const folded = FOLDED.flatMap(({ stage, label, icon }) => {
    const children = projects(stage);
    const fields = {
      id: `${root}/${stage}`,
      stage,
      description: `${children.length}`,
      iconPath: new ThemeIcon(icon),
    };
    return children.length ? [new Row(label, fields, children)] : [];
  });
  const cycle = status ? cycleRows(root, status) : [];
  if (cycle.length && !reports.length) return [...cycle, newSpecRow(root)];
  return [...cycle, ...projects("active"), ...folded];
}

/** Every word of the filter is somewhere in the project's title, id, stage or standing. */
function matches(report: Report, filter: string): boolean {
  const text = [report.name, report.project, report.stage, report.words].join(" ").toLowerCase();
  return filter
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

function errorRow(error: string, { error_location: location }: Board): Row {
  if (!location) return new Row(error, { tooltip: error, iconPath: BROKEN });
  return new Row(`${basename(Uri.parse(location.uri).path)} has a problem`, {
    description: error.split("\n")[0],
    tooltip: error,
    iconPath: BROKEN,
    command: jump(location),
  });
}

/** The welcome text shows only in an empty view, so beside the cycle this row takes its place. */
function newSpecRow(root: string): Row {
  const row = new Row("New Spec…", {
    iconPath: new ThemeIcon("add"),
    target: { uri: Uri.file(root).toString() },
  });
  row.command = { title: "New Spec", command: "pcheck.newSpec", arguments: [row] };
  return row;
}
