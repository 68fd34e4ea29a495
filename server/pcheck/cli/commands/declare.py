"""`pcheck declare`."""

from pathlib import Path

import click

from pcheck.cli import completion
from pcheck.cli.cycle_text import transition
from pcheck.cli.options import folder_option, format_option
from pcheck.engine.workspace import Workspace
from pcheck.psm.cycles import Cycles, step_list


@click.command()
@click.argument("protocol", shell_complete=completion.cycles)
@click.option(
    "--timeout", metavar="SECONDS", type=click.IntRange(min=1), help="The evidence window. Default: 300."
)
@click.option("--evidence", metavar="A,B", help="Require only these steps, and the final ones.")
@format_option()
@folder_option
def declare(protocol: str, timeout: int | None, evidence: str | None, output: str, folder: Path) -> None:
    """Open a cycle, such as TDD_CYCLE, for the next commit."""
    cycles = Cycles(Workspace.around(folder))
    transition(cycles, output, lambda: cycles.declare(protocol, step_list(evidence), timeout), with_hook=True)
