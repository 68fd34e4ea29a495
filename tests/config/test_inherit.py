import json
from pathlib import Path

import pytest

from pcheck.config.loader import ConfigError
from pcheck.engine.workspace import Workspace
from support.repo import READY_SPEC, SPEC


@pytest.fixture(autouse=True)
def spec(repo):
    repo.write(SPEC, READY_SPEC)


def test_one_key_of_an_inherited_check_can_be_overridden(repo):
    repo.protocol("extends: SPIR\nchecks:\n  clean_working_tree: {run: echo dirty}\n")

    result = repo.check("clean_working_tree")

    assert "should print nothing" in result.reason


def test_a_check_given_another_type_is_replaced_whole(repo):
    repo.protocol("extends: spir\nchecks:\n  spec_human_reviewed: {type: file_exists, pattern: APPROVED}\n")

    assert repo.check("spec_human_reviewed").reason == "No file matches APPROVED"


def test_null_removes_a_gate(repo):
    repo.protocol("extends: spir\ngates:\n  pr_ready: null\n")

    assert [gate.id for gate in repo.json("--list").gates] == ["spec_ready", "plan_ready"]


def test_a_team_adds_heading_aliases_and_keeps_the_bundled_ones(repo):
    repo.write("codev/specs/0008-import.md", "# Import\n\n## Ready When\n\n- A file of 3 rows adds 3 rows.\n")
    assert repo.check("spec_has_testable_criteria", "--project", "8").outcome == "fail"

    repo.protocol("extends: spir\nheadings:\n  criteria: [Ready When]\n")

    assert [r.outcome for r in repo.json("spec_has_testable_criteria", "--all").reports] == ["pass", "pass"]


def test_the_repository_wins_over_a_bundled_protocol_and_can_extend_it(repo):
    repo.write(
        "codev/protocols/spir/checks.yaml", "extends: spir\nchecks:\n  tests_pass: {description: Ours}\n"
    )
    repo.protocol("extends: spir\n")

    assert {check.id: check.description for check in repo.json("--list").checks}["tests_pass"] == "Ours"


def test_protocols_that_extend_each_other_are_refused(repo):
    repo.write("protocols/a/checks.yaml", "extends: b\n")
    repo.write("protocols/b/checks.yaml", "extends: a\n")

    assert "a → b → a" in repo.pcheck().err


@pytest.mark.parametrize(
    "text",
    [
        "checks for orders:\n  - row_count > 0\n",
        "on: push\njobs: {}\n",
        "checks:\n  - http: /health\n",
        "{{ x",
    ],
)
def test_another_tools_checks_file_is_left_alone(repo, text):
    repo.write("checks.yaml", text)
    repo.write(".github/workflows/checks.yaml", "checks: 1\n")

    assert repo.report().protocol == "spir"


def test_the_reference_protocol_runs_unchanged_and_spir_keeps_its_ids(repo, reference):
    bundled = repo.json("--list")
    repo.write("codev/protocols/spir/checks.yaml", (reference / "compat/checks.yaml").read_bytes())

    theirs, report = repo.json("--list"), repo.report("spec_ready")

    for kind in ("checks", "gates"):
        assert {each.id for each in theirs[kind]} <= {each.id for each in bundled[kind]}
    assert [check.outcome for check in report.checks] == ["pass", *["undecided"] * 5]
    assert repo.check("clean_working_tree").outcome == "fail"


def removals():
    """Each check and gate of the layouts' protocols, with the gates that hold it."""
    for name in ("spir", "tick", "bugfix", "pir", "speckit", "kiro", "openspec"):
        gates = Workspace(Path(__file__).parent).catalog.named(name).gates
        for member in {*gates, *(member for gate in gates.values() for member in gate.members)}:
            yield name, member, member in gates, [each for each in gates if member in gates[each].members]


def test_any_check_or_gate_can_be_removed_whatever_else_mentions_it(repo):
    refused = []
    for protocol, member, is_gate, holders in removals():
        written = {
            "extends": protocol,
            "checks": {"ours": {"type": "file_exists", "pattern": "OURS"}},
            "gates": {gate: {"all": ["ours"]} for gate in holders[:1]},
        }
        written["gates" if is_gate else "checks"][member] = None
        repo.protocol(json.dumps(written))
        try:
            Workspace(repo.root).catalog.for_cycle(None)
        except ConfigError as error:
            refused.append(f"{protocol}, {member}: {error}")

    assert refused == []


def test_a_sign_of_finish_goes_with_its_check(repo):
    repo.write("specs/001-tips/tasks.md", "- [ ] T001 Build it\n")
    repo.protocol("extends: speckit\nchecks: {tasks_done: null}\ngates:\n  pr_ready: {remove: tasks_done}\n")
    repo.commit()

    assert [each.stage for each in repo.json().reports if each.project == "001-tips"] == ["active"]


def test_all_the_gates_can_be_removed_at_once(repo):
    repo.protocol("extends: speckit\ngates: null\n")

    assert Workspace(repo.root).catalog.own_protocols[0].gates == {}
