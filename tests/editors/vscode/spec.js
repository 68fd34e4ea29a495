import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { eventually, SPEC, STATUS, story } from "./driver.js";

const OTHER_SPEC = "codev/specs/0008-import.md";

await story({ file: SPEC }, async (code) => {
  await code.status("0007-export.md is not written yet");

  await code.append("\nThe largest export is TBD rows.\n");
  await code.status("0007: 1 thing to fix");
  await code.save();
  await code.squiggle();
  assert(!(await code.find(`${STATUS}.error-kind`).isVisible()), "a draft is no alarm");
  await code.find(STATUS).hover();
  await code.see(".monaco-hover", /spec_no_unresolved:\s"TBD"\sis\sunresolved/);

  await code.closeEditors();
  await code.menu("Show Projects");
  await code.clickRow("Nothing in the spec is left open");
  await code.showing(SPEC);
  await code.cursor("(3 selected)");

  await code.press("Control+1");
  await code.type("5,000");
  await code.line(/5,000\srows/);
  await code.save();
  await code.row(/The spec is ready to be planned(\d+) of \1/).waitFor();

  // With no file open, a spec that appears on disk is listed, and the buttons act on the selected row.
  await code.closeEditors();
  writeFileSync(OTHER_SPEC, readFileSync(SPEC, "utf8").replace("0007: Export", "0008: Import"));
  await code.clickRow(/^Import/);
  await code.titleButton("Run Checks");
  await eventually(() => existsSync("ran-for-0008"));
  assert(!existsSync("ran-for-0007"));
  await code.titleButton("Take the Next Step");
  await code.showing("codev/plans/0008-import.md");
  assert(!existsSync("codev/plans/0007-export.md"));

  await code.titleButton("Filter Projects");
  await code.answer("with these words", "export");
  await code.row(/^Import/).waitFor({ state: "hidden" });
  await code.clickRow("Create 0007-export.md");
  await code.showing("codev/plans/0007-export.md");
  await code.titleButton("Clear the Filter");
  await code.row(/^Import/).waitFor();
});
