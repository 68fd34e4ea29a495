"""What each release stored must open in every later one. Never regenerate a folder here; add a new one.

The signing key in 1/config was made for this fixture and signs nothing else.
"""

import shutil
from pathlib import Path

import pytest

from pcheck.engine.workspace import Workspace
from pcheck.host.trust import trusted_commands
from pcheck.pgs.store import RoundStore
from pcheck.psm.decisions.events import fold
from pcheck.psm.journal import Journal

FIRST = Path(__file__).with_name("1")


@pytest.fixture(autouse=True)
def stored(repo, home):
    for part, target in {
        "repo": repo.root,
        "git": repo.root / ".git/pcheck",
        "config": home / ".config/pcheck",
    }.items():
        shutil.copytree(FIRST / part, target, dirs_exist_ok=True)


def test_a_protocol_and_its_sign_off(repo):
    repo.write("tests/test_halves.py", "# Validates: FR-001\n")

    report = repo.report("agreed")

    assert (repo.json("validate").findings, report.outcome) == ([], "pass")
    assert [check.id for check in report.checks if check.decided_by == "person"] == ["signed"]


def test_a_trust_list():
    assert "sh run.sh" in trusted_commands(Path("/project"))


def test_a_journal(repo):
    history = Journal(repo.root / ".git/pcheck/journal.jsonl").read()

    cycle = fold(history.events)

    assert (history.damage, cycle.declaration.protocol) == (None, "TDD_CYCLE")
    assert [test.id for test in cycle.evidence["failing_test"].red] == ["halves"]


def test_rounds(repo):
    (found,) = RoundStore(Workspace(repo.root)).read().open

    assert (found.trial.arguments, found.basis.domain, found.kind) == ({"n": "1"}, "n >= 0", "SPEC_AMBIGUITY")


def test_a_new_decision_replaces_a_stored_one_and_leaves_its_file_alone(repo):
    stored = repo.read(".pcheck/signoffs/_repository.json")

    repo.pcheck("approve", "signed", "--reject")

    assert repo.check("signed").reason.startswith("Rejected by Tester")
    assert repo.read(".pcheck/signoffs/_repository.json") == stored
