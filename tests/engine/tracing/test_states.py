"""The state of each requirement follows from its tasks, its tests and their results on this content."""

import pytest

from pcheck import api
from support.till import SPEC, TASKS, TESTS, Till

NOT_RUN = {
    "US1": "claimed",
    "FR-001": "tested",
    "FR-002": "tested",
    "FR-003": "tested",
    "FR-004": "claimed",
    "FR-005": "planned",
    "FR-006": "unplanned",
}
RUN = NOT_RUN | {"FR-001": "verified", "FR-002": "failing"}


def test_a_result_holds_for_as_long_as_the_code_is_the_same(till):
    assert till.states() == NOT_RUN
    assert till.notes == ["The tests have no result for this content. `pcheck trace --run` runs them."]

    found = till.requirements("--run")

    assert {name: each.state for name, each in found.items()} == RUN
    assert [(task.path, task.line, task.done) for task in found["FR-001"].tasks] == [(TASKS, 1, True)]
    assert [(test.id, test.line, test.result) for test in found["FR-003"].tests] == [
        (f"{TESTS}::test_cards", 17, "skipped")
    ]
    assert [(test.result, test.hollow) for test in found["FR-004"].tests] == [("pass", True)]
    till.append(SPEC, "\nMore words.\n")
    assert till.states() == RUN
    till.append("till.py", "CARDS = 1\n")
    assert till.states() == NOT_RUN


@pytest.mark.parametrize("command", [("check", "tests_pass"), ("prove",)])
def test_a_run_by_a_check_or_a_proof_serves_too(till, command):
    till.append("till.py", "CARDS = 1\n")

    till.pcheck(*command)

    assert till.states() == RUN


def test_the_check_fails_on_a_failing_requirement_and_a_team_can_demand_all(till):
    findings = till.check("requirements_verified").findings
    assert [(each.rule, till.words(each)) for each in findings] == [("failing-requirement", "FR-002")]

    till.replace("till.py", "1.005", "1.01")
    assert till.check("requirements_verified").outcome == "pass"

    till.protocol("extends: speckit\nchecks:\n  requirements_verified: {require_all: true}\n")
    findings = till.check("requirements_verified").findings
    assert [each.message.split()[0] for each in findings] == ["US1", "FR-003", "FR-004", "FR-005", "FR-006"]


def test_tests_that_name_no_requirement_get_one_hint_and_no_finding(till):
    till.write(TESTS, "def test_something():\n    raise SystemExit\n")

    assert set(till.states().values()) == {"claimed", "planned", "unplanned"}
    assert till.notes == ["No test names a requirement. Link one with a comment such as `Validates: US1`."]
    assert till.check("requirements_verified").findings == []


def test_without_git_it_says_what_is_not_known(till, tmp_path):
    (till.root / ".git").rename(tmp_path / "elsewhere")

    assert Till(till.root).states("--run") == RUN
    assert "This is not a git repository" in till.pcheck("trace").out


def test_in_an_untrusted_folder_too(till):
    assert api.trace(till.root).matrix.notes[0].startswith("This folder is not trusted")
