import shutil
from pathlib import Path

import pytest

from support.cycle import start
from support.repo import CHECKOUT, READY_SPEC, SPEC
from support.tools import neovim

STORIES = Path(__file__).with_name("nvim")


@pytest.fixture
def play(repo):
    program = neovim()

    def story(name):
        paths = f"lua package.path = [[{STORIES}/?.lua;]] .. package.path"
        plugin = f"lua vim.opt.runtimepath:prepend([[{CHECKOUT}/editors/nvim]])"
        run = repo.run(
            program, "--headless", "--clean", "--cmd", paths, "--cmd", plugin, "-l", STORIES / f"{name}.lua"
        )
        assert "story finished" in run.out, run.err

    return story


def test_a_spec_from_finding_to_plan(repo, play):
    repo.write(SPEC, READY_SPEC)
    repo.write("tests/test_export.py", "def test_header():\n    assert export([]) == HEADER\n")

    play("spec")


@pytest.mark.parametrize("story", ["protocol", "trust", "missing"])
def test_the_plugin(repo, play, story):
    repo.write(SPEC, READY_SPEC)
    repo.write("tests/test_export.py", "# A test\n")
    repo.protocol("extends: spir\ntest_command: touch ran\n")

    play(story)


def test_red_green_and_commit_from_code_actions(repo, play):
    start(repo.root).ok("hook", "install")

    play("cycle")


def test_from_no_spec_to_a_proven_commit(repo, play):
    start(repo.root)

    play("from_nothing")

    assert "Pcheck-" in repo.git("log", "-1", "--format=%B")


def test_a_folder_is_offered_trust_and_a_repository_on_the_way_to_a_proof(repo, play):
    shutil.rmtree(repo.root / ".git")

    play("no_repository")

    assert repo.git("log", "--format=%s").strip() == "Start"
