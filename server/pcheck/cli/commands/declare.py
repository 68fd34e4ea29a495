"""`pcheck declare`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.cli import completion
from pcheck.cli.cycle_text import show_cycle
from pcheck.cli.options import common_options, format_option


@click.command()
@click.argument("protocol", shell_complete=completion.cycles)
@click.option(
    "--timeout", metavar="SECONDS", type=click.IntRange(min=1), help="The evidence window. Default: 300."
)
@click.option("--evidence", metavar="A,B", help="Require only these steps, and the final ones.")
@format_option()
@common_options
def declare(protocol: str, timeout: int | None, evidence: str | None, output: str, folder: Path) -> None:
    """Open a cycle, such as TDD_CYCLE, for the next commit."""
    steps = (evidence or "").replace(",", " ").split()
    show_cycle(api.declare(folder, protocol, steps=steps, timeout=timeout, trusted=True), output)
