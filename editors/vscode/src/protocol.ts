/** What the server adds to LSP. The fields are those that this client shows. */

import { type Location, NotificationType } from "vscode-languageclient/node";

export type Outcome = "pass" | "fail" | "undecided";

export interface Finding {
  path: string;
  line: number;
  message: string;
  fix: string | null;
  rule: string;
  location: Location;
  /** The path of the missing document that it asks for. */
  create: string | null;
}

export interface Check {
  id: string;
  outcome: Outcome;
  optional: boolean;
  reason: string;
}

export interface CheckWithFindings extends Check {
  description: string | null;
  decided_by: string | null;
  quiet: boolean;
  findings: Finding[];
}

export interface Gate {
  id: string;
  outcome: Outcome;
  checks: string[];
  /** Only a board has it. */
  description?: string | null;
}

export type Stage = "active" | "finished" | "dormant";

export type Condition = "passed" | "defective" | "not_started" | "in_progress" | "waiting";

export interface Report {
  protocol: string;
  project: string | null;
  stage: Stage;
  /** Its title without the template's label; empty if it has none. */
  name: string;
  /** Where it stands, in a few words. */
  words: string;
  /** The same, in the protocol's ids. */
  position: string;
  condition: Condition;
  /** Its first document, which stands for it in commands. */
  uri: string | null;
  tasks: { done: number; total: number };
  outcome: Outcome;
  gates: Gate[];
  checks: CheckWithFindings[];
  /** The checks that a person can sign off. */
  signable: string[];
  next: { title: string };
}

export interface Board {
  root: string;
  error: string | null;
  error_location: Location | null;
  reports: Report[];
}

export interface Cycle {
  current_state: string;
  protocol: string | null;
  evidence_required: string[];
  evidence_provided: string[];
  next: { title: string };
}

export interface Status {
  root: string | null;
  uri: string | null;
  protocol: string | null;
  project: string | null;
  outcome: Outcome | null;
  gates: Gate[];
  checks: Check[];
  cycle: Cycle | null;
  hook: "installed" | "not_installed" | "not_firing" | null;
  next: { title: string } | null;
  actions: { title: string; command: string; arguments: unknown[] }[];
  /** The same, shorter and in plain words. An older program sends none. */
  menu?: Status["actions"];
  /** Where things stand, in the protocol's ids. */
  text: string;
  /** The same in plain words. An older program sends none. */
  label?: string;
  /** Something is broken. Work that is merely unfinished is no alarm. */
  alarm: boolean;
  error: string | null;
  trusted: boolean;
  busy: boolean;
}

/** The one argument of a command: the `uri` that it is about, and whatever else that command takes. */
export type Details = Record<string, unknown>;

export function labelOf(status: Status | undefined): string {
  return status?.label ?? status?.text ?? "";
}

export const STATUS = new NotificationType<Status>("pcheck/status");
export const FOCUS = new NotificationType<{ uri: string }>("pcheck/focus");
export const BOARD = "pcheck.board";
