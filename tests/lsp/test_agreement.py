"""The editor and the terminal say the same of the tests, whichever of them ran those."""

import pytest

from support.cycle import CODE, NEW_TEST, TEST, start
from support.editor import editing

HALVES = "specs/halves.md"


@pytest.fixture
def work(tmp_path):
    work = start(tmp_path / "calc")
    work.protocol("extends: generic\n")
    work.write(HALVES, "# Halves\n\n## Acceptance Criteria\n\n- Half of 4 is 2.\n")
    work.commit()
    work.append(TEST, NEW_TEST)
    work.replace(CODE, "return n\n", "return n / 2\n")
    return work


def of_tests(report):
    return next(check.outcome for check in report.checks if check.id == "tests_pass")


def in_terminal(work):
    """On the board, whose results are kept, and for the one project."""
    (on_board,) = work.json("--format", "json").reports
    return of_tests(on_board)


async def test_a_proof_answers_for_the_tests_until_the_code_changes(work):
    work.pcheck("trust")
    assert in_terminal(work) == "undecided"
    async with editing(work) as editor:
        assert of_tests(await editor.open(HALVES)) == "undecided"

        work.ok("prove")
        assert in_terminal(work) == of_tests(await editor.save(HALVES)) == "pass"

        work.append(CODE, "\nLIMIT = 1\n")
        assert in_terminal(work) == of_tests(await editor.save(HALVES)) == "undecided"


async def test_the_terminal_knows_what_the_editor_has_run(work):
    work.pcheck("trust")
    async with editing(work) as editor:
        await editor.open(HALVES)
        await editor.command("pcheck.run", {"uri": editor.uri(HALVES), "member": "tests_pass"})

    assert in_terminal(work) == "pass"


def test_a_pass_of_another_command_answers_nothing(work):
    work.ok("prove")
    work.protocol("extends: generic\nchecks:\n  tests_pass: {run: python -m pytest -W error}\n")

    assert in_terminal(work) == "undecided"


def test_a_pass_lapses_with_what_a_test_may_read_but_not_with_the_spec(work):
    work.write("tests/expected.md", "Two\n")
    work.ok("prove")

    work.append(HALVES, "- Half of 6 is 3.\n")
    assert in_terminal(work) == "pass"

    work.write("tests/expected.md", "Three\n")
    assert in_terminal(work) == "undecided"
