"""`pcheck validate`."""

import sys
from pathlib import Path

import click

from pcheck.api.payloads import problem_json
from pcheck.cli import console
from pcheck.cli.options import folder_option, format_option
from pcheck.config.loader import ConfigError
from pcheck.config.sources import Source, source_of
from pcheck.engine.workspace import Workspace
from pcheck.formats.text import decode
from pcheck.formats.wording import series
from pcheck.host.files import read_bytes
from pcheck.model.errors import PcheckError


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@format_option()
@folder_option
def validate(file: Path | None, output: str, folder: Path) -> None:
    """Report the problems in FILE, or in each of the repository's protocols."""
    if file and not (folder / file).is_file():
        raise PcheckError(f"{file} is not a file")
    workspace = Workspace.around((folder / file).parent if file else folder)
    sources: list[Source] = []
    try:
        sources = [_source(workspace, folder, file)] if file else workspace.catalog.own
        problems = list(dict.fromkeys(p for source in sources for p in workspace.catalog.problems(source)))
    except ConfigError as error:
        problems = error.problems
    if output == "json":
        console.write_json({"findings": [problem_json(problem) for problem in problems]})
    elif problems:
        console.say(*map(str, problems))
    elif sources:
        console.say(f"✓ No problems in {series(source.path for source in sources)}")
    else:
        console.say("There is no checks.yaml here to validate; `pcheck init` writes one.")
    sys.exit(1 if any(not problem.warning for problem in problems) else 0)


def _source(workspace: Workspace, folder: Path, file: Path) -> Source:
    path = (folder / file).resolve()
    if relative := workspace.files.relative(path):
        return workspace.catalog.read(relative)
    return source_of(file.as_posix(), decode(read_bytes(path, str(file)), str(file)))
