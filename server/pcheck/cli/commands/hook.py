"""`pcheck hook`."""

import sys
from pathlib import Path

import click

from pcheck.cli import console
from pcheck.cli.options import folder_option, format_option
from pcheck.cli.report_text import next_lines
from pcheck.engine.commits import judge_commit
from pcheck.engine.cycles import Cycles
from pcheck.engine.payloads import next_json
from pcheck.engine.trailers import add_trailers
from pcheck.engine.workspace import Workspace
from pcheck.host import hooks
from pcheck.model.cycles import Ruling

_COLOURS = {Ruling.ALLOW: "green", Ruling.GUIDE: "yellow", Ruling.BLOCK: "red"}


@click.group()
def hook() -> None:
    """Install the git hooks, or act as a hook."""


@hook.command()
@folder_option
def install(folder: Path) -> None:
    """Judge each commit. A hook that is already there keeps running."""
    workspace = Workspace.around(folder)
    for path in hooks.install(workspace.trees.git, workspace.root):
        console.say(f"Installed {path}")


@hook.command()
@folder_option
def uninstall(folder: Path) -> None:
    """Remove pcheck's hooks, and restore the ones that were there."""
    workspace = Workspace.around(folder)
    paths = list(hooks.uninstall(workspace.trees.git, workspace.root))
    console.say(
        "\n".join(f"Removed pcheck from {path}" for path in paths) or "pcheck's hooks are not installed."
    )


@hook.command("pre-commit")
@format_option()
@folder_option
def pre_commit(output: str, folder: Path) -> None:
    """Judge what is staged: ALLOW, GUIDE or BLOCK."""
    workspace = Workspace.around(folder)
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
    sys.exit(0 if decision.ruling is Ruling.ALLOW else 1)


@hook.command("commit-msg", hidden=True)
@click.argument("message", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@folder_option
def commit_msg(message: Path, folder: Path) -> None:
    """Add the trailers that say what was verified."""
    add_trailers(Workspace.around(folder), message.resolve())


@hook.command("post-commit", hidden=True)
@folder_option
def post_commit(folder: Path) -> None:
    """Record that the commit closed the cycle."""
    cycles = Cycles(Workspace.around(folder))
    if cycles.journal.path.exists():
        with cycles.journal.writing():
            cycles.settle()
