"""`pcheck trust`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.cli import console
from pcheck.cli.options import common_options


@click.command()
@click.option("--revoke", is_flag=True, help="Withdraw the trust.")
@common_options
def trust(revoke: bool, folder: Path) -> None:
    """Let the editor run this folder's commands and model checks.

    Trust covers the commands as they stand now. When one changes, the editor asks again.
    """
    if revoke:
        console.say(f"{api.revoke_trust(folder).root} is no longer trusted.")
        return
    trusted = api.trust(folder)
    console.say(f"{trusted.root} is trusted. The editor may send its documents to your model, and run:")
    console.say(*(f"  {command}" for command in trusted.commands))
