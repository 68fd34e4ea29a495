from pathlib import Path

import pytest

from support.repo import READY_SPEC, SPEC
from support.tools import neovim

STORIES = Path(__file__).with_name("nvim")


@pytest.fixture
def play(repo):
    program = neovim()

    def story(name):
        paths = f"lua package.path = [[{STORIES}/?.lua;]] .. package.path"
        run = repo.run(program, "--headless", "--clean", "--cmd", paths, "-l", STORIES / f"{name}.lua")
        assert "story finished" in run.out, run.err

    return story


def test_a_spec_from_finding_to_plan(repo, play):
    repo.write(SPEC, READY_SPEC)

    play("spec")
