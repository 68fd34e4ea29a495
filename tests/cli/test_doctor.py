import os
import shutil

import pytest

from pcheck.host.trust import trust_file
from pcheck.psm.keys import keys_file
from support.cycle import CODE
from support.hooks import doctor, files_under, hook_file, try_commit
from support.tools import newest_git


def test_what_is_optional_and_not_set_up_is_no_failure(work):
    assert work.pcheck("doctor").code == 1
    assert doctor(work, "hook").fix == "Run `pcheck hook install`."
    work.ok("hook", "install")

    said = work.ok("doctor").out

    assert "pytest" in said
    assert "Run `pcheck trust`." in said
    assert doctor(work, "model").health == "off"


def test_trust_and_the_model_are_reported_without_showing_the_key(work, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    work.ok("trust")

    assert (doctor(work, "trust").health, doctor(work, "model").health) == ("ok", "ok")
    assert "dummy-key" not in work.pcheck("doctor").out


@pytest.mark.parametrize(
    ("line", "health"),
    [("{} || exit", "ok"), ("if false; then {}; fi", "broken"), ("false && {}", "unknown")],
)
def test_a_hook_written_by_hand_is_run_without_formatting_the_users_files(work, line, health):
    formatter = f'echo "# formatted" >>"$(dirname "$0")/../../{CODE}"; git add -A'
    hook_file(
        work, ".git/hooks/pre-commit", f"#!/bin/sh\n{formatter}\n{line.format('pcheck hook pre-commit')}"
    )
    hook_file(work, ".git/hooks/commit-msg", '#!/bin/sh\npcheck hook commit-msg "$1"\n')
    work.fix()
    before = files_under(work.root)

    assert doctor(work, "hook").health == health
    assert files_under(work.root) == before
    assert work.git("diff", "--cached") == ""


@pytest.mark.parametrize("scope", ["--local", "--global"])
@pytest.mark.parametrize("script", ["installed", "written by hand"])
def test_hooks_in_gits_configuration_are_not_run(work, tmp_path, monkeypatch, scope, script):
    monkeypatch.setenv("PATH", f"{newest_git()}{os.pathsep}{os.environ['PATH']}")
    log = tmp_path / "ran.log"
    for name, event in (("format", "pre-commit"), ("Team's a=b.lint", "commit-msg")):
        work.git("config", scope, f"hook.{name}.event", event)
        work.git("config", scope, f"hook.{name}.command", f"echo {event} >>{log}; git add -u; true")
    if script == "installed":
        work.ok("hook", "install")
    else:
        for hook, argument in (("pre-commit", ""), ("commit-msg", '"$1"')):
            hook_file(work, f".git/hooks/{hook}", f"#!/bin/sh\npcheck hook {hook} {argument}\n")
    work.fix()

    assert doctor(work, "hook").health == "ok"
    assert not log.exists()
    assert work.git("diff", "--cached") == ""

    work.git("checkout", "--", CODE)
    assert try_commit(work).code == 0
    assert log.read_text().split() == ["pre-commit", "commit-msg"]


def test_the_probe_variable_lets_no_commit_through(work, monkeypatch):
    work.ok("hook", "install")
    monkeypatch.setenv("PCHECK_HOOK_PROBE", "1")

    assert "GUIDE" in try_commit(work, CODE).err


def test_a_test_command_whose_program_is_missing_is_broken(work):
    work.protocol("test_command: CI=1 no-such-runner --all\n")

    item = doctor(work, "test_command")

    assert (item.health, item.fix[:22]) == ("broken", "Install no-such-runner")


def test_an_environment_without_pytest_is_broken(work):
    work.run("python", "-m", "venv", "--without-pip", ".venv")

    assert "needs pytest" in doctor(work, "test_command").detail


def test_an_old_git_is_broken(work, tmp_path, monkeypatch):
    work.ok("hook", "install")
    old = (
        f'#!/bin/sh\n[ "$1" = --version ] && exec echo git version 2.34.1\nexec {shutil.which("git")} "$@"\n'
    )
    hook_file(work, tmp_path / "bin/git", old)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")

    assert doctor(work, "git").fix == "Install git 2.38 or later."
    assert doctor(work, "hook").health == "ok"


@pytest.mark.parametrize("store", ["journal", "pgs_rounds", "signoffs", "trust_list", "keys", "protocol"])
def test_a_damaged_file_is_named_with_its_cure_and_left_alone(work, store):
    paths = {
        "journal": ".git/pcheck/journal.jsonl",
        "pgs_rounds": ".git/pcheck/rounds.jsonl",
        "signoffs": ".pcheck/signoffs/7.json",
        "trust_list": trust_file(),
        "keys": keys_file(),
        "protocol": ".pcheck/checks.yaml",
    }
    file = work.write(paths[store], "{damaged\n")

    item = doctor(work, store)

    assert item.health == "broken"
    assert file.name in item.detail
    assert item.fix
    assert file.read_text() == "{damaged\n"


def test_a_cache_that_cannot_be_written_is_broken(work, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(work.root / CODE))

    assert "cannot be written" in doctor(work, "cache").detail


def test_a_folder_outside_git_is_examined_too(repo, tmp_path):
    (tmp_path / "plain").mkdir()

    assert repo.json("doctor", "-C", str(tmp_path / "plain")).healthy


def test_a_teams_own_check_keeps_the_name_of_a_newer_command(repo):
    repo.write("app/.pcheck/checks.yaml", "checks:\n  doctor: {type: command, run: 'true'}\n")

    assert repo.report("-C", "app", "doctor").checks[0].id == "doctor"
    assert repo.json("validate", "-C", "app").findings == []
    assert "healthy" in repo.json("doctor")
