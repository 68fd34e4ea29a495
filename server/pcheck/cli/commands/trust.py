"""`pcheck trust`."""

from pathlib import Path

import click

from pcheck.cli import console
from pcheck.cli.options import folder_option
from pcheck.engine.workspace import Workspace
from pcheck.host.trust import set_trust


@click.command()
@click.option("--revoke", is_flag=True, help="Withdraw the trust.")
@folder_option
def trust(revoke: bool, folder: Path) -> None:
    """Let the editor run this folder's commands and model checks.

    Trust covers the commands as they stand now. When one changes, the editor asks again.
    """
    workspace = Workspace.around(folder)
    commands = None if revoke else workspace.commands()
    set_trust(workspace.root, commands)
    if commands is None:
        console.say(f"{workspace.root} is no longer trusted.")
    else:
        console.say(f"{workspace.root} is trusted. The editor may send its documents to your model, and run:")
        console.say(*(f"  {command}" for command in commands))
