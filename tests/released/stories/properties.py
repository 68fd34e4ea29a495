"""Rounds of property tests, with the real Hypothesis and fast-check."""

from support.node import node_modules

SPEC = """\
# Fees

- **FR-001**: A fee MUST never be negative.
  - Domain: `days >= 0`
- **FR-002**: A fee MUST be whole cents.
"""
HYPOTHESIS = {
    ".pcheck/checks.yaml": "extends: pgs\n",
    ".gitignore": ".hypothesis\n",
    "spec.md": SPEC,
    "fees.py": "def fee(days):\n    return days * 20 - 1\n",
    "test_fees.py": '''\
from fees import fee
from hypothesis import given, settings
from hypothesis import strategies as st


@settings(deadline=None)
@given(days=st.integers(0, 9))
def test_never_negative(days):
    """Validates: FR-001"""
    assert fee(days) >= 0
''',
}
FAST_CHECK = {
    ".pcheck/checks.yaml": "extends: pgs\n",
    ".gitignore": "node_modules\n",
    "package.json": '{"scripts": {"test": "vitest"}}\n',
    "spec.md": SPEC,
    "fees.js": "export const fee = (days) => days * 20 - 1;\n",
    "fees.test.js": """\
import fc from "fast-check";
import { expect, test } from "vitest";
import { fee } from "./fees.js";

// Validates: FR-001
test("is never negative", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 9 }), (days) => {
      expect(fee(days) >= 0, `on day ${days}`).toBe(true); // Zero is allowed.
    }),
  );
});
""",
}


def link_node_modules(stage):
    (stage.root / "node_modules").symlink_to(node_modules())


def round_of_properties(stage):
    stage.start(HYPOTHESIS)
    stage.json("pgs run --seed 1 --iterations 1 --offline", exits=1)
    stage.json("pgs generate")
    stage.json("pgs report --output reports", exits=0)
    stage.json("pgs classify test_never_negative SPEC_AMBIGUITY --reason Unclear", exits=0)
    stage.run("pgs reset --reason Again", exits=0)


def leave_hypothesis_round(stage):
    stage.start(HYPOTHESIS)
    stage.json("pgs run --seed 1", exits=1)


def leave_fast_check_round(stage):
    link_node_modules(stage)
    stage.start(FAST_CHECK)
    stage.json("pgs run --seed 1", exits=1)


def carry_on_from_round(stage, test_file, code_file):
    """The unchanged property is not called weakened, a weakened one is, and a fix closes the counterexample."""
    stage.json("pgs classify")
    stage.write({"NOTES.md": "The fee for day 0 is wrong.\n"})
    stage.git("add -A")
    stage.json("hook pre-commit", exits=0)
    stage.write({test_file: stage.read(test_file) + "\n"})
    stage.git("add -A")
    assert stage.json("hook pre-commit")["verdict"] == "GUIDE"  # It only asks for a cycle.
    stage.replace(test_file, "fee(days) >= 0", "fee(days) >= -1")
    stage.git("add -A")
    assert stage.json("hook pre-commit")["verdict"] == "BLOCK"
    stage.git("reset --hard")
    stage.replace(code_file, " - 1", "")
    stage.json("pgs run --seed 1", exits=0)


def stored_hypothesis_round(stage):
    stage.restore("hypothesis-round")
    carry_on_from_round(stage, "test_fees.py", "fees.py")


def stored_fast_check_round(stage):
    stage.restore("fast-check-round")
    link_node_modules(stage)
    carry_on_from_round(stage, "fees.test.js", "fees.js")


STATES = {"hypothesis-round": leave_hypothesis_round, "fast-check-round": leave_fast_check_round}
STORIES = {
    "pgs": round_of_properties,
    "stored-hypothesis-round": stored_hypothesis_round,
    "stored-fast-check-round": stored_fast_check_round,
}
