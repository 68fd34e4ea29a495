"""The matrix as one web page, which holds its own style and script and may fetch nothing."""

import base64
import hashlib
from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from pcheck.api.matrix_reports import contents
from pcheck.api.matrix_reports.contents import Progress
from pcheck.formats.text import printable
from pcheck.formats.word_changes import word_changes
from pcheck.formats.wording import count, excerpt
from pcheck.model.tracing import Matrix, RequirementState, TracedRequirement

if TYPE_CHECKING:
    from jinja2 import Template

# With more requirements than this, the projects start closed, so that the first screen is an overview of them.
_MOST_OPEN_ROWS = 60
_MOST_TASK_LINES = 3
_THINNEST_SEGMENT = 0.01


def matrix_html(matrix: Matrix, name: str = "") -> str:
    """A page that works offline. `name` is the repository's, for the title."""
    projects = contents.shown_projects(matrix)
    overall = Progress.of(projects)
    style, script = _asset("page.css"), _asset("page.js")
    page = _template().render(
        name=name,
        projects=projects,
        overall=overall,
        notes=contents.notes_of(matrix),
        starts_open=len(projects) == 1 or overall.total <= _MOST_OPEN_ROWS,
        style=style,
        style_hash=_policy_hash(style),
        script=script,
        script_hash=_policy_hash(script),
    )
    # A file's name need not be valid Unicode, but the page must be.
    return page.encode("utf-8", "replace").decode("utf-8")


@cache
def _template() -> "Template":
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_unindented),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        finalize=_without_controls,
    )
    environment.globals.update(
        contents=contents,
        count=count,
        excerpt=excerpt,
        word_changes=word_changes,
        first_lines=_first_lines,
        segments=_segments,
        test_results=_test_results,
    )
    return environment.get_template("page.html")


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _unindented(name: str) -> str:
    """A template's indentation would be repeated for each of thousands of rows."""
    return "\n".join(line.lstrip() for line in _asset(name).split("\n"))


def _policy_hash(text: str) -> str:
    """The Content-Security-Policy names our style and script by these, so the browser obeys no other."""
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _without_controls(value: object) -> object:
    """A character that turns the direction of writing could make a requirement read as something else."""
    is_markup = hasattr(value, "__html__")
    return printable(value) if isinstance(value, str) and not is_markup else value


def _segments(progress: Progress) -> Iterator[tuple[RequirementState, str, str]]:
    """The start and width of each state in a bar. One failure among thousands is still wide enough to see."""
    least = progress.total * _THINNEST_SEGMENT
    widths = {state: max(number, least) for state, number in progress.counts.items() if number}
    whole, start = sum(widths.values()), 0.0
    for state, width in widths.items():
        yield state, f"{start / whole:.2%}", f"{width / whole:.2%}"
        start += width


def _first_lines(text: str) -> str:
    """A task is repeated under each of its requirements, so only the start of its details is shown."""
    lines = [line for line in text.split("\n") if line.strip()]
    shown = "\n".join(excerpt(line, 160) for line in lines[:_MOST_TASK_LINES])
    return f"{shown} …" if len(lines) > _MOST_TASK_LINES else shown


def _test_results(requirement: TracedRequirement) -> str:
    """Such as "1 fail, 2 pass"."""
    results = Counter(map(contents.result_of, contents.failures_first(requirement.tests)))
    return ", ".join(f"{number:,} {result}" for result, number in results.items())
