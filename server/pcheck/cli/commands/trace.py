"""`pcheck trace`."""

import json
from pathlib import Path

import click
from click.core import ParameterSource

from pcheck import api
from pcheck.api.payloads.traces import trace_output
from pcheck.cli import completion, console
from pcheck.cli.options import common_options, format_option, protocol_option
from pcheck.cli.trace_text import matrix_lines

_FORMATS_BY_SUFFIX = {".html": "html", ".htm": "html", ".md": "markdown", ".json": "json"}


@click.command()
@click.option(
    "--project", metavar="ID", shell_complete=completion.projects, help="The project. Default: all."
)
@protocol_option
@click.option("--run", is_flag=True, help="Run the tests first. Otherwise only known results are shown.")
@format_option("markdown", "html")
@click.option(
    "--output",
    "file",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="Write to FILE. Without --format, a name that ends in .html, .md or .json chooses it.",
)
@common_options
def trace(
    project: str | None, protocol: str | None, run: bool, output: str, file: Path | None, folder: Path
) -> None:
    """Show each requirement with its tasks, its tests and their results."""
    if file == Path("-"):
        file = None
    if file:
        _check_destination(folder / file)
        if click.get_current_context().get_parameter_source("output") is ParameterSource.DEFAULT:
            output = _FORMATS_BY_SUFFIX.get(file.suffix.lower(), output)
    traced = api.trace(
        folder, project=project, protocol=protocol, run=run, trusted=True, control=console.control()
    )
    if file:
        (folder / file).write_bytes(f"{_document(traced, output)}\n".encode("utf-8", "replace"))
        console.say(f"Wrote {folder / file}", error=True)
    elif output == "json":
        console.write_json(trace_output(traced.matrix))
    elif output == "text":
        console.write("\n".join(matrix_lines(traced.matrix)))
    else:
        console.write_document(_document(traced, output))


def _check_destination(path: Path) -> None:
    """Before the tests run, which may take long."""
    if path.is_dir():
        raise click.BadParameter(f"{path} is a folder; name a file in it.", param_hint="--output")
    if not path.parent.is_dir():
        raise click.BadParameter(f"there is no folder {path.parent}; make it first.", param_hint="--output")


def _document(traced: api.Trace, output: str) -> str:
    if output == "html":
        return api.matrix_html(traced.matrix, traced.root.name)
    if output == "markdown":
        return api.matrix_markdown(traced.matrix, traced.root.name)
    if output == "json":
        return json.dumps(trace_output(traced.matrix), indent=2)
    return click.unstyle("\n".join(matrix_lines(traced.matrix)))
