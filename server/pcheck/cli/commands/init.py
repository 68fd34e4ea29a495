"""`pcheck init`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.cli import completion, console
from pcheck.cli.options import common_options


@click.command()
@click.argument("protocol", required=False, shell_complete=completion.protocols)
@common_options
def init(protocol: str | None, folder: Path) -> None:
    """Write a .pcheck/checks.yaml that extends PROTOCOL, or the one that fits the repository."""
    started = api.init(folder, protocol)
    name = started.extends.name
    console.say(f"Wrote {started.path}, which extends {name}.")
    if started.extends.evidence:
        console.say(f"Open a cycle with `pcheck declare {name}`, and follow it with `pcheck status`.")
    elif started.first_document:
        console.say(f"A project starts with {started.first_document}. Run `pcheck` to see where each stands.")
