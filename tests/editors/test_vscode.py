"""The packaged extension in real VS Code. Each story is a file in vscode/, written with driver.js."""

import json
import os
import shutil
import subprocess

import pytest

from pcheck.lsp.dispatch import COMMANDS
from support.cycle import start
from support.repo import READY_SPEC, SPEC
from support.tools import EXTENSION, VSCODE_STORIES, from_npm, vscode

NOT_IN_PALETTE = {"pcheck.correct", "pcheck.scaffold", "pcheck.board", "pcheck.classify", "pcheck.resolve"}
NOT_IN_PALETTE |= {
    "pcheck.showLinks",
    "pcheck.approveRequirement",
    "pcheck.linkTest",
}  # Each is about one line.


@pytest.fixture
def play(repo, tmp_path, home):
    environment = vscode() | {
        "PATH": os.environ["PATH"],
        "FAILURE_DIR": str(tmp_path),
        "HOME": str(home),
        "XDG_CONFIG_HOME": str(home / ".config"),
    }
    repo.write(SPEC, READY_SPEC)

    def story(name):
        run = repo.run("node", VSCODE_STORIES / f"{name}.js", env=environment)
        assert "story finished" in run.out, run.err

    return story


def test_the_extension_passes_its_type_checker_and_linters():
    from_npm(EXTENSION)

    run = subprocess.run(["npm", "run", "--silent", "lint"], cwd=EXTENSION, capture_output=True, text=True)

    assert run.returncode == 0, run.stdout + run.stderr


def test_the_palette_has_each_of_the_servers_commands():
    manifest = json.loads((EXTENSION / "package.json").read_text("utf-8"))

    assert COMMANDS.keys() - NOT_IN_PALETTE <= {
        each["command"] for each in manifest["contributes"]["commands"]
    }


@pytest.mark.parametrize("folder", [EXTENSION, VSCODE_STORIES], ids=["extension", "stories"])
def test_the_lock_file_names_no_registry(folder):
    assert '"resolved"' not in (folder / "package-lock.json").read_text("utf-8")


def test_a_spec_from_squiggle_through_the_tree_to_its_plan(repo, play):
    repo.write("README.md", "# Export\n")

    play("spec")


def test_writing_a_protocol_and_answering_the_servers_questions(repo, play):
    repo.protocol("extends: spir\n")

    play("protocol")


def test_a_folder_runs_nothing_until_it_is_trusted(repo, play):
    repo.write("tests/test_export.py", "# A test\n")
    repo.protocol("extends: spir\ntest_command: touch ran\n")

    play("trust")


def test_red_green_and_commit_from_code_actions(repo, play):
    start(repo.root).ok("hook", "install")
    repo.git("config", "user.name", "Tester")
    repo.git("config", "user.email", "tester@example.test")

    play("cycle")


def test_a_missing_server_is_explained_and_found_once_installed(play):
    if shutil.which("pcheck", path="/opt/homebrew/bin:/usr/local/bin"):
        pytest.skip("pcheck is installed for the whole machine, where the extension always finds it")

    play("missing")
