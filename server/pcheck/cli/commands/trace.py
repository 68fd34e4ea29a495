"""`pcheck trace`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.traces import trace_output
from pcheck.cli import completion, console
from pcheck.cli.options import common_options, format_option, protocol_option
from pcheck.cli.trace_text import matrix_lines


@click.command()
@click.option(
    "--project", metavar="ID", shell_complete=completion.projects, help="The project. Default: all."
)
@protocol_option
@click.option("--run", is_flag=True, help="Run the tests first. Otherwise only known results are shown.")
@format_option()
@common_options
def trace(project: str | None, protocol: str | None, run: bool, output: str, folder: Path) -> None:
    """Show each requirement with its tasks, its tests and their results."""
    traced = api.trace(
        folder, project=project, protocol=protocol, run=run, trusted=True, control=console.control()
    )
    if output == "json":
        console.write_json(trace_output(traced.matrix))
    else:
        console.write("\n".join(matrix_lines(traced.matrix)))
