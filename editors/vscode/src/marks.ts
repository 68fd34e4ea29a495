/** How an outcome looks. */

import { ThemeColor, ThemeIcon } from "vscode";

import type { Outcome } from "./protocol";

const MARKS = {
  pass: { icon: "pass", color: "testing.iconPassed" },
  fail: { icon: "error", color: "testing.iconFailed" },
  undecided: { icon: "question", color: "testing.iconQueued" },
  advice: { icon: "warning", color: "list.warningForeground" },
};

export function mark({ outcome, optional }: { outcome: Outcome; optional?: boolean }): ThemeIcon {
  const { icon, color } = MARKS[optional && outcome === "fail" ? "advice" : outcome];
  return new ThemeIcon(icon, new ThemeColor(color));
}

/** Keeps a repository's `$(words)` from being read as an icon. */
export function literal(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}
