"""`pcheck lsp`."""

import os
from pathlib import Path

import click

from pcheck.cli import logs
from pcheck.cli.options import common_options


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, help="Some clients always pass this.")
@click.option(
    "--log-file",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Log here, not in your log folder.",
)
@common_options
def lsp(stdio: bool, log_file: Path | None, folder: Path) -> None:
    """Run the language server, on standard input and output."""
    from pcheck.lsp.server import serve

    logs.for_server(log_file)
    os.chdir(folder)
    serve()
