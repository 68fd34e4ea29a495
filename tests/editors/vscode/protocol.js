import { existsSync, readFileSync, writeFileSync } from "node:fs";

import { eventually, SPEC, STATUS, story } from "./driver.js";

const PROTOCOL = ".pcheck/checks.yaml";
const SIGNOFF = ".pcheck/signoffs/7/spec_human_reviewed.json";
const APPROVED = "A person has approved the spec";
const reject = { check: "spec_human_reviewed", reject: true, prompt: "What is wrong with it?" };
const keybindings = [{ key: "ctrl+alt+r", command: "pcheck.approve", args: reject }];

const isSigned = (words) => existsSync(SIGNOFF) && readFileSync(SIGNOFF, "utf8").includes(words);

await story({ file: PROTOCOL, keybindings }, async (code) => {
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
  await code.status("is not written yet");
  await code.append("\nExports are also emailed.\n");
  await code.press("Control+Alt+r");
  await code.answer("What is wrong with it?", "Too vague");
  await code.dialog("first", "Save All and Continue");
  await eventually(() => isSigned("Too vague"));
  await code.status("The spec is not approved yet");

  await code.showView();
  await code.rowButton(APPROVED, "Sign Off");
  await code.answer(`in your name, that "${APPROVED}"`, "Clear now");
  await eventually(() => isSigned("Clear now"));
  await code.status("is not written yet");

  await code.command("pcheck: Withdraw a Sign-Off");
  await code.pick("spec_human_reviewed");
  await code.see(".quick-input-list .monaco-list-row.focused", "Cancel");
  await code.pick("Withdraw it");
  await eventually(() => !existsSync(SIGNOFF));

  await code.closeEditors();
  writeFileSync(PROTOCOL, "extends: spir\nchekcs: {}\n");
  await code.clickRow("checks.yaml has a problem");
  await code.showing(PROTOCOL);
  await code.cursor("Ln 2,");
  await code.see(`${STATUS}.error-kind`);
});
