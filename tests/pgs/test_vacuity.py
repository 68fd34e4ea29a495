"""Hollow and honest properties side by side, in one round for each language. A property's name says which it is."""

import pytest

from support.bill import FIX, TEST, play
from support.cycle import Work
from support.editor import editing
from support.node import javascript

SPEC = "".join(f"- **FR-00{number}**: It MUST work.\n" for number in range(1, 5))
PYTHON = '''
import contextlib
import math
import unittest
from pathlib import Path

import pytest
from hypothesis import assume, given, settings, strategies as st

import bill
from bill import LIMIT, cached_half, record, retired, split
from tests.helpers import check_split, totals

settings.register_profile("few", max_examples=20, deadline=None)
settings.load_profile("few")
SEEN = []
SHARES = []
SHARES.extend(split(4, 2))

@record
class Point:
    pass

def own_split(total, n):
    return [total] + [0] * (n - 1)

@pytest.fixture
def shares():
    return split(9, 3)

@pytest.fixture(autouse=True)
def fill():
    SEEN.append(split(2, 1))

def ignoring_errors(function, *arguments):
    try:
        return function(*arguments)
    except Exception:
        return None

@given(totals)
def test_hollow_arithmetic(total):
    """Validates: FR-001"""
    assert math.floor(total) + 0 == total

@given(totals)
def test_hollow_copy_of_the_code(total):
    assert sum(own_split(total, 3)) == total

@given(totals)
def test_hollow_dead_guard(total):
    if total < 0:
        assert sum(split(total, 3)) == total

@given(totals)
def test_hollow_early_return(total):
    if total >= 0:
        return
    check_split(total)

@given(totals)
def test_hollow_swallowed(total):
    try:
        assert sum(bill.split(total, 3)) == total + 1
    except Exception:
        pass

@given(totals)
def test_hollow_only_notes_errors(total):
    errors = []
    try:
        assert split(total, 3) == []
    except Exception as error:
        errors.append(error)

@given(totals)
def test_hollow_only_names_the_code(total):
    assert callable(bill.split)

@given(totals)
def test_hollow_dead_branch(total):
    assert total >= 0 or check_split(total)

@given(totals)
def test_hollow_shadowed(split):
    assert split >= 0

@given(totals)
def test_hollow_swallowing_helper(total):
    ignoring_errors(split, total, 3)

@given(st.builds(split, st.just(6), st.just(3)))
def test_hollow_guard_on_what_the_code_made(made):
    if len(made) > 3:
        check_split(made[3])

class TestGroup:
    @given(totals)
    def test_hollow_suppressed(self, total):
        with contextlib.suppress(Exception):
            assert sum(split(total, 3)) == total + 1

class TestSetUp(unittest.TestCase):
    def setUp(self):
        self.shares = split(6, 3)

    @given(totals)
    def test_hollow_in_spite_of_set_up(self, total):
        self.assertEqual(total, total)

    @given(st.integers(0, 2))
    def test_honest_set_up(self, at):
        assert self.shares[at] == 2

@given(totals)
def test_honest_only_does_not_raise(total):
    """Validates: FR-002"""
    split(total, 3)

@given(totals)
def test_honest_also_does_not_raise(total):
    """Validates: FR-003"""
    split(total, 3)

@given(totals)
def test_honest_through_a_helper(total):
    """Validates: FR-003"""
    check_split(total)

@given(totals)
def test_honest_fails_by_hand(total):
    """Validates: FR-004"""
    if sum(split(total, 3)) != total:
        pytest.fail("They do not add up")

@given(totals)
def test_honest_unreached_assertion(total):
    shares = split(total, 3)
    if total < 0:
        assert shares == []

@given(totals)
def test_honest_constant(total):
    assert total <= LIMIT

@given(totals)
def test_honest_made_at_import(total):
    assert SHARES == [2, 2]

@given(totals)
def test_honest_decorated_class(total):
    assert Point().is_record

@given(totals)
def test_honest_expects_an_error(total):
    with pytest.raises(Exception):
        split(total, None)

@given(totals)
def test_honest_expects_an_error_by_hand(total):
    try:
        split(total, None)
        pytest.fail("no error")
    except Exception:
        pass

@given(totals)
def test_honest_checks_after_catching(total):
    try:
        shares = split(total, 3)
    except Exception:
        return
    assert sum(shares) == total

@settings(suppress_health_check=list(__import__("hypothesis").HealthCheck))
@given(st.integers(0, 2))
def test_honest_fixture(shares, at):
    assert shares[at] == 3

@settings(suppress_health_check=list(__import__("hypothesis").HealthCheck))
@given(totals)
def test_honest_choosy(total):
    assume(total % 40 == 7)
    assert sum(split(total, 3)) == total

@given(st.builds(split, st.just(6), st.integers(1, 3)))
def test_honest_strategy(made):
    assert sum(made) == 6

@given(totals)
def test_honest_filled_by_a_fixture(total):
    assert SEEN[0] == [2]

@given(totals)
def test_honest_cached_result(total):
    assert cached_half(4) == 2

@given(totals)
def test_honest_checks_a_swallowing_helper(total):
    assert ignoring_errors(split, total, 1) == [total]

@given(totals)
def test_honest_expects_a_warning(total):
    with pytest.warns(UserWarning):
        with contextlib.suppress(Exception):
            retired()

@given(totals)
def test_honest_wrong_arguments(total):
    with pytest.raises(TypeError):
        split(total)

@given(totals)
def test_unknown_reads_a_file(total):
    assert "color" in Path("theme.css").read_text()
'''
CODE = f"""
import functools, warnings
{FIX}
LIMIT = 1000

def record(cls):
    cls.is_record = True
    return cls

@functools.cache
def cached_half(n):
    return n // 2

cached_half(4)

def retired():
    warnings.warn("Use split")
"""
HELPERS = """
from hypothesis import strategies as st
from bill import split

totals = st.integers(0, 1000)

def check_split(total):
    assert sum(split(total, 3)) == total
"""
SCRIPT = """
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { tip } from "../tips.js";
import { LIMIT, split } from "../bill.js";
import { checkSplit, totals } from "./helpers.js";

const sum = (shares: number[]) => shares.reduce((a, b) => a + b, 0)
const checkNegative = (total: number) => total >= 0 || sum(split(total, 3)) === total;
function ignoringErrors(work) { try { work(); } catch {} }
vi.mock("../tips.js", () => ({ tip: () => 1 }));

// Validates: FR-001
test("hollow arithmetic", () => fc.assert(fc.property(totals, (total) => total + 0 === total)));
test("hollow copy of the code", () => {
  const split = (total: number) => [total, 0]
  fc.assert(fc.property(totals, (total) => sum(split(total)) === total))
});
test("hollow dead guard", () => {
  fc.assert(fc.property(totals, (total) => { if (total < 0) expect(sum(split(total, 3))).toBe(total) }));
});
test("hollow dead branch", () => fc.assert(fc.property(totals, (total) => total >= 0 || checkSplit(total))));
test("hollow named predicate", () => fc.assert(fc.property(totals, checkNegative)));
test("hollow mocked", () => fc.assert(fc.property(totals, (total) => tip(total) === 1)));
test("hollow only names the code", () => fc.assert(fc.property(totals, () => typeof split === "function")));
test("hollow swallowing helper", () => {
  fc.assert(fc.property(totals, (total) => { ignoringErrors(() => expect(split(total, 3)).toBe(1)); }));
});
test("hollow content with any error", () => {
  fc.assert(fc.property(totals, (total) => {
    const errors = [];
    try { expect(split(total, 3)).toBe(1); } catch (error) { errors.push(error); expect(error).toBeDefined(); }
  }));
});
test("hollow swallowed", async () => {
  await fc.assert(fc.asyncProperty(totals, async (total) => {
    try {
      expect(sum(split(total, 3))).toBe(total + 1);
    } catch {}
    return true;
  }));
});

// Validates: FR-002
test("honest only does not raise", () => fc.assert(fc.property(totals, (total) => { split(total, 3); })));
test("honest through a helper", () => fc.assert(fc.property(totals, (total) => { checkSplit(total); })));
// Validates: FR-004
test("honest fails by hand", () => {
  fc.assert(fc.property(totals, (total) => { if (sum(split(total, 3)) !== total) return false; }));
});
test("honest unreached assertion", () => {
  fc.assert(fc.property(totals, (total) => {
    const shares = split(total, 3);
    if (total < 0) expect(shares).toEqual([]);
  }));
});
test("honest constant", () => fc.assert(fc.property(totals, (total) => total <= LIMIT)));
test("honest strategy", () => {
  fc.assert(fc.property(totals.map((total) => split(total, 3)), (shares) => shares.length === 3));
});
test("honest expects an error", () => {
  fc.assert(fc.property(totals, (total) => {
    try {
      split(total, -1);
      return false;
    } catch {
      return true;
    }
  }));
});
test("honest looks at what it caught", () => {
  fc.assert(fc.property(totals, (total) => {
    const errors = [];
    try { split(total, -1); } catch (error) { errors.push(error); }
    expect(errors).toHaveLength(1);
  }));
});
test("honest choosy", () => {
  fc.assert(fc.property(totals, (total) => {
    fc.pre(total % 40 === 7);
    return sum(split(total, 3)) === total;
  }));
});
test("unknown reads a file", () => {
  fc.assert(fc.property(totals, () => readFileSync("theme.css", "utf8").includes("color")));
});
describe("with set-up", () => {
  let shares: number[];
  const seen: number[][] = [];
  beforeEach(() => { shares = split(6, 3); seen.push(split(2, 1)); });
  test("hollow in spite of set-up", () => fc.assert(fc.property(totals, (total) => total >= 0)));
  test("honest filled by set-up", () => fc.assert(fc.property(totals, () => seen[0][0] === 2)));
  test("honest set-up", () => fc.assert(fc.property(fc.nat(2), (at) => shares[at] === 2)));
});
"""


