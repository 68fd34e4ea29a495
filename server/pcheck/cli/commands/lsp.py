"""`pcheck lsp`."""

import os
from pathlib import Path

import click

from pcheck.cli.options import folder_option


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, help="Some clients always pass this.")
@folder_option
def lsp(stdio: bool, folder: Path) -> None:
    """Run the language server, on standard input and output."""
    from pcheck.lsp.server import serve

    os.chdir(folder)
    serve()
