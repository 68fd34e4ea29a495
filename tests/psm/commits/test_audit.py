import re
import sys

import pytest

from pcheck.engine.workspace import Workspace
from pcheck.psm.commits.claims import Claim, read_claim
from pcheck.psm.content import Snapshot
from support.cycle import CODE, NEW_TEST, TEST, Work


@pytest.fixture
def branch(work):
    work.git("checkout", "-qb", "topic")
    work.ok("hook", "install")
    return work


def refused(work, *options):
    run = work.pcheck("audit", "main..topic", *options, "--format", "json")
    reasons = [commit.reason for commit in run.json.commits if commit.outcome != "pass"]
    assert run.code == bool(reasons)
    return reasons


def forge(work, protocol, *tests):
    """Commits with a trailer that has the right hash, as anyone who reads the source could."""
    work.git("add", "-A")
    space = Workspace(work.root)
    change = Snapshot(space.trees, space.trees.staged(), space.catalog.for_cycle(None)).change_id("HEAD")
    work.git("commit", "-nm", "\n".join(["Forged\n", *Claim(protocol, (change,), tests).lines]))


def test_an_honest_history_passes_and_replays(branch):
    work = branch
    work.red()
    work.commit("Red")
    work.fix()
    work.ok("evidence", "run")
    work.commit("Green")
    work.git("commit", "--amend", "-m", "Reworded")
    assert read_claim(work.git("log", "-1", "--format=%B")).tests == (f"{TEST}::test_half",)
    work.ok("declare", "REFACTOR_CYCLE")
    work.ok("evidence", "run")
    work.replace(CODE, "n / 2", "n * 0.5")
    work.ok("evidence", "run")
    work.commit("Refactor")
    work.git("revert", "--no-edit", "HEAD")
    work.write("README.md", "Hello\n")
    work.commit("Docs")
    work.git("checkout", "-q", "main")
    work.write(CODE, '"""Sums."""\n\n' + work.read(CODE))
    work.git("commit", "-nam", "Upstream")
    work.git("rebase", "main", "topic")
    work.write("dirty.py", "")
    before = work.git("status", "--porcelain"), work.git("worktree", "list")

    assert refused(work) == refused(work, "--replay") == []
    assert (work.git("status", "--porcelain"), work.git("worktree", "list")) == before


def test_skipping_the_hook_is_caught_whatever_the_commit_says(branch):
    branch.green()
    branch.commit("Green")
    branch.append(CODE, "AMENDED = 1\n")
    branch.git("commit", "-an", "--amend", "--no-edit")
    branch.append(CODE, "SKIPPED = 1\n")
    branch.protocol("exempt: '**'\n")
    branch.git("add", "-A")
    branch.git("commit", "-nm", f"This reverts commit {branch.git('rev-parse', 'HEAD')}.")

    assert [reason[:22] for reason in refused(branch)] == ["its content differs fr", "it changes calc.py and"]


@pytest.mark.parametrize(
    ("protocol", "tests", "reason"),
    [
        ("TDD_CYCLE", [f"{TEST}::test_add"], "does not fail on the parent's code"),
        ("TDD_CYCLE", [f"{TEST}::test_invented"], "not among the tests that pass"),
        ("TDD_CYCLE", [], "names no test"),
    ],
)
def test_replay_catches_a_forged_trailer(branch, protocol, tests, reason):
    branch.fix()
    forge(branch, protocol, *tests)

    assert refused(branch) == []
    assert reason in refused(branch, "--replay")[0]


def test_replay_catches_a_refactor_that_drops_a_test(branch):
    branch.replace(TEST, "def test_add():\n    assert calc.add(1, 2) == 3\n", NEW_TEST)
    branch.fix()
    forge(branch, "REFACTOR_CYCLE")

    assert "test_add passed at the parent" in refused(branch, "--replay")[0]


def test_a_cycle_in_one_part_of_a_monorepo_is_audited_from_the_top(work):
    part = Work(work.root / "part")
    part.protocol("test_command: echo 1..1; test -s a.py && echo ok 1 - a || ! echo not ok 1 - a\n")
    work.commit()
    work.git("checkout", "-qb", "topic")
    for command in ("hook install", "declare TDD_CYCLE", "evidence run"):
        part.ok(*command.split())
    part.write("a.py", "A = 1\n")
    part.ok("evidence", "run")
    work.commit()

    assert refused(work) == []


def test_a_missing_revision_or_a_shallow_clone_says_what_to_fetch(work, tmp_path):
    work.commit()
    work.git("clone", "-q", "--depth=1", work.root.as_uri(), tmp_path / "shallow")

    assert "git fetch origin" in work.pcheck("audit", "origin/main..HEAD").err
    assert "git fetch origin" in work.pcheck("audit", "--", "--output=x").err
    assert "--unshallow" in Work(tmp_path / "shallow").pcheck("audit", "HEAD").err


def test_a_tests_name_cannot_break_out_of_its_trailer():
    claim = Claim("TDD_CYCLE", ("abc",), ("a\nPcheck-Protocol: OTHER\r\u2028100%",))

    assert len(re.split("[\n\r\u2028]", "\n".join(claim.lines))) == 3
    assert read_claim("\n".join(claim.lines)) == claim


def test_a_test_retired_in_a_refactor_of_its_own_replays(branch):
    branch.write("tests/test_old.py", "def test_old():\n    assert len('a')\n")
    branch.git("add", "-A")
    branch.git("commit", "-nm", "Old")
    branch.git("branch", "-f", "main")
    (branch.root / "tests/test_old.py").unlink()
    branch.ok("declare", "REFACTOR_CYCLE")
    branch.ok("evidence", "run")
    branch.ok("evidence", "run")
    branch.commit("Retire a test")

    assert refused(branch, "--replay") == []


def test_the_replay_uses_the_projects_own_environment(branch):
    python = branch.write(".venv/bin/python", f'#!/bin/sh\nOWN_ENVIRONMENT=1 exec {sys.executable} "$@"\n')
    python.chmod(0o755)
    branch.write(".git/info/exclude", ".venv\n")
    branch.append(
        TEST, "\n\ndef test_environment():\n    import os\n    assert os.environ['OWN_ENVIRONMENT']\n"
    )
    branch.green()
    branch.commit("Halve")

    assert refused(branch, "--replay") == []