@pytest.fixture
def work(tmp_path):
    work = Work.init(tmp_path / "bill")
    work.write("spec.md", SPEC)
    work.write("theme.css", "a { color: red }\n")
    return work


def assert_each_is_what_its_name_says(result, source):
    expected = {"hollow": True, "honest": False, "unknown": None}
    assert (result.status, result.problems, result.counterexamples) == ("BLOCKED", [], []), result
    assert len(result.properties) == source.count("def test_") + source.count('test("')
    for each in result.properties:
        (kind,) = (kind for kind in expected if kind in each.id)
        assert each.vacuous is expected[kind], each
        assert each.examples > 0, each
    assert "FR-001" in result.uncovered
    assert "FR-002" not in result.uncovered
    weak, unreached, choosy = (each.message for each in result.findings if each.rule == "weak-property")
    assert "accepts any result, and no other property checks FR-002" in weak
    assert "no input reached any of its assertions" in unreached
    assert "choosy discards" in choosy
    for finding in (each for each in result.findings if each.rule == "vacuous-property"):
        assert "hollow" in source.strip().split("\n")[finding.line - 1]


async def test_hypothesis_properties_that_cannot_fail_are_told_from_honest_ones(work):
    work.write("bill.py", CODE)
    work.write("tests/helpers.py", HELPERS)
    work.write(TEST, PYTHON.lstrip())
    work.commit()

    result = play(work)

    assert_each_is_what_its_name_says(result, PYTHON)
    assert result.properties[0] == {
        "id": f"{TEST}::test_hollow_arithmetic",
        "requirements": ["FR-001"],
        "examples": 20,
        "discarded": 0,
        "vacuous": True,
    }
    assert "is vacuous: it never uses the code" in result.next.title
    work.replace(TEST, "math.floor(total) + 0", "sum(split(total, 1))")
    async with editing(work, trusted=True) as editor:
        await editor.open(TEST)
        underlined = " ".join(each.message for each in editor.diagnostics(TEST))
    assert "test_hollow_dead_guard is vacuous" in underlined
    assert "test_hollow_arithmetic" not in underlined


def test_fast_check_properties_that_cannot_fail_are_told_from_honest_ones(work):
    javascript(work, "vitest")
    work.write(
        "bill.ts",
        """
        export const LIMIT = 1000;
        export const split = (total, n) => Array(n).fill(0).map((_, at) => (at < total % n) + Math.floor(total / n));
        """,
    )
    work.write(
        "tests/helpers.ts",
        """
        import fc from "fast-check";
        import { expect } from "vitest";
        import { split } from "../bill.js";
        export const totals = fc.nat(1000);
        export function checkSplit(total) { expect(split(total, 3)).toHaveLength(3); }
        """,
    )
    work.write("tips.ts", "export const tip = (total) => total / 10;\n")
    work.write("tests/bill.test.ts", SCRIPT.lstrip())
    work.commit()

    assert_each_is_what_its_name_says(play(work), SCRIPT)
