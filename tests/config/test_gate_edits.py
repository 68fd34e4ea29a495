"""Changing an inherited gate with `add`, `remove` and `before`."""

import pytest

from support.repo import READY_SPEC, SPEC

LEGAL = "extends: spir\nchecks:\n  legal: {type: file_exists, pattern: LEGAL}\ngates:\n"


@pytest.fixture(autouse=True)
def spec(repo):
    repo.write(SPEC, READY_SPEC)


def gates(repo):
    return [gate.id for gate in repo.json("--list").gates]


def checks_of(repo, gate):
    return [check.id for check in repo.report(gate).checks]


def test_add_keeps_what_is_inherited(repo):
    inherited = checks_of(repo, "spec_ready")
    repo.protocol(LEGAL + "  spec_ready: {add: legal}\n")

    assert repo.json("validate").findings == []
    assert checks_of(repo, "spec_ready") == [*inherited, "legal"]
    assert repo.pcheck("spec_ready").code == 1


def test_remove_takes_out_one_member(repo):
    repo.replace(SPEC, "Approved", "Draft")
    assert repo.pcheck("spec_ready").code == 1

    repo.protocol("extends: spir\ngates:\n  spec_ready: {remove: [spec_human_reviewed]}\n")

    assert repo.json("validate").findings == []
    assert repo.pcheck("spec_ready").code == 0


def test_a_check_can_be_removed_from_its_gate_and_from_the_protocol(repo):
    repo.protocol("extends: spir\nchecks: {tests_pass: null}\ngates:\n  pr_ready: {remove: tests_pass}\n")

    assert repo.json("validate").findings == []
    assert checks_of(repo, "pr_ready") == ["ticks_backed", "requirements_verified", "clean_working_tree"]


def test_the_edits_of_each_file_apply_in_turn(repo):
    repo.write("base.yaml", LEGAL + "  pr_ready: {add: legal, remove: tests_pass}\n")
    repo.protocol("extends: base.yaml\ngates:\n  pr_ready: {add: spec_exists, remove: legal}\n")

    assert checks_of(repo, "pr_ready")[-2:] == ["clean_working_tree", "spec_exists"]
    assert {"legal", "tests_pass"}.isdisjoint(checks_of(repo, "pr_ready"))


def test_before_places_new_gates(repo):
    repo.protocol(
        LEGAL + "  first: {all: legal, before: second}\n  second: {all: legal, before: plan_ready}\n"
        "  third: {all: legal, before: plan_ready}\n  last: {all: legal}\n"
    )

    assert gates(repo) == ["spec_ready", "first", "second", "third", "plan_ready", "pr_ready", "last"]


def test_an_override_that_drops_inherited_checks_is_a_warning(repo):
    repo.protocol(LEGAL + "  pr_ready:\n    all: [legal, tests_pass]\n")

    run = repo.pcheck("validate")

    assert run.code == 0
    assert (
        '6:5: warning: "all" replaces the inherited list, so gate "pr_ready" loses "clean_working_tree"'
        in run.out
    )


@pytest.mark.parametrize(
    "gate",
    [
        "pr_ready: {all: [legal, tests_pass, clean_working_tree]}",
        "pr_ready: {all: [legal, tests_pass], remove: clean_working_tree}",
        "pr_ready: {all: [legal, built]}\n  built: {all: [tests_pass, clean_working_tree]}",
    ],
)
def test_an_override_that_drops_nothing_by_accident_is_quiet(repo, gate):
    repo.protocol(f"{LEGAL}  {gate}\n")

    assert repo.json("validate").findings == []


@pytest.mark.parametrize(
    ("gate", "words", "message"),
    [
        ("pr_ready: {remove: test_pass}", "test_pass", 'did you mean "tests_pass"?'),
        ("plan_ready: {remove: spec_exists}", "spec_exists", 'it is a member of "spec_ready"'),
        (
            "pr_ready: {remove: [tests_pass, requirements_verified, ticks_backed, clean_working_tree]}",
            "remove",
            "with no members",
        ),
        ("pr_ready: {add: legl}", "legl", 'unknown check or gate "legl"'),
        ("spec_ready: {add: plan_ready}", "plan_ready", "gates form a cycle"),
        ("pr_redy: {add: legal}", "pr_redy", 'cannot take "add"; did you mean "pr_ready"?'),
        ("new: {all: legal, before: plan_redy}", "plan_redy", 'unknown gate "plan_redy" in "before"'),
        ("new: {all: legal, before: new}", "new", "in a cycle: new → new"),
    ],
)
def test_a_mistake_is_reported_at_its_place(repo, gate, words, message):
    repo.protocol(f"{LEGAL}  {gate}\n")

    (error,) = [finding for finding in repo.json("validate").findings if finding.severity == "error"]

    assert repo.words(error) == words
    assert message in error.message
