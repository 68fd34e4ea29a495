import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { STATUS, story } from "./driver.js";

const SPEC = `# Halving

## User Scenarios

Given a bill, when two share it, then each pays half.

## Requirements

- **FR-001**: The calculator MUST halve a number.

## Success Criteria

- **SC-001**: Half of 4 is 2.
`;
const TEST = 'import calc\n\ndef test_half():\n    """Validates: FR-001"""\n    assert calc.half(4) == 2\n';

const git = (...args) => execFileSync("git", args, { encoding: "utf8", stdio: "pipe" });

await story({}, async (code) => {
  await code.showView();
  await code.find(".welcome-view .monaco-button:not(.disabled)", "New Spec").click();
  await code.answer("What is the new spec called?", "halve numbers");
  await code.pick("speckit");
  await code.showing("specs/001-halve-numbers/spec.md");
  await code.status("things to fix in spec.md");
  await code.press("Control+1", "Control+a");
  await code.type(SPEC);
  await code.status("plan.md is not written yet");

  await code.command("pcheck: Install the Git Hook");
  await code.dialog("is not a git repository", "Create Repository");
  await code.dialog("refuse a commit", "Install the hook");
  await code.status("Commits need a proof");

  // The spec is still unsaved, and proving saves it.
  writeFileSync("calc.py", "def half(n):\n    return n / 2\n");
  writeFileSync("test_numbers.py", TEST);
  await code.rowButton("Commits need a proof", "Prove the Change");
  await code.status("Ready to commit");
  git("add", "--all");
  git("commit", "--message", "Halve numbers");
  assert.match(git("log", "-1"), /Pcheck-Protocol: prove/);

  await code.menu("Open the trace report");
  const report = code.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  await report.getByText("The calculator MUST halve a number.").first().click();
  await report.getByRole("link", { name: "test_numbers.py:3" }).click();
  await code.showing("test_numbers.py");
  await code.closeEditors();
  await code.rowMenu("Commits need a proof", "Declare a Cycle");
  await code.pick("TDD_CYCLE");
  await code.row("Write a test that fails0 of 3").waitFor();

  await code.open("test_numbers.py");
  await code.append("\ndef test_double(): assert calc.double(2) == 4");
  await code.save();
  await code.squiggle();
  await code.action("Run tests as evidence");
  await code.row("Write the code and run the tests1 of 3").waitFor();

  await code.open("calc.py");
  await code.append("\ndouble = lambda n: 2 * n");
  await code.rowButton("Write the code", "Run the Cycle's Next Step");
  await code.status("Ready to commit");

  // Neither the menu's first entry nor the first answer to Reset discards the evidence.
  await code.find(STATUS).click();
  await code.see(".quick-input-list .monaco-list-row.focused", "Next:");
  await code.press("Enter");
  await code.see(".sidebar .title-label", /Source Control/i);
  await code.command("pcheck: Reset the Cycle");
  await code.see(".quick-input-list .monaco-list-row.focused", "Cancel");
  await code.press("Enter");

  git("config", "protocol.declare", "TDD_CYCLE");
  git("commit", "--all", "--message", "Double numbers");
  await code.status("Write a test that fails");

  await code.command("pcheck: Get Started");
  await code.see(".getting-started-step", "Write a spec");
});
