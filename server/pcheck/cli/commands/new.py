"""`pcheck new`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.projects import new_output
from pcheck.cli import console
from pcheck.cli.console import styled
from pcheck.cli.options import common_options, format_option, protocol_option


@click.command()
@click.argument("name")
@protocol_option
@format_option()
@common_options
def new(name: str, protocol: str | None, output: str, folder: Path) -> None:
    """Start a project called NAME, and print the path of its first document."""
    project = api.new_project(folder, name, protocol=protocol)
    if project.note:
        console.say(styled(project.note), error=True)
    if output == "json":
        console.write_json(new_output(project))
    else:
        console.say(project.path)
