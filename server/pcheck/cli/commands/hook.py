"""`pcheck hook`. An agent's hook runs on every tool call, so each command imports only what it needs."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pcheck.cli import console
from pcheck.cli.options import folder_option, format_option
from pcheck.model.errors import PcheckError

if TYPE_CHECKING:
    from pcheck.engine.workspace import Workspace

_COLOURS = {"ALLOW": "green", "GUIDE": "yellow", "BLOCK": "red"}


def _workspace(folder: Path) -> "Workspace":
    from pcheck.engine.workspace import Workspace

    return Workspace.around(folder)


def _workspace_to_judge(folder: Path) -> "Workspace":
    """Exits if `pcheck doctor` only wants to see that the hook fires."""
    from pcheck.psm.hooks.script import PROBE_VARIABLE

    workspace = _workspace(folder)
    if PROBE_VARIABLE in os.environ:
        from pcheck.psm.hooks.probe import answer

        exit_code = answer(workspace.trees.git, workspace.root)
        if exit_code is not None:
            sys.exit(exit_code)
    return workspace


@click.group()
def hook() -> None:
    """Install the git hooks, or act as a hook."""


@hook.command()
@folder_option
def install(folder: Path) -> None:
    """Judge each commit. A hook that is already there keeps running."""
    from pcheck.psm.hooks import setup

    workspace = _workspace(folder)
    installation = setup.install(workspace.trees.git, workspace.root)
    for path in installation.paths:
        console.say(f"Installed {path}")
    for note in installation.notes:
        console.say(note)


@hook.command()
@folder_option
def uninstall(folder: Path) -> None:
    """Remove pcheck's hooks, and restore the ones that were there."""
    from pcheck.psm.hooks import setup

    workspace = _workspace(folder)
    paths = setup.uninstall(workspace.trees.git, workspace.root)
    console.say(*[f"Removed pcheck from {path}" for path in paths] or ["pcheck's hooks are not installed."])


@hook.command("pre-commit")
@format_option()
@folder_option
def pre_commit(output: str, folder: Path) -> None:
    """Judge what is staged: ALLOW, GUIDE or BLOCK."""
    from pcheck.api.payloads import next_json
    from pcheck.cli.report_text import next_lines
    from pcheck.psm.commits.verdict import judge_commit

    workspace = _workspace_to_judge(folder)
    decision = judge_commit(workspace)
    if output == "json":
        step = decision.next and next_json(decision.next)
        console.write_json({"verdict": decision.ruling, "reason": decision.reason, "next": step})
    else:
        first = (
            f"{console.styled(decision.ruling, _COLOURS[decision.ruling])}: {console.styled(decision.reason)}"
        )
        console.write(
            "\n".join([first, *(next_lines(decision.next, workspace.root) if decision.next else ())])
        )
    sys.exit(0 if decision.ruling == "ALLOW" else 1)


@hook.command("commit-msg", hidden=True)
@click.argument("message", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@folder_option
def commit_msg(message: Path, folder: Path) -> None:
    """Add the trailers that say what was verified."""
    from pcheck.psm.commits.trailers import add_trailers

    add_trailers(_workspace_to_judge(folder), message.resolve())


@hook.command("post-commit", hidden=True)
@folder_option
def post_commit(folder: Path) -> None:
    """Record that the commit closed the cycle."""
    from pcheck.psm.cycles import Cycles

    cycles = Cycles(_workspace(folder))
    if cycles.journal.path.exists():
        with cycles.journal.writing():
            cycles.settle()


@hook.command()
@folder_option
def claude(folder: Path) -> None:
    """Answer a Claude Code hook, whose JSON is on standard input."""
    from pcheck.agent.claude_hook import answer

    try:
        reply = answer(json.loads(sys.stdin.buffer.read()), folder)
    except (PcheckError, ValueError, OSError, RuntimeError) as error:
        console.say(f"pcheck hook claude: {error}", error=True)  # Exit 2 would block the agent.
        return
    if reply:
        console.write(json.dumps(reply))
