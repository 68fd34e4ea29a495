import assert from "node:assert/strict";
import { existsSync } from "node:fs";

import { eventually, story } from "./driver.js";

await story({ file: "tests/test_export.py", trusted: false }, async (code) => {
  await code.status("0007");
  await code.append("# Saved before trust\n");
  await code.save();
  await code.command("pcheck: Run Checks");
  await code.notification("not trusted");
  await code.status("0007");
  assert(!existsSync("ran"));

  await code.command("pcheck: Prove the Change");
  await code.dialog("This needs a trusted folder", "Manage Workspace Trust");
  await code.find(".workspace-trust-editor .monaco-button", /^Trust/).click();
  await code.dialog("This repository has no commit yet", "Cancel"); // The proof has gone on by itself.
  await code.press("Escape");
  await code.open("tests/test_export.py");
  await code.status("0007");
  await code.append("# Saved after trust\n");
  await code.save();
  await eventually(() => existsSync("ran"));
});
