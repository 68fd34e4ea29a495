"""`pcheck status`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.cli.cycle_text import show_cycle
from pcheck.cli.options import common_options, format_option


@click.command()
@format_option()
@common_options
def status(output: str, folder: Path) -> None:
    """Show the state of the cycle, and what it still needs."""
    show_cycle(api.cycle_status(folder, trusted=True), output)
