/** The rows of one project: its gates, checks and findings, in the protocol's words. Ids go in tooltips. */

import { basename } from "node:path";
import { type Command, Range, ThemeIcon, Uri } from "vscode";
import type { Location } from "vscode-languageclient/node";

import { CONDITIONS, DONE, mark, NOT_YET, TO_FIX } from "./marks";
import type { CheckWithFindings, Finding, Gate, Report } from "./protocol";
import { type Fields, lines, Row, tags } from "./row";

const MOST_FINDINGS_UNFOLDED = 5;

export interface Project {
  root: string;
  report: Report;
}

/** Rows keep their ids from one refresh to the next, and so stay open or closed. */
export function projectId(
  root: string | null,
  of: { protocol: string | null; project: string | null },
): string {
  return JSON.stringify([root, of.protocol, of.project]);
}

export function projectRow(project: Project, unfolded: boolean): Row {
  const { root, report } = project;
  const id = projectId(root, report);
  const open = report.gates.find((gate) => gate.outcome !== "pass");
  const ungated = report.checks.filter(
    (check) => !report.gates.some((gate) => gate.checks.includes(check.id)),
  );
  const finished = report.stage === "finished";
  const progress = report.tasks.total && `${report.tasks.done}/${report.tasks.total} tasks`;
  // A finished project may still have checks to run, which its lens says too.
  const hasWords = !finished || open !== undefined;
  const name = report.name || (report.project ?? report.protocol);
  const fields = {
    id,
    description: [progress, hasWords && report.words].filter(Boolean).join(" · "),
    tooltip: lines(
      name,
      `Next: ${report.next.title}`,
      [report.project, report.protocol, report.position].filter(Boolean).join(" · "),
    ),
    iconPath: finished ? DONE : CONDITIONS[report.condition],
    contextValue: tags({ project: true, document: Boolean(report.uri) }),
    target: { uri: uriOf(project) },
  };
  const children = [
    ...report.gates.map((gate) => gateRow(`${id}/gate/${gate.id}`, gate, project, gate === open)),
    ...ungated.map((check) => checkRow(`${id}/check/${check.id}`, check, project, true)),
  ];
  return new Row(name, fields, children, unfolded);
}

export function jump({ uri, range }: Location): Command {
  const selection = new Range(range.start.line, range.start.character, range.end.line, range.end.character);
  return { title: "Go to Finding", command: "vscode.open", arguments: [Uri.parse(uri), { selection }] };
}

/** A project with no document yet is the one that the branch names, which the root stands for. */
function uriOf({ root, report }: Project): string {
  return report.uri ?? Uri.file(root).toString();
}

/** The checks that an earlier gate has listed are left to it. */
function gateRow(id: string, gate: Gate, project: Project, isOpen: boolean): Row {
  const { report } = project;
  const earlier = report.gates.slice(0, report.gates.indexOf(gate)).flatMap((each) => each.checks);
  const checks = report.checks.filter((check) => {
    return gate.checks.includes(check.id) && !earlier.includes(check.id) && !check.quiet;
  });
  const passed = checks.filter((check) => check.outcome === "pass");
  const fields = {
    // The gate being worked on gets another id, so that it unfolds when its turn comes.
    id: isOpen ? `${id}/open` : id,
    description: checks.length ? `${passed.length} of ${checks.length}` : undefined,
    tooltip: lines(gate.description, gate.id),
    iconPath: gate.outcome === "pass" ? DONE : NOT_YET,
    contextValue: tags({ runnable: true }),
    target: { uri: uriOf(project) },
    member: gate.id,
  };
  const children = checks.map((check) => checkRow(`${fields.id}/${check.id}`, check, project, isOpen));
  return new Row(gate.description || gate.id, fields, children, isOpen);
}

/** A check with one finding stands for that finding. */
function checkRow(id: string, check: CheckWithFindings, project: Project, isDue: boolean): Row {
  const label = check.description || check.id;
  const [first, second] = check.findings;
  const isSigned = check.decided_by === "person";
  const signable = project.report.signable.includes(check.id) && !first?.create;
  const isDefect =
    isDue && project.report.condition === "defective" && check.outcome === "fail" && !check.optional;
  const fields = {
    id,
    iconPath: isDefect && !first?.create ? TO_FIX : mark(check),
    tooltip: lines(label, check.reason, check.id),
    contextValue: tags({
      runnable: true,
      signable,
      unsigned: signable && check.outcome !== "pass",
      signed: isSigned,
      finding: first !== undefined && !first.create && !second,
    }),
    target: { uri: uriOf(project), check: check.id },
    member: check.id,
  };
  if (second) {
    const children = check.findings.map((finding) => {
      return new Row(finding.message, {
        ...findingFields(finding, check, project),
        description: `${basename(finding.path)}:${finding.line}`,
        iconPath: new ThemeIcon("debug-stackframe-dot"),
        contextValue: tags({ finding: !finding.create }),
        target: fields.target,
      });
    });
    const description = `${check.findings.length} findings`;
    return new Row(
      label,
      { ...fields, description },
      children,
      check.outcome !== "pass" && children.length <= MOST_FINDINGS_UNFOLDED,
    );
  }
  let description = check.outcome === "pass" ? undefined : check.reason;
  if (first?.create) description = `Create ${basename(first.create)}`;
  return new Row(label, { ...fields, description, ...(first && findingFields(first, check, project)) });
}

/** A click goes to the finding, or creates the document that it misses. */
function findingFields(finding: Finding, check: CheckWithFindings, project: Project): Fields {
  const { message, fix, path, line, rule, location, create } = finding;
  if (create) {
    return {
      tooltip: lines(message, `Click to create ${create}`, check.id),
      command: {
        title: "Create",
        command: "pcheck.scaffold",
        arguments: [{ uri: uriOf(project), path: create }],
      },
    };
  }
  return {
    tooltip: lines(message, fix, `${path}:${line} · ${check.id}`),
    command: jump(location),
    finding: { uri: location.uri, rule, line },
  };
}
