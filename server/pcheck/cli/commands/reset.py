"""`pcheck reset`."""

from pathlib import Path

import click

from pcheck.cli.cycle_text import transition
from pcheck.cli.options import folder_option, format_option
from pcheck.engine.workspace import Workspace
from pcheck.psm.cycles import Cycles


@click.command()
@click.option("--reason", metavar="TEXT", help="Why. The journal keeps it, and leaving VIOLATION needs one.")
@format_option()
@folder_option
def reset(reason: str | None, output: str, folder: Path) -> None:
    """Abandon the cycle and its evidence."""
    cycles = Cycles(Workspace.around(folder))
    transition(cycles, output, lambda: cycles.reset(reason))
