/** The rows for what a commit needs: the open cycle and its steps, or a proof. */

import { ThemeIcon, Uri } from "vscode";

import { BROKEN, DONE, NOT_YET } from "./marks";
import { labelOf, type Status } from "./protocol";
import { lines, Row, tags } from "./row";

/** There are none where neither a cycle nor the hook asks anything of a commit. */
export function cycleRows(root: string, status: Status): Row[] {
  const { cycle, hook } = status;
  if (!cycle) return [];
  const state = cycle.current_state;
  const isIdle = state === "UNINITIALIZED";
  if (isIdle && hook !== "installed") return [];

  const isOver = state === "VERIFIED" || state === "VIOLATION";
  const target = { uri: Uri.file(root).toString() };
  const steps = cycle.evidence_required.map((step) => {
    const iconPath = cycle.evidence_provided.includes(step) ? DONE : NOT_YET;
    return new Row(asWords(step), { id: `${root}/cycle/${step}`, tooltip: step, iconPath, target });
  });
  const fields = {
    // A row keeps its folding for as long as its id, and a new cycle should start unfolded.
    id: `${root}/cycle/${cycle.protocol ?? ""}/`,
    description: steps.length ? `${cycle.evidence_provided.length} of ${steps.length}` : undefined,
    tooltip: lines(`Next: ${cycle.next.title}`, [cycle.protocol, state].filter(Boolean).join(" · ")),
    iconPath: iconFor(state),
    contextValue: tags({
      idle: isIdle,
      declared: !isIdle,
      provable: !isOver,
      collecting: !isIdle && !isOver,
    }),
    target,
  };
  // The status bar's text ends with the cycle's part, so the two always agree.
  return [new Row(labelOf(status).split(" · ").at(-1) ?? state, fields, steps, true)];
}

function iconFor(state: string): ThemeIcon {
  if (state === "VERIFIED") return DONE;
  return state === "VIOLATION" ? BROKEN : new ThemeIcon("git-commit");
}

/** "failing_test" becomes "Failing test". */
function asWords(id: string): string {
  return id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");
}
