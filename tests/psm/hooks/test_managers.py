"""pcheck beside the real husky, lefthook and pre-commit."""

import os
import shutil

import pytest

from support.cycle import CODE, Work
from support.hooks import (
    LINT,
    assert_doctor_proves_it_and_changes_nothing,
    assert_pcheck_decides,
    assert_team_decides,
    assert_verified_commit_gets_trailers,
    doctor,
    files_under,
    hook_file,
    try_commit,
)
from support.node import node_modules

LEFTHOOK = f"pre-commit:\n  commands:\n    lint:\n      run: {LINT}\n"
PRE_COMMIT = f"""\
repos:
  - repo: local
    hooks:
      - id: lint
        name: lint
        entry: sh -c '{LINT}'
        language: system
        always_run: true
        pass_filenames: false
        stages: [pre-commit]
"""


@pytest.fixture
def team(work):
    work.write(".gitignore", "ran.log\n")
    return work


def succeed(repo, *command):
    done = repo.run(*map(str, command))
    assert done.code == 0, done


def assert_both_decide(repo):
    assert_doctor_proves_it_and_changes_nothing(repo)
    assert_team_decides(repo)
    assert_pcheck_decides(repo)
    assert_verified_commit_gets_trailers(repo)


def install_husky(repo, version=9):
    if version == 9:
        succeed(repo, "node", node_modules() / "husky/bin.js")
    else:
        succeed(repo, "node", node_modules() / "husky-8/lib/bin.js", "install")


@pytest.mark.parametrize("version", [8, 9])
def test_husky_and_pcheck_both_decide(team, version):
    install_husky(team, version)
    lint = f"{LINT} && echo formatted\nexit $?"
    if version == 9:
        team.write(".husky/pre-commit", lint)
    else:
        hook_file(team, ".husky/pre-commit", f'#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n{lint}')
    before = files_under(team.root / ".husky")
    team.ok("hook", "install")
    install_husky(team, version)  # As every `npm install` does.

    assert try_commit(team).err.count("ALLOW") == 1
    assert_both_decide(team)
    team.ok("hook", "uninstall")
    assert files_under(team.root / ".husky") == before


def test_a_teammate_without_pcheck_can_still_commit_through_husky(team, tmp_path, monkeypatch):
    install_husky(team)
    team.write(".husky/pre-commit", LINT)
    team.ok("hook", "install")
    team.commit()
    team.git("clone", "-q", ".", str(tmp_path / "clone"))
    clone = Work(tmp_path / "clone")
    install_husky(clone)
    assert_pcheck_decides(clone)

    folders = os.environ["PATH"].split(os.pathsep)
    monkeypatch.setenv("PATH", os.pathsep.join(f for f in folders if not shutil.which("pcheck", path=f)))

    assert_team_decides(clone)
    assert "pcheck is not on PATH" in try_commit(clone).err


def test_an_install_where_husky_is_not_set_up_yet_leaves_pcheck_in_the_teams_files(team, tmp_path):
    install_husky(team)
    team.write(".husky/pre-commit", LINT)
    team.ok("hook", "install")
    team.commit()
    team.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Work(tmp_path / "linked")

    linked.ok("hook", "install")

    assert linked.git("status", "--porcelain") == ""
    assert_pcheck_decides(linked)
    install_husky(linked)
    for repo in (linked, team):
        assert try_commit(repo).err.count("ALLOW") == 1
        assert_team_decides(repo)


def test_an_uninstall_where_husky_is_not_set_up_yet_leaves_the_other_roots_in_the_teams_files(team):
    install_husky(team)
    team.write("api/.pcheck/checks.yaml", "extends: TDD_CYCLE\n")
    team.ok("hook", "install")
    for_one_root = team.read(".husky/pre-commit")
    team.ok("hook", "install", "-C", "api")
    shutil.rmtree(team.root / ".husky/_")

    team.ok("hook", "uninstall", "-C", "api")

    assert team.read(".husky/pre-commit") == for_one_root


def test_the_line_that_the_first_release_gave_husky_is_repaired(team):
    install_husky(team)
    lint = f"{LINT} && echo formatted\n"
    team.write(".husky/pre-commit", f"{lint}pcheck hook pre-commit || exit # pcheck hook\n")

    team.ok("hook", "install")

    assert_team_decides(team)
    team.ok("hook", "uninstall")
    assert team.read(".husky/pre-commit") == lint


@pytest.fixture
def lefthook(team):
    team.write("lefthook.yml", LEFTHOOK)
    return lambda *arguments: succeed(team, node_modules() / ".bin/lefthook", *arguments)


@pytest.mark.parametrize("first", ["lefthook", "pcheck"])
def test_pcheck_outlasts_a_sync_of_lefthook(team, lefthook, first):
    if first == "pcheck":
        team.ok("hook", "install")
    lefthook("install")
    if first == "lefthook":
        team.ok("hook", "install")
    assert_pcheck_decides(team)

    team.append("lefthook.yml", "commit-msg:\n  commands:\n    plain:\n      run: '! grep Pcheck {1}'\n")
    later = (team.root / "lefthook.yml").stat().st_mtime + 5  # lefthook compares whole seconds.
    os.utime(team.root / "lefthook.yml", (later, later))
    assert try_commit(team).err.count("ALLOW") == 1

    assert "call_lefthook" in team.read(".git/hooks/commit-msg")
    assert "lefthook-local" not in team.git("ls-files")
    assert_both_decide(team)
    team.git("rm", "-q", CODE)  # lefthook skips its own commands when files are only deleted.
    assert "GUIDE" in team.run("git", "commit", "-m", "Delete").err
    team.ok("hook", "uninstall")
    assert try_commit(team).code == 0
    assert_team_decides(team)


