"""`pcheck validate`."""

import sys
from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.protocols import validate_output
from pcheck.cli import console
from pcheck.cli.options import common_options, format_option
from pcheck.formats.wording import series


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@format_option()
@common_options
def validate(file: Path | None, output: str, folder: Path) -> None:
    """Report the problems in FILE, or in each of the repository's protocols."""
    validation = api.validate(folder, file)
    if output == "json":
        console.write_json(validate_output(validation))
    elif validation.problems:
        console.say(*map(str, validation.problems))
    elif validation.paths:
        console.say(f"✓ No problems in {series(validation.paths)}")
    else:
        console.say("There is no checks.yaml here to validate; `pcheck init` writes one.")
    sys.exit(0 if validation.is_valid else 1)
