import { execFileSync } from "node:child_process";
import { story } from "./driver.js";

await story({ file: "calc.py" }, async (code) => {
  await code.append("\n");
  await code.save();
  await code.open("tests/test_calc.py");
  await code.action("Declare TDD_CYCLE");
  await code.status("PROTOCOL_DECLARED");

  await code.append("\ndef test_double(): assert calc.double(2) == 4");
  await code.save();
  await code.squiggle();
  await code.action("Run tests as evidence");
  await code.status("EVIDENCE_PENDING: implementation, passing_test");

  await code.command("View: Close Editor");
  await code.showing("calc.py");
  await code.append("\ndouble = lambda n: 2 * n");
  await code.save();
  await code.action("Next:");
  await code.status("VERIFIED");

  execFileSync("git", ["config", "protocol.declare", "TDD_CYCLE"]);
  execFileSync("git", ["commit", "-am", "Double numbers"]);
  await code.status("PROTOCOL_DECLARED");
});
