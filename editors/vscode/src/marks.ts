/** How an outcome looks. */

import { ThemeColor, ThemeIcon } from "vscode";

import type { Condition, Outcome } from "./protocol";

function icon(name: string, color: string): ThemeIcon {
  return new ThemeIcon(name, new ThemeColor(color));
}

export const DONE = icon("pass", "testing.iconPassed");
export const NOT_YET = icon("circle-large-outline", "descriptionForeground");
export const TO_FIX = icon("warning", "list.warningForeground");
export const UNDECIDED = icon("question", "descriptionForeground");
export const ADVICE = icon("info", "descriptionForeground");
/** Red is kept for what is broken, such as a protocol that cannot be read. */
export const BROKEN = icon("error", "testing.iconFailed");

export const CONDITIONS: Record<Condition, ThemeIcon> = {
  passed: DONE,
  defective: TO_FIX,
  not_started: NOT_YET,
  in_progress: icon("play-circle", "charts.blue"),
  waiting: icon("circle-large-outline", "charts.blue"),
};

export function mark({ outcome, optional }: { outcome: Outcome; optional?: boolean }): ThemeIcon {
  if (outcome === "pass") return DONE;
  if (outcome === "undecided") return UNDECIDED;
  return optional ? ADVICE : NOT_YET;
}

/** Keeps a repository's `$(words)` from being read as an icon. */
export function literal(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}
