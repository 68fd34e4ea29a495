"""`pcheck pgs run --mutate`."""

import pytest

from pcheck.pgs.decisions.metrics import metrics
from pcheck.pgs.model import Round, RoundStatus, Strength
from pcheck.testing.mutants import campaign
from pcheck.testing.mutants.model import Tally
from support.bill import TEST, play
from support.cycle import Work
from support.editor import editing
from support.node import with_vitest_and_fast_check

SPEC = "- **FR-001**: The shares MUST add up.\n- **FR-002**: A table of 8 or more MUST pay a fee.\n"
CODE = """\
def split(total, n):
    return [total // n + (at < total % n) for at in range(n)]

def fee(n):
    return 5 if n >= 8 else 0

def unused(n):
    return n + 1
"""
PROPERTIES = '''\
from hypothesis import given, settings, strategies as st
from bill import fee, split

@settings(max_examples=20, deadline=None)
@given(st.integers(0, 1000), st.integers(1, 9))
def test_sum(total, n):
    """Validates: FR-001"""
    assert sum(split(total, n)) == total

@settings(max_examples=20, deadline=None)
@given(st.integers(1, 9))
def test_fee(n):
    """Validates: FR-002"""
    assert len(split(fee(n), n)) == n
'''
SCRIPT = """\
import fc from "fast-check";
import { describe, test } from "vitest";
import { fee, half } from "./bill";

describe("bills", () => {
  // Validates: FR-001
  test("halves", () => fc.assert(fc.property(fc.nat(99), (n) => half(n) * 2 === n)));
  // Validates: FR-002
  test("fee", () => fc.assert(fc.property(fc.nat(9), (n) => fee(n) >= 0)));
});
"""


def scores(result):
    return [(each.id.rpartition("::")[2], each.mutants, each.killed) for each in result.properties]


async def test_a_weak_property_lets_a_fault_through_and_lowers_the_grade(bill, tmp_path):
    versions = tmp_path / "versions"
    noting = f"\nwith open({str(versions)!r}, 'a') as file:\n    file.write(open('bill.py').read())\n"
    for path, text in {
        "spec.md": SPEC,
        "bill.py": CODE.replace("5 if", "4 if"),
        TEST: PROPERTIES + noting,
    }.items():
        bill.write(path, text)
    bill.commit()
    bill.write("bill.py", CODE)

    result = play(bill, "--mutate")

    assert scores(result) == [("test_sum", 1, 1), ("test_fee", 2, 0)]
    assert result.survivors == [
        {
            "path": "bill.py",
            "line": 5,
            "original": "return 5 if n >= 8 else 0",
            "mutated": "return 5 if n > 8 else 0",
            "requirements": ["FR-002"],
            "properties": [f"{TEST}::test_fee"],
        }
    ]
    assert [(each.rule, each.path, each.line) for each in result.findings] == [
        ("surviving-mutant", "bill.py", 5)
    ]
    assert "FR-002 should have caught it" in result.findings[0].message
    assert (result.status, result.metrics.coverage) == ("SUCCESS", 1)
    assert (result.metrics.strength, result.metrics.grade) == (0.5, "needs improvement")
    assert (bill.root / "bill.py").read_text() == CODE
    assert (result.next.path, result.next.line) == ("bill.py", 5)
    tried = versions.read_text()
    assert tried.index("n > 8") < tried.index("at <= total"), "The changed line gets its mutant first"
    bill.ok("pgs", "report")
    report = bill.read(".pcheck/pgs/pgs-report.md")
    assert "| strength | 0.5 |" in report
    assert "should have caught it" in report
    async with editing(bill, trusted=True) as editor:
        await editor.open("bill.py")
        assert [each.range.start.line for each in editor.diagnostics("bill.py")] == [4]


def test_fast_check_in_typescript_with_tests_so_slow_that_they_must_be_timed(tmp_path, monkeypatch):
    monkeypatch.setattr(campaign, "_FIRST_LIMIT_SECONDS", 0.001)
    work = Work.init(tmp_path / "bill")
    with_vitest_and_fast_check(work)
    work.write("spec.md", SPEC)
    work.write(
        "bill.ts",
        "export const half = (n: number) => n / 2;\nexport const fee = (n: number) => (n >= 8 ? 5 : 0);\n",
    )
    work.write("bill.test.ts", SCRIPT)
    work.commit()

    result = play(work, "--mutate")

    assert scores(result) == [("halves", 1, 1), ("fee", 1, 0)]
    assert [(each.path, each.line, each.requirements) for each in result.survivors] == [
        ("bill.ts", 2, ["FR-002"])
    ]
    assert result.metrics.strength == 0.5


@pytest.mark.parametrize(
    ("tally", "grade"),
    [
        (Tally(killed=9, survived=1), "excellent"),
        (Tally(killed=3, survived=1, timed_out=9), "good"),
        (Tally(killed=9, not_tried=1), "acceptable"),
        (Tally(killed=1, survived=1, not_tried=9), "needs improvement"),
        (Tally(crashed=2), "acceptable"),
        (None, "acceptable"),
    ],
)
def test_the_better_grades_need_killed_mutants_whatever_the_coverage(tally, grade):
    played = Round(
        RoundStatus.SUCCESS, "tree", {}, (), (), (), ("FR-001",), (), strength=tally and Strength(tally)
    )

    assert metrics([played])["grade"] == grade
