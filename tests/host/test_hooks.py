import pytest
import yaml

from support.cycle import CODE, TEST
from support.repo import CHECKOUT

THEIRS = "#!/usr/bin/env python\nopen('.git/theirs', 'a').write('ran')\n"


@pytest.mark.parametrize("folder", [".git/hooks", ".git/elsewhere"])
def test_an_existing_hook_keeps_running_and_is_restored(work, folder):
    work.git("config", "core.hooksPath", folder)
    work.write(f"{folder}/pre-commit", THEIRS).chmod(0o755)
    work.ok("hook", "install")
    work.ok("hook", "install")
    work.fix()

    refused = work.run("git", "commit", "-am", "Work")
    assert (refused.code, refused.err[:5], work.read(".git/theirs")) == (1, "GUIDE", "ran")

    work.ok("hook", "uninstall")
    assert work.read(f"{folder}/pre-commit") == THEIRS
    assert [path.name for path in (work.root / folder).iterdir() if path.suffix != ".sample"] == [
        "pre-commit"
    ]


def test_husky_gets_a_line_in_its_own_file(work):
    work.git("config", "core.hooksPath", ".husky/_")
    work.write(".husky/_/pre-commit", '#!/bin/sh\nsh -e .husky/pre-commit "$@"\n').chmod(0o755)
    work.write(".husky/pre-commit", "echo linted")
    work.ok("hook", "install")
    work.fix()

    assert work.run("git", "commit", "-am", "Work").err.startswith("linted\nGUIDE")

    work.ok("hook", "uninstall")
    assert work.read(".husky/pre-commit").strip() == "echo linted"


def test_a_partial_or_aborted_commit_loses_no_evidence(work):
    work.ok("hook", "install")
    work.green()

    assert work.run("git", "commit", "-m", "Half", CODE).code == 1
    assert work.run("git", "-c", "core.editor=true", "commit", "-a").code == 1
    assert work.state == "VERIFIED"

    work.git("commit", "-m", "Whole", CODE, TEST)
    work.git("checkout", "-q", "HEAD^")
    assert work.state == "UNINITIALIZED"


def test_the_definitions_for_the_pre_commit_framework_run(work):
    work.write("message", "Work\n")
    for hook in yaml.safe_load((CHECKOUT / ".pre-commit-hooks.yaml").read_text()):
        assert work.run(*hook["entry"].split(), *["message"] * hook["pass_filenames"]).code == 0
