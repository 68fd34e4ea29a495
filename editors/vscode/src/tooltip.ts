/** The status item's tooltip. The repository's words go in as text, never as Markdown. */

import { MarkdownString } from "vscode";

import { mark } from "./marks";
import type { Cycle, Status } from "./protocol";

export function tooltip(status: Status): MarkdownString {
  const page = new MarkdownString("", true);
  const heading = ["pcheck", status.protocol, status.project].filter(Boolean).join(" · ");
  words(page.appendMarkdown("**"), heading).appendMarkdown("**\n\n");
  if (status.error) paragraph(page, status.error);

  const open = status.gates.find((gate) => gate.outcome !== "pass");
  for (const gate of status.gates) {
    words(page.appendMarkdown(`$(${mark(gate).id}) `), gate.id).appendMarkdown(" &emsp;");
  }
  page.appendMarkdown("\n\n---\n\n");
  for (const check of status.checks.filter(({ id }) => open?.checks.includes(id) ?? true)) {
    if (check.outcome !== "pass") row(page, mark(check).id, `${check.id}: ${check.reason}`);
  }
  page.appendMarkdown("\n\n");

  if (status.cycle && status.cycle.current_state !== "UNINITIALIZED") cycle(page, status.cycle);
  if (status.next) paragraph(page.appendMarkdown("**Next:** "), status.next.title);
  if (!status.trusted)
    paragraph(page, "This folder is not trusted, so no command runs and no model is asked.");
  return page;
}

function cycle(page: MarkdownString, cycle: Cycle): void {
  paragraph(
    page.appendMarkdown("**Cycle:** "),
    [cycle.protocol, cycle.current_state].filter(Boolean).join(" · "),
  );
  for (const step of cycle.evidence_required) {
    row(page, cycle.evidence_provided.includes(step) ? "pass" : "circle-large-outline", step);
  }
  page.appendMarkdown("\n\n");
}

function row(page: MarkdownString, icon: string, text: string): void {
  words(page.appendMarkdown(`$(${icon}) `), text).appendMarkdown("  \n");
}

function paragraph(page: MarkdownString, text: string): void {
  words(page, text).appendMarkdown("\n\n");
}

/** `appendText` alone would let a bare address become a link and `<` open a tag, and no line break at a space. */
function words(page: MarkdownString, text: string): MarkdownString {
  for (const piece of text.trim().split(/([:.@<&]|\s+)/)) {
    if (/^\s+$/.test(piece)) page.appendMarkdown(" ");
    else if (/^[:.@<&]$/.test(piece)) page.appendMarkdown(`\\${piece}`);
    else page.appendText(piece);
  }
  return page;
}
