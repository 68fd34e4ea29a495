import { existsSync, readFileSync } from "node:fs";

import { eventually, SPEC, story } from "./driver.js";

const SIGNOFFS = ".pcheck/signoffs/7/spec_human_reviewed.json";
const reject = { check: "spec_human_reviewed", reject: true, prompt: "What is wrong with it?" };
const keybindings = [{ key: "ctrl+alt+r", command: "pcheck.approve", args: reject }];

await story({ file: ".pcheck/checks.yaml", keybindings }, async (code) => {
  await code.append("gates: {shipped: {all: [spec_exi");
  await code.complete("spec_exists");
  await code.line(/\[spec_exists/);
  await code.type(", plan_exsts]}}");
  await code.squiggle();
  await code.press("F8");
  await code.action("plan_exists");
  await code.line(/spec_exists,\splan_exists/);
  await code.save();

  await code.open(SPEC);
  await code.status("0007 ✗ plan_ready");
  await code.press("Control+Alt+r");
  await code.answer("What is wrong with it?", "Too vague");
  await code.status("0007 ✗ spec_ready");
  await eventually(() => existsSync(SIGNOFFS) && readFileSync(SIGNOFFS, "utf8").includes("Too vague"));

  await code.command("pcheck: Sign Off a Check");
  await code.see(".quick-input-title", "Sign off which check?");
  await code.pick("spec_human_reviewed");
  await code.status("0007 ✗ plan_ready");
});
