/** The rows of the tree: roots, projects, gates, checks and findings. */

import { basename } from "node:path";
import { type Command, Range, ThemeIcon, TreeItem, TreeItemCollapsibleState, Uri } from "vscode";

import { mark } from "./marks";
import type { Board, CheckWithFindings, Finding, Gate, Report, Stage } from "./protocol";

const FOLDED = [
  { stage: "dormant", label: "Dormant", icon: "history" },
  { stage: "finished", label: "Finished", icon: "archive" },
] as const;

export class Row extends TreeItem {
  parent: Row | undefined;
  /** Set on the row that folds the projects of one stage. */
  declare stage?: Stage;

  constructor(
    label: string,
    fields: Partial<TreeItem> & { stage?: Stage },
    readonly children: Row[] = [],
    open = false,
  ) {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    super(label, children.length ? (open ? Expanded : Collapsed) : None);
    Object.assign(this, fields);
    for (const child of children) child.parent = this;
  }
}

/** Rows keep their ids from one refresh to the next, and so stay open or closed. */
export function projectId(
  root: string | null,
  of: { protocol: string | null; project: string | null },
): string {
  return JSON.stringify([root, of.protocol, of.project]);
}

export function rows(boards: Board[]): Row[] {
  if (boards.length === 1) return boards.flatMap(contents);
  return boards.map((board) => {
    const fields = { id: board.root, tooltip: board.root, iconPath: new ThemeIcon("root-folder") };
    return new Row(basename(board.root), fields, contents(board), true);
  });
}

function contents({ root, error, reports }: Board): Row[] {
  if (error) return [new Row(error, { iconPath: mark({ outcome: "fail" }) })];
  const projects = (stage: Stage) => {
    const chosen = reports.filter((report) => report.stage === stage);
    return chosen.map((report) => projectRow(projectId(root, report), report, reports.length === 1));
  };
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
  return [...projects("active"), ...folded];
}

function projectRow(id: string, report: Report, alone: boolean): Row {
  const open = report.gates.find((gate) => gate.outcome !== "pass");
  const ungated = report.checks.filter(
    (check) => !report.gates.some((gate) => gate.checks.includes(check.id)),
  );
  const finished = report.stage === "finished";
  const progress = report.tasks.total && `${report.tasks.done}/${report.tasks.total}`;
  const fields = {
    id,
    description: [report.name && report.project, progress, !finished && report.position]
      .filter(Boolean)
      .join(" · "),
    tooltip: `${report.protocol}\nNext: ${report.next.title}`,
    iconPath: mark(finished ? { outcome: "pass" } : (open ?? report.gates.at(-1) ?? report)),
  };
  const children = [
    ...report.gates.map((gate) => gateRow(`${id}/gate/${gate.id}`, gate, report, gate === open)),
    ...ungated.map((check) => checkRow(`${id}/check/${check.id}`, check)),
  ];
  return new Row(report.name || (report.project ?? report.protocol), fields, children, alone);
}

function gateRow(id: string, gate: Gate, report: Report, open: boolean): Row {
  const checks = report.checks.filter((check) => gate.checks.includes(check.id) && !check.quiet);
  const passed = checks.filter((check) => check.outcome === "pass");
  const fields = { id, description: `${passed.length} of ${checks.length}`, iconPath: mark(gate) };
  return new Row(
    gate.id,
    fields,
    checks.map((check) => checkRow(`${id}/${check.id}`, check)),
    open,
  );
}

/** A check with one finding stands for that finding. */
function checkRow(id: string, check: CheckWithFindings): Row {
  const [first, second] = check.findings;
  const fields = { id, iconPath: mark(check) };
  if (second) {
    const description = `${check.findings.length} findings`;
    return new Row(
      check.id,
      { ...fields, description, tooltip: check.reason },
      check.findings.map(findingRow),
      check.findings.length <= 5,
    );
  }
  return new Row(check.id, {
    ...fields,
    description: check.outcome === "pass" ? undefined : check.reason,
    tooltip: first ? advice(first) : check.reason,
    command: first && jump(first),
  });
}

function findingRow(finding: Finding): Row {
  return new Row(finding.message, {
    description: `${basename(finding.path)}:${finding.line}`,
    tooltip: advice(finding),
    iconPath: new ThemeIcon("debug-stackframe-dot"),
    command: jump(finding),
  });
}

function advice({ message, fix, path, line }: Finding): string {
  return [message, fix, `${path}:${line}`].filter(Boolean).join("\n");
}

function jump({ location: { uri, range } }: Finding): Command {
  const selection = new Range(range.start.line, range.start.character, range.end.line, range.end.character);
  return { title: "Go to Finding", command: "vscode.open", arguments: [Uri.parse(uri), { selection }] };
}
