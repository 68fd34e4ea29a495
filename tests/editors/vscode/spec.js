import assert from "node:assert/strict";
import { existsSync } from "node:fs";

import { SPEC, STATUS, story } from "./driver.js";

await story({ file: SPEC }, async (code) => {
  await code.status("0007 ✗ plan_ready");

  await code.append("\nThe largest export is TBD rows.\n");
  await code.save();
  await code.status("0007 ✗ spec_ready");
  await code.squiggle();
  await code.find(STATUS).hover();
  await code.see(".monaco-hover", /spec_no_unresolved:\s"TBD"\sis\sunresolved/);

  await code.open("README.md");
  await code.menu("Show Projects");
  await code.row("spec_no_unresolved").click();
  await code.showing(SPEC);
  await code.cursor("(3 selected)");

  await code.press("Control+1");
  await code.type("5,000");
  await code.line(/5,000\srows/);
  await code.save();
  await code.status("0007 ✗ plan_ready");
  await code.row(/spec_ready(\d+) of \1/).waitFor();

  await code.goTo(1);
  await code.action("Next:");
  await code.showing("codev/plans/0007-export.md");
  assert(existsSync("codev/plans/0007-export.md"));
});
