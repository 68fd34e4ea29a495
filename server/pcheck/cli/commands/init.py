"""`pcheck init`."""

import json
import os
import re
from pathlib import Path

import click

from pcheck.cli import completion, console
from pcheck.cli.options import folder_option
from pcheck.config.sources import GENERIC, MAIN
from pcheck.engine.guidance import first_document
from pcheck.engine.workspace import Workspace
from pcheck.host.writing import write_atomically
from pcheck.model.errors import PcheckError

_TEXT = """\
# This repository's protocol. `pcheck --list` shows what it inherits; keys here override that.
extends: {name}

# The tests are detected (pytest, npm, cargo, go). To run something else:
# test_command: make test

# To teach pcheck your own headings:
# headings:
#   criteria: [Ready When]
"""


@click.command()
@click.argument("protocol", required=False, shell_complete=completion.protocols)
@folder_option
def init(protocol: str | None, folder: Path) -> None:
    """Write a .pcheck/checks.yaml that extends PROTOCOL, or the one that fits the repository."""
    workspace = Workspace.around(folder)
    path = workspace.root / MAIN
    if os.path.lexists(path):
        raise PcheckError(f"{path} already exists and was left as it is")
    if not workspace.files.is_inside(MAIN):
        raise PcheckError(f"{path.parent} is a link to somewhere outside the root")
    catalog = workspace.catalog
    parent = (
        catalog.named(protocol)
        if protocol
        else next(iter(catalog.applicable), None) or catalog.named(GENERIC)
    )
    name = parent.name if re.fullmatch(r"\w[\w-]*", parent.name) else json.dumps(parent.name)
    write_atomically(path, _TEXT.format(name=name).encode())
    console.say(f"Wrote {MAIN}, which extends {parent.name}.")
    if parent.evidence:
        console.say(f"Open a cycle with `pcheck declare {parent.name}`, and follow it with `pcheck status`.")
    elif parent.documents:
        console.say(f"A project starts with {first_document(parent)}. Run `pcheck` to see where each stands.")
