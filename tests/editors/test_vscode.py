"""The packaged extension in real VS Code. Each story is a file in vscode/, written with driver.js."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from pcheck.lsp.dispatch import COMMANDS
from support.repo import READY_SPEC, SPEC, Repo
from support.tools import EXTENSION, REAL_ENVIRONMENT, VSCODE_STORIES, from_npm, vscode

NOT_IN_PALETTE = {"pcheck.correct", "pcheck.scaffold", "pcheck.board", "pcheck.classify", "pcheck.resolve"}
NOT_IN_PALETTE |= {
    "pcheck.showLinks",
    "pcheck.showPlace",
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

    def story(name, folder=repo):
        run = folder.run("node", VSCODE_STORIES / f"{name}.js", env=environment)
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


def test_a_spec_from_squiggle_to_plan_and_the_views_buttons_with_no_file_open(repo, play):
    repo.protocol("""
        extends: spir
        test_command: "true"
        checks:
          noted: {type: command, run: "touch ran-for-{project}"}
    """)

    play("spec")


def test_writing_a_protocol_and_answering_the_servers_questions(repo, play):
    repo.protocol("extends: spir\n")

    play("protocol")


def test_a_folder_runs_nothing_until_it_is_trusted(repo, play):
    repo.write("tests/test_export.py", "# A test\n")
    repo.protocol("extends: spir\ntest_command: touch ran\n")

    play("trust")


def test_from_an_empty_folder_to_a_proven_commit_and_then_through_a_cycle(tmp_path, play):
    (tmp_path / "empty").mkdir()

    play("cycle", Repo(tmp_path / "empty"))


def test_the_source_that_the_extension_carries_installs_with_its_protocols(tmp_path):
    vscode()
    source = shutil.copy(EXTENSION / "dist/pcheck-source.tar.gz", tmp_path)
    install = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable, "--no-deps"]

    subprocess.run([*install, "--target", tmp_path / "site", source], env=REAL_ENVIRONMENT, check=True)

    assert (tmp_path / "site/bin/pcheck").is_file()
    assert (tmp_path / "site/pcheck/bundled/protocols/speckit/checks.yaml").is_file()


def test_a_missing_server_is_installed_on_the_users_say_so(play):
    if shutil.which("pcheck", path="/opt/homebrew/bin:/usr/local/bin"):
        pytest.skip("pcheck is installed for the whole machine, where the extension always finds it")

    play("missing")
