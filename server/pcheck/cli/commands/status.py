"""`pcheck status`."""

from pathlib import Path

import click

from pcheck.cli.cycle_text import show_status
from pcheck.cli.options import folder_option, format_option
from pcheck.engine.workspace import Workspace
from pcheck.psm.cycles import Cycles


@click.command()
@format_option()
@folder_option
def status(output: str, folder: Path) -> None:
    """Show the state of the cycle, and what it still needs."""
    show_status(Cycles(Workspace.around(folder)), output, with_hook=True)