def test_lefthook_in_a_new_worktree_does_not_drop_pcheck(team, lefthook, tmp_path):
    team.commit()
    lefthook("install")
    team.ok("hook", "install")
    team.git("worktree", "add", "-q", str(tmp_path / "linked"))
    linked = Work(tmp_path / "linked")
    linked.append("lefthook.yml", "colors: false\n")
    assert_team_decides(linked)
    succeed(linked, node_modules() / ".bin/lefthook", "install")

    assert_pcheck_decides(linked)
    assert_pcheck_decides(team)
    team.ok("hook", "uninstall")
    assert not (linked.root / "lefthook-local.yml").exists()


@pytest.mark.parametrize("local", [None, "---\ncolors: false"])
def test_lefthook_keeps_its_rc_file_and_local_settings(team, lefthook, local):
    team.write(".lefthookrc", f"export TEAM_LINT='{LINT}'\n")
    team.write("lefthook.yml", "rc: './.lefthookrc' # Tools\n" + LEFTHOOK.replace(LINT, 'eval "$TEAM_LINT"'))
    if local:
        team.write("lefthook-local.yml", local)
    lefthook("install")
    before = files_under(team.root)
    team.ok("hook", "install")
    team.ok("hook", "uninstall")
    assert files_under(team.root) == before

    team.ok("hook", "install")
    lefthook("install")

    assert_team_decides(team)
    assert_pcheck_decides(team)
    team.ok("hook", "uninstall")
    assert_team_decides(team)


def test_the_teams_rc_file_runs_once_for_a_hook(team, lefthook):
    team.write("team.rc", "echo Reading the rc >&2\n")
    team.append("lefthook.yml", "rc: ./team.rc\n")
    lefthook("install")
    team.ok("hook", "install")
    assert try_commit(team).err.count("Reading the rc") == 1

    lefthook("install")

    assert try_commit(team).err.count("Reading the rc") == 1


def test_lefthook_dropping_pcheck_after_a_clean_is_noticed_and_cured(team, lefthook):
    team.commit()
    lefthook("install")
    team.ok("hook", "install")
    team.git("clean", "-xdf")
    lefthook("install")

    assert team.json("status").hook.state == "not_firing"
    assert doctor(team, "hook").health == "broken"
    team.ok("hook", "install")
    assert_both_decide(team)


def test_the_lines_that_a_refusal_prints_work_in_lefthook(team, lefthook):
    team.write("lefthook-local.yml", "rc: ./mine\n")
    lefthook("install")
    before = files_under(team.root)
    refused = team.pcheck("hook", "install")
    assert (refused.code, files_under(team.root)) == (2, before)

    team.write("lefthook-local.yml", "\n".join(refused.err.splitlines()[2:-1]))
    lefthook("install")

    assert_both_decide(team)


@pytest.mark.parametrize("order", ["theirs ours", "ours theirs", "theirs ours theirs", "ours theirs ours"])
def test_pre_commit_and_pcheck_both_decide_in_any_order_of_installing(team, order):
    team.write(".pre-commit-config.yaml", PRE_COMMIT)
    team.commit()
    for whose in order.split():
        succeed(team, *(["pre-commit", "install"] if whose == "theirs" else ["pcheck", "hook", "install"]))

    assert try_commit(team).err.count("ALLOW") == 1
    assert_both_decide(team)
    team.ok("hook", "uninstall")
    assert [path.name for path in team.root.glob(".git/hooks/*") if path.suffix != ".sample"] == [
        "pre-commit"
    ]
    assert_team_decides(team)


def test_a_pre_commit_entry_without_the_commit_msg_hook_is_noticed_and_cured(team):
    entry = "{id: judge, name: judge, entry: pcheck hook pre-commit, language: system, pass_filenames: false}"
    team.write(".pre-commit-config.yaml", f"{PRE_COMMIT}      - {entry}\n")
    team.commit()
    succeed(team, "pre-commit", "install")

    assert "no trailers" in team.ok("status").out
    assert "no trailers" in doctor(team, "hook").detail
    assert not (team.root / "ran.log").exists()
    team.ok("hook", "install")
    assert_verified_commit_gets_trailers(team)


@pytest.mark.parametrize(
    "order", ["theirs ours", "ours theirs", "theirs ours theirs", "ours theirs ours theirs"]
)
def test_a_message_check_of_pre_commit_sees_no_trailers_in_any_order_of_installing(team, order):
    entry = "{id: plain, name: plain, entry: Pcheck-|WIP, language: pygrep, stages: [commit-msg]}"
    types = "default_install_hook_types: [pre-commit, commit-msg]"
    team.write(".pre-commit-config.yaml", f"{types}\n{PRE_COMMIT}      - {entry}\n")
    team.commit()
    for whose in order.split():
        succeed(team, *(["pre-commit", "install"] if whose == "theirs" else ["pcheck", "hook", "install"]))
    assert_doctor_proves_it_and_changes_nothing(team)

    assert_verified_commit_gets_trailers(team)

    assert team.run("git", "commit", "--allow-empty", "-m", "WIP").code == 1
    team.ok("hook", "uninstall")
    left = [path for path in team.root.glob(".git/hooks/*") if path.suffix != ".sample"]
    assert sorted(path.name for path in left) == ["commit-msg", "pre-commit"]
    assert "pcheck hook" not in team.read(".git/hooks/commit-msg")
