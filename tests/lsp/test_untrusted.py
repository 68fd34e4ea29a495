"""Until a folder is trusted, nothing of it runs, however its git repository is set up."""

import os
import shutil

import pytest

from support.cycle import CODE, start
from support.editor import editing


@pytest.fixture
def mark(tmp_path):
    return tmp_path / "ran"


def configure_programs(repo, mark):
    repo.git("config", "core.fsmonitor", f"touch {mark};:")
    repo.git("config", "filter.any.clean", f"touch {mark}; cat")
    repo.write(".git/info/attributes", "* filter=any\n")


@pytest.mark.parametrize("borrow", [os.symlink, shutil.copytree], ids=["linked", "copied"])
async def test_another_repositorys_journal_earns_a_folder_no_trust(work, tmp_path, mark, borrow):
    work.red()
    unpacked = start(tmp_path / "unpacked")
    configure_programs(unpacked, mark)
    borrow(work.root / ".git/pcheck", unpacked.root / ".git/pcheck")

    async with editing(unpacked) as editor:
        status = await editor.open(CODE)
        for command in ("pcheck.board", "pcheck.declare", "pcheck.reset"):
            await editor.command(command)

    assert (status.cycle.next.command, mark.exists()) == (["pcheck", "trust"], False)


async def test_evidence_that_was_recorded_here_is_still_followed(work):
    work.green()

    async with editing(work) as editor:
        status = await editor.open(CODE)

    assert (status.trusted, status.cycle.current_state) == (False, "VERIFIED")


async def test_signing_off_changes_waits_for_trust(work, mark):
    work.ok("declare", "CODE_REVIEW")
    work.fix()
    configure_programs(work, mark)

    async with editing(work) as editor:
        await editor.open(CODE)
        await editor.command("pcheck.approve", {"check": "code_reviewed"})

    assert ("trust" in editor.messages[-1], mark.exists()) == (True, False)


@pytest.mark.parametrize("is_absolute", [False, True])
async def test_a_git_that_the_folder_puts_on_path_is_not_run(work, mark, monkeypatch, is_absolute):
    program = work.write("node_modules/.bin/git", f"#!/bin/sh\ntouch {mark}\n")
    program.chmod(0o755)
    monkeypatch.chdir(work.root)
    entry = program.parent if is_absolute else "node_modules/.bin"
    monkeypatch.setenv("PATH", f"{entry}{os.pathsep}{os.environ['PATH']}")

    async with editing(work) as editor:
        status = await editor.open(CODE)

    assert (status.error, mark.exists()) == (None, False)
