/** What the server adds to LSP. The fields are those that this client shows. */

import { type Location, NotificationType } from "vscode-languageclient/node";

export type Outcome = "pass" | "fail" | "undecided";

export interface Finding {
  path: string;
  line: number;
  message: string;
  fix: string | null;
  location: Location;
}

export interface Check {
  id: string;
  outcome: Outcome;
  optional: boolean;
  reason: string;
}

export interface CheckWithFindings extends Check {
  quiet: boolean;
  findings: Finding[];
}

export interface Gate {
  id: string;
  outcome: Outcome;
  checks: string[];
}

export type Stage = "active" | "finished" | "dormant";

export interface Report {
  protocol: string;
  project: string | null;
  stage: Stage;
  /** Its title without the template's label; empty if it has none. */
  name: string;
  /** Where it stands, in a few words. */
  position: string;
  tasks: { done: number; total: number };
  outcome: Outcome;
  gates: Gate[];
  checks: CheckWithFindings[];
  next: { title: string };
}

export interface Board {
  root: string;
  error: string | null;
  reports: Report[];
}

export interface Cycle {
  current_state: string;
  protocol: string | null;
  evidence_required: string[];
  evidence_provided: string[];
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
  next: { title: string } | null;
  actions: { title: string; command: string; arguments: unknown[] }[];
  text: string;
  error: string | null;
  trusted: boolean;
  busy: boolean;
}

export const STATUS = new NotificationType<Status>("pcheck/status");
export const FOCUS = new NotificationType<{ uri: string }>("pcheck/focus");
export const BOARD = "pcheck.board";
