"""Writing to a terminal that may lack colour, Unicode or a reader."""

import json
import os
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import click

from pcheck import api
from pcheck.formats.escaping import shell_line
from pcheck.formats.text import one_line
from pcheck.model.errors import ConfigError, PcheckError
from pcheck.model.report import Outcome

USAGE = 2
EXIT_CODES = {Outcome.PASS: 0, Outcome.FAIL: 1, Outcome.UNDECIDED: 3}
COLOURS = {Outcome.PASS: "green", Outcome.FAIL: "red", Outcome.UNDECIDED: "yellow"}
# GitHub Actions obeys a line that starts with `::`, and it and Azure Pipelines obey `##[` or `##vso[` anywhere.
_CI_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=(?:vso)?\[)", re.M)
_ASCII = str.maketrans({"✓": "+", "✗": "x", "→": "->", "…": "...", "·": "-", "—": "-"})


def styled(text: str, colour: str | None = None, *, bold: bool = False, dim: bool = False) -> str:
    """All text reaches the terminal through here or `say`, so that it stays text, on one line."""
    text = one_line(text)
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return text
    return click.style(text, fg=colour, bold=bold or None, dim=dim or None)


def mark(outcome: Outcome) -> str:
    return styled(outcome.mark, COLOURS[outcome])


def write(text: str, *, error: bool = False) -> None:
    """For a person to read. A CI service reads it too, and must find no command to itself in it."""
    write_for_program(_CI_COMMAND.sub(r"\g<0> ", text), error=error)


def write_for_program(text: str, *, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    try:
        "✓".encode(stream.encoding or "ascii")
    except UnicodeEncodeError:
        text = text.translate(_ASCII)
    try:
        click.echo(text, file=stream)
    except BrokenPipeError:
        _discard_output(stream)


def write_document(text: str) -> None:
    """For a page that is saved by redirection. It is UTF-8, whatever the terminal's encoding."""
    try:
        click.echo(_CI_COMMAND.sub(r"\g<0> ", text).encode())
    except BrokenPipeError:
        _discard_output(sys.stdout)


def _discard_output(stream: TextIO) -> None:
    """The reader has seen enough. The verdict still decides the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def say(*lines: str, error: bool = False) -> None:
    write("\n".join(map(one_line, lines)), error=error)


def write_json(data: Mapping[str, object]) -> None:
    text = json.dumps(data, indent=2 if sys.stdout.isatty() else None)
    write_for_program(
        text.replace("##", "#\\u0023")
    )  # The same JSON, with no `##[` for a CI service to obey.


def complain(error: PcheckError | OSError) -> None:
    if isinstance(error, OSError):
        say(f"pcheck: {error.filename or os.curdir}: {error.strerror or error}", error=True)
    elif isinstance(error, ConfigError):
        say(*map(str, error.problems), error=True)
    else:
        say(f"pcheck: {error}", *error.details, error=True)


def command_line(arguments: Sequence[str], root: Path) -> str:
    """A suggested command, made to run from where the user stands."""
    here = Path.cwd().resolve()
    if arguments[0] == "pcheck" and here != root and api.find_root(here) != root:
        arguments = ["pcheck", "-C", str(root), *arguments[1:]]
    return shell_line(arguments)


def control() -> api.Control:
    return api.Control(progress=_progress)


@contextmanager
def _progress(message: str) -> Iterator[None]:
    """On stderr: a spinner on a terminal, else one line."""
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        say(f"{message}…", error=True)
        yield
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    with console.status(Text(one_line(message)), spinner="line" if console.options.ascii_only else "dots"):
        yield
