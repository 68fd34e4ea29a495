"""`pcheck reset`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.cli.cycle_text import show_cycle
from pcheck.cli.options import common_options, format_option


@click.command()
@click.option("--reason", metavar="TEXT", help="Why. The journal keeps it, and leaving VIOLATION needs one.")
@format_option()
@common_options
def reset(reason: str | None, output: str, folder: Path) -> None:
    """Abandon the cycle and its evidence."""
    show_cycle(api.reset_cycle(folder, reason=reason, trusted=True), output)
