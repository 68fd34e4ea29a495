"""The libraries and runners that people have, from the oldest that the manual names to the newest."""

import json
import sys

import pytest

from support.bill import TEST, play
from support.cycle import Work
from support.node import javascript, node_modules
from support.tools import TOOLS, install, use_node_22

CODE = "exports.split = (total, n) => Array(n).fill(Math.floor(total / n));\n"
PROPERTIES = """
fc.configureGlobal({ numRuns: 30 });
test("is no property", () => { throw new Error("must not run"); });
test("adds up", async () => {
  await fc.assert(fc.property(fc.nat(99), (total) => split(total, 2).reduce((a, b) => a + b) === total));
});
test("one each", async () => {
  await fc.assert(fc.asyncProperty(fc.nat(99), async (total) => {
    expect(split(total, globalThis.PEOPLE)).toHaveLength(3);
  }));
});
test("dead guard", async () => {
  await fc.assert(fc.property(fc.nat(99), (total) => total >= 0 || split(total, 1) === 0));
});
"""
MACHINES = '''
from hypothesis import given, settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from bill import split

FEW = settings(max_examples=10, stateful_step_count=5, deadline=None)

class Table(RuleBasedStateMachine):
    """Validates: FR-001"""
    total = 0

    @rule()
    def order(self):
        self.total += 1

    @invariant()
    def adds_up(self):
        assert sum(split(self.total, 2)) == self.total

class Idle(RuleBasedStateMachine):
    @rule(n=st.integers())
    def count(self, n):
        assert n == n

class Seats(RuleBasedStateMachine):
    @rule(n=st.integers(1, 5))
    def sit(self, n):
        assert len(split(0, n)) == n

Table.TestCase.settings = Idle.TestCase.settings = FEW
TestTable = Table.TestCase
TestIdle = Idle.TestCase

def test_seats():
    run_state_machine_as_test(Seats, settings=FEW)

@FEW
@given(st.integers(1, 99))
def test_one_each(n):
    assert len(split(0, n)) == n
'''


def use_fast_check(work, folder, package):
    (work.root / folder / "node_modules").mkdir(parents=True)
    (work.root / folder / "node_modules/fast-check").symlink_to(node_modules() / package)


@pytest.mark.parametrize("runner", ["vitest", "jest"])
def test_each_fast_check_runs_in_a_project_of_its_own_and_with_no_spec_a_failure_is_a_bug(
    tmp_path, monkeypatch, runner
):
    use_node_22(monkeypatch)
    work = Work.init(tmp_path / "shop")
    versions = ["fast-check-3", "fast-check-4.9", "fast-check-5"]
    javascript(work, "vitest" if runner == "vitest" else "NODE_OPTIONS=--experimental-vm-modules jest")
    work.write("bill.cjs", CODE)
    work.write("people.cjs", "globalThis.PEOPLE = 3;\n")
    for version in versions:
        use_fast_check(work, version, version)
        if runner == "jest" and version != "fast-check-5":  # Which can only be imported.
            imports = 'const fc = require("fast-check");\nconst { split } = require("../bill.cjs");'
            work.write(f"{version}/bill.test.js", imports + PROPERTIES)
        else:
            imports = 'import * as fc from "fast-check";\nimport { split } from "../bill.cjs";'
            work.write(f"{version}/bill.test.mjs", imports + PROPERTIES)
    if runner == "vitest":
        settings = {"globals": True, "setupFiles": ["people.cjs"]}
        projects = [
            {"test": {"name": each, "include": [f"{each}/*.test.*"], **settings}} for each in versions
        ]
        work.write("vitest.config.mjs", f"export default {json.dumps({'test': {'projects': projects}})};\n")
    else:
        settings = {"transform": {}, "setupFilesAfterEnv": ["./people.cjs"], "testMatch": ["**/*.test.*"]}
        work.write("jest.config.json", json.dumps(settings))
    work.commit()

    result = play(work)

    assert result.problems == []
    assert [each["class"] for each in result.counterexamples] == ["IMPLEMENTATION_BUG"] * 3
    assert all(int(each.arguments["total"]) % 2 for each in result.counterexamples)
    assert [each.vacuous for each in result.properties] == [False, False, True] * 3
    assert [each.examples for each in result.properties if "one each" in each.id] == [30] * 3


def oldest_python_packages():
    folder = TOOLS / "oldest-hypothesis"
    python = folder / "bin/python"
    install("oldest-hypothesis", (folder / "bin/pip").exists, sys.executable, "-m", "venv", folder)
    packages = ("--no-compile", "pytest==7.0.0", "hypothesis==6.112.0")
    install("oldest-hypothesis", (folder / "bin/pytest").exists, python, "-m", "pip", "install", *packages)
    return folder


@pytest.mark.parametrize("age", ["oldest", "newest"])
def test_state_machines_are_refereed_like_other_properties(bill, age):
    if age == "oldest":
        bill.write(".gitignore", ".venv\n__pycache__\n")
        (bill.root / ".venv").symlink_to(oldest_python_packages())
    bill.write("spec.md", "- **FR-001**: The shares MUST add up to the total.\n")
    bill.write(TEST, MACHINES)

    result = play(bill)

    (found,) = result.counterexamples
    assert (found.property, found["class"]) == (f"{TEST}::TestTable::runTest", "IMPLEMENTATION_BUG")
    assert "state.order()" in found.arguments["steps"]
    assert {each.id.split("::")[1]: each.vacuous for each in result.properties} == {
        "test_one_each": False,
        "TestTable": False,
        "TestIdle": True,
        "test_seats": False,
    }
    if age == "newest":
        bill.replace(TEST, "== self.total", "<= self.total")
        assert [each.type for each in play(bill).deceptions] == ["WEAKENING"]


def test_a_version_that_cannot_work_is_refused_with_the_minimum(bill):
    bill.write("conftest.py", "import pytest\npytest.__version__ = '6.2.5'\n")
    javascript(bill, "vitest")
    bill.write("old/node_modules/fast-check/package.json", '{"version": "2.25.0"}')
    bill.write("old/bill.test.js", 'test("a", () => fc.assert(fc.property(fc.nat(), (n) => n >= 0)));\n')

    assert sorted(play(bill).problems) == [
        "pytest 6.2.5 is too old; upgrade to pytest 7.0 or later",
        "vitest could not run the properties: fast-check 2.25.0 is too old; upgrade to fast-check 3 or later",
    ]
