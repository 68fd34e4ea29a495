"""A green and a sign-off are about content as git sees it: each path, with its mode and object."""

import os

import pytest

from support.cycle import ADD, CODE, TEST, start
from support.repo import READY_SPEC, SPEC, Repo
from support.tools import newest_git

USES_DIVISOR = ADD + "\n\ndef half(n):\n    from {} import DIVISOR\n    return n / DIVISOR\n"


@pytest.mark.parametrize("flag", ["assume-unchanged", "skip-worktree"])
def test_a_green_that_rests_on_an_edit_hidden_by_an_index_flag_lapses(work, flag):
    work.write("settings.py", "DIVISOR = 3\n")
    work.commit()
    work.git("update-index", f"--{flag}", "settings.py")
    work.red()
    work.write(CODE, USES_DIVISOR.format("settings"))
    work.write("settings.py", "DIVISOR = 2\n")
    work.ok("evidence", "run")

    assert work.ruling() == "GUIDE"
    assert work.run(*work.json("hook", "pre-commit").next.command).code == 0
    assert work.ruling() == "ALLOW"


@pytest.mark.parametrize("flag", ["assume-unchanged", "skip-worktree"])
def test_a_flag_does_not_hide_an_edit_that_keeps_the_size_and_the_time(work, flag):
    work.git("config", "core.trustctime", "false")
    work.write("settings.py", "DIVISOR = 3\n")
    os.utime(work.root / "settings.py", (1_000_000, 1_000_000))
    work.commit()
    work.git("update-index", f"--{flag}", "settings.py")
    work.red()
    work.write(CODE, USES_DIVISOR.format("settings"))
    work.write("settings.py", "DIVISOR = 2\n")
    os.utime(work.root / "settings.py", (1_000_000, 1_000_000))
    work.ok("evidence", "run")

    assert work.ruling() == "GUIDE"
    assert work.run(*work.json("hook", "pre-commit").next.command).code == 0
    assert work.ruling() == "ALLOW"


def test_what_a_sparse_checkout_leaves_out_is_not_deleted(work):
    work.write("elsewhere/other.py", "OTHER = 1\n")
    work.commit()
    work.git("sparse-checkout", "set", "tests")

    work.green()

    assert work.ruling() == "ALLOW"


@pytest.mark.parametrize("ignore", ["none", "all"])
@pytest.mark.parametrize("module", ["old", "new"])
def test_a_green_that_rests_on_uncommitted_work_in_a_submodule_lapses(work, module, ignore):
    vendor = work.add_submodule("vendor", {"old.py": "DIVISOR = 3\n"})
    work.git("config", "submodule.vendor.ignore", ignore)
    work.red()
    work.write(CODE, USES_DIVISOR.format(f"vendor.{module}"))
    vendor.write(f"{module}.py", "DIVISOR = 2\n")
    work.ok("evidence", "run")

    assert work.ruling() == "GUIDE"
    assert "The submodule vendor has changes" in work.said

    vendor.commit()
    work.ok("evidence", "run", "passing_test")
    assert work.ruling() == "ALLOW"


def test_a_note_left_in_a_submodule_withdraws_nothing(work):
    vendor = work.add_submodule("vendor", {"old.py": ""})
    work.green()

    vendor.write("notes.md", "Later.\n")

    assert work.ruling() == "ALLOW"


def swap(work):
    allowed, denied = work.read("allow.txt"), work.read("deny.txt")
    work.write("allow.txt", denied)
    work.write("deny.txt", allowed)


@pytest.mark.parametrize(
    "change",
    [
        swap,
        lambda work: (work.root / "allow.txt").rename(work.root / "admins.txt"),
        lambda work: (work.root / "allow.txt").chmod(0o755),
        lambda work: Repo(work.root / "vendor").commit("Another"),
    ],
    ids=["swapped", "renamed", "made executable", "submodule moved"],
)
def test_a_sign_off_on_changes_lapses_when_they_are_other_changes(work, change):
    work.add_submodule("vendor", {"old.py": ""}).commit("Newer")
    work.write("allow.txt", "alice\n")
    work.write("deny.txt", "bob\n")
    work.ok("approve", "code_reviewed")
    work.ok("code_reviewed")

    change(work)

    assert "has lapsed" in work.check("code_reviewed").reason


def verified_branch(work):
    work.ok("hook", "install")
    work.git("checkout", "-qb", "topic")
    work.red()
    work.commit("Red")
    work.fix()
    work.ok("evidence", "run")
    work.commit("Green")
    work.git("checkout", "-q", "main")
    work.write("README.md", "Sums.\n")
    return work.commit("Meanwhile")


@pytest.mark.parametrize("command", ["merge --squash topic", "cherry-pick -n topic~ topic"])
def test_verified_work_may_be_squashed_and_keeps_its_claim(work, command):
    base = verified_branch(work)
    work.git(*command.split())

    work.git("commit", "-m", "Halve numbers")

    assert f"Pcheck-Test: {TEST}::test_half" in work.git("log", "-1", "--format=%B")
    work.ok("audit", f"{base}..HEAD", "--replay")


@pytest.mark.parametrize("command", ["merge --squash topic", "cherry-pick -n topic~ topic"])
def test_nothing_rides_along_with_squashed_work(work, command):
    verified_branch(work)
    work.git(*command.split())

    work.append(CODE, "EXTRA = 1\n")

    assert work.ruling() == "GUIDE"


def test_squashing_does_not_hide_a_commit_that_skipped_the_hook(work):
    verified_branch(work)
    work.git("checkout", "-q", "topic")
    work.append(CODE, "EXTRA = 1\n")
    work.git("commit", "-anm", "Skipped")
    work.git("checkout", "-q", "main")

    work.git("merge", "--squash", "topic")

    assert work.ruling() == "GUIDE"


@pytest.fixture
def reftable(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{newest_git()}{os.pathsep}{os.environ['PATH']}")
    Repo(tmp_path).git("config", "--global", "init.defaultRefFormat", "reftable")
    work = start(tmp_path / "work")
    assert (work.root / ".git/reftable").is_dir()
    return work


def test_the_branch_of_a_reftable_repository_names_the_project(reftable):
    reftable.write(SPEC, READY_SPEC)
    reftable.write("codev/specs/0008-import.md", READY_SPEC)
    reftable.git("checkout", "-qb", "spir/8-import")

    assert reftable.report("--next").project == "0008"


def test_a_cherry_pick_can_be_continued_in_a_reftable_repository(reftable):
    work = reftable
    work.git("checkout", "-qb", "topic")
    work.fix()
    work.commit()
    work.git("checkout", "-q", "main")
    work.replace(CODE, "return n\n", "return n // 2\n")
    work.commit()
    assert work.run("git", "cherry-pick", "topic").code == 1

    work.fix()
    assert work.ruling() == "ALLOW"

    work.git("cherry-pick", "--abort")
    work.git("branch", "CHERRY_PICK_HEAD", "topic")
    work.append(CODE, "EXTRA = 1\n")
    assert work.ruling() == "GUIDE"
