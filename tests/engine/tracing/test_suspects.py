"""A task or a test is suspect once its requirement says something else than it did."""

import pytest

from support.till import SPEC, TASKS, TESTS


def suspects(till):
    return {
        name: ["task" if "done" in link else "test" for link in (*each.tasks, *each.tests) if link.suspect]
        for name, each in till.requirements().items()
        if each.suspect
    }


@pytest.fixture
def reworded(till):
    till.replace(SPEC, "one receipt", "two receipts")
    return till


def test_it_shows_before_and_after_the_commit_until_each_link_is_touched(reworded):
    assert suspects(reworded) == {"FR-001": ["task", "test"]}
    assert "print [-one receipt-] {+two receipts+} for" in reworded.pcheck("trace").out

    reworded.commit()
    reworded.replace(TESTS, "RECEIPTS == 1", "RECEIPTS == 2")
    assert suspects(reworded) == {"FR-001": ["task"]}

    reworded.replace(TASKS, "[x] T001", "[ ] T001")
    reworded.commit()
    reworded.replace(TASKS, "[ ] T001", "[x] T001")
    reworded.commit()
    assert suspects(reworded) == {}


def test_an_edit_elsewhere_a_move_or_a_formatter_is_no_touch(reworded):
    reworded.commit()
    reworded.replace(TESTS, "till.RECEIPTS == 1", "(\n        till.RECEIPTS == 1\n    )")
    reworded.replace(TASKS, "[ ] T003", "[x] T003")
    reworded.commit()
    reworded.git("mv", "specs/001-till", "specs/001-checkout")
    reworded.commit()

    assert suspects(reworded) == {"FR-001": ["task", "test"]}


def test_rewrapping_and_going_back_to_the_first_words_are_no_change(reworded):
    reworded.commit()
    reworded.replace(SPEC, "two receipts for", "**one** receipt\n  for")

    assert suspects(reworded) == {}


def test_a_sign_off_clears_it_for_those_words_alone(reworded):
    assert reworded.pcheck("approve", "FR-001").code == 0
    assert suspects(reworded) == {}

    reworded.replace(SPEC, "two receipts", "three receipts")
    warnings = [
        each for each in reworded.check("requirements_verified").findings if each.severity == "warning"
    ]

    assert [(each.rule, reworded.words(each)) for each in warnings] == [("suspect-link", "FR-001")]
