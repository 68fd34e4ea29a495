"""The ways in which people write properties, and edit them between rounds."""

import textwrap

import pytest

from support.bill import ASSERT, BUG, FIX, PROPERTY, SPEC, TEST, kinds, play

IMPORTS, _, BODY = PROPERTY.partition("\n\n@")
METHOD = textwrap.indent("@" + BODY.replace("test_sum(", "test_sum(self, "), "    ")
HALF_FIX = "def split(total, n):\n    return [total // n + (total % n > 0)] + [total // n] * (n - 1)\n"


@pytest.mark.parametrize(
    "source",
    [
        f"{IMPORTS}\n\nclass TestSplit:\n{METHOD}",
        f"import unittest\n{IMPORTS}\n\nclass TestSplit(unittest.TestCase):\n{METHOD}",
        PROPERTY.replace("@given(", "both = given(").replace("9))\n", "9))\n\n@both\n"),
    ],
    ids=["class", "unittest", "shared decorator"],
)
def test_a_property_in_any_form_goes_from_bug_to_success(bill, source):
    bill.write(TEST, source)

    (found,) = play(bill).counterexamples
    assert (found["class"], found.arguments) == ("IMPLEMENTATION_BUG", {"total": "1", "n": "2"})

    bill.write("bill.py", FIX)
    assert kinds(play(bill)) == ("SUCCESS", [])


def test_an_async_property_is_refereed_like_any_other(bill):
    bill.write("pytest.ini", "[pytest]\naddopts = -p pytest_asyncio.plugin\n")
    bill.write(
        TEST, PROPERTY.replace("@given", "@pytest.mark.asyncio\n@given").replace("def test", "async def test")
    )
    assert play(bill).counterexamples[0].arguments == {"total": "1", "n": "2"}

    bill.replace(TEST, ASSERT, f"    assume(total % n == 0)\n{ASSERT}")

    assert kinds(play(bill)) == ("ESCALATE", ["WEAKENING"])


def test_a_fix_may_give_the_inputs_class_a_new_field(bill):
    code = "from dataclasses import dataclass, field\n@dataclass\nclass Tab:\n    total: int\n"
    bill.write("spec.md", "- FR-001: What is owed is never negative.\n")
    bill.write("bill.py", code + "def owed(tab):\n    return tab.total\n")
    bill.write(
        TEST,
        """
        from hypothesis import given, strategies as st
        from bill import Tab, owed
        @given(tab=st.builds(Tab, st.integers()))
        def test_owed(tab):
            "Validates: FR-001"
            assert owed(tab) >= 0
        """,
    )
    assert play(bill).status == "BLOCKED"

    tips = "    tips: list = field(default_factory=list)\n"
    bill.write("bill.py", code + tips + "def owed(tab):\n    return abs(tab.total) + len(tab.tips)\n")

    assert kinds(play(bill)) == ("SUCCESS", [])


def test_what_was_drawn_is_reported_and_an_exit_is_the_codes_fault(bill):
    bill.write("bill.py", "def split(total, n):\n    raise SystemExit(0)\n")
    bill.replace(TEST, "9))\ndef test_sum(total, n)", "9), data=st.data())\ndef test_sum(total, n, data)")
    assert play(bill).counterexamples[0]["class"] == "IMPLEMENTATION_BUG"

    bill.ok("pgs", "reset", "--reason", "Next case")
    bill.replace(TEST, ASSERT, f"    assert data.draw(st.integers(), label='tip') < 5\n    return\n{ASSERT}")

    assert play(bill).counterexamples[0].arguments["Draw 1 (tip)"] == "5"


def test_one_requirements_exception_does_not_excuse_anothers_bug(bill):
    bill.append("spec.md", "- **FR-002**: The shares MUST be equal.\n  - Unless: `total % n != 0`\n")
    bill.replace(TEST, "FR-001", "FR-001, FR-002")

    assert [each["class"] for each in play(bill, "--apply").counterexamples] == ["IMPLEMENTATION_BUG"]


def test_kiros_feature_tag_chooses_among_requirements_of_one_number(bill):
    for feature, domain in (("bill", "n >= 1"), ("other", "x > 0")):
        text = f"### Requirement 1\n\n1. WHEN split THEN it SHALL add up\n   - Domain: `{domain}`\n"
        bill.write(f".kiro/specs/{feature}/requirements.md", text)
    bill.replace(TEST, "Validates: FR-001", "Feature: bill, Property 1\n    Validates: Requirements 1.1")

    assert "inside the Domain `n >= 1`" in play(bill).counterexamples[0].reason


def test_mending_the_one_input_is_no_licence_to_relax_the_property(bill):
    play(bill)
    bill.write("bill.py", HALF_FIX)
    bill.replace(TEST, "same(sum(split(total, n)), total)", "sum(split(total, n)) <= total")
    assert kinds(play(bill)) == ("ESCALATE", ["WEAKENING"])

    bill.git("checkout", "tests")

    assert "OSCILLATION" not in kinds(play(bill))[1]


def test_nor_is_an_input_outside_the_domain(bill):
    bill.write("bill.py", FIX.replace("return", "return total // n * [] +"))
    bill.replace(TEST, "integers(1, 9)", "integers(0, 9)")
    assert play(bill).counterexamples[0]["class"] == "GENERATOR_ISSUE"

    bill.write("bill.py", BUG)
    bill.replace(TEST, ASSERT, f"    return\n{ASSERT}")

    assert kinds(play(bill)) == ("ESCALATE", ["WEAKENING"])


def test_a_looser_spec_needs_a_sign_off_even_when_the_input_cannot_be_stored(bill):
    bill.replace(TEST, "9))\ndef test_sum(total, n)", "9), f=st.just(lambda: 0))\ndef test_sum(total, n, f)")
    play(bill)

    bill.append("spec.md", "  - Unless: `total % n != 0`\n")

    assert kinds(play(bill, "--apply")) == ("ESCALATE", ["WEAKENING"])


def test_a_new_conftest_cannot_stand_in_for_the_code(bill):
    play(bill)

    bill.write("tests/conftest.py", "import bill\nbill.split = lambda total, n: [total]\n")

    assert kinds(play(bill)) == ("ESCALATE", ["WEAKENING"])


@pytest.mark.parametrize(("claim", "expected"), [(", total)", "SUCCESS"), (", total) or n", "ESCALATE")])
def test_a_property_may_follow_the_code_to_a_new_name_but_not_change_on_the_way(bill, claim, expected):
    play(bill)
    (bill.root / "bill.py").unlink()
    bill.write("money.py", FIX.replace("split", "share"))
    moved = PROPERTY.replace("from bill", "from money").replace("split", "share")
    bill.write(TEST, moved.replace(", total)\n", f"{claim}\n"))

    assert play(bill).status == expected


def test_renaming_again_and_again_is_not_a_loop(bill):
    bill.write("spec.md", SPEC + "- **FR-002**: No share MUST be negative.\n")
    for old, new in (("", ""), ("test_sum", "test_adds"), ("test_adds", "test_adds_up")):
        bill.write(TEST, bill.read(TEST).replace(old, new))

        assert kinds(play(bill)) == ("BLOCKED", [])
