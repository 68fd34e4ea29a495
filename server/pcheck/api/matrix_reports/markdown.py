"""The matrix as Markdown, for a pull request, a job's summary or an editor's preview."""

from collections.abc import Iterable, Iterator, Sequence

from pcheck.api.matrix_reports import contents
from pcheck.api.matrix_reports.contents import Progress
from pcheck.formats.escaping import escaped_for_posting as escaped
from pcheck.formats.text import printable
from pcheck.formats.word_changes import word_changes
from pcheck.formats.wording import excerpt
from pcheck.model.report import Place
from pcheck.model.tracing import Matrix, RequirementState, TracedProject, TracedRequirement

_CHANGE_MARKUP = {"kept": "{}", "removed": "<del>{}</del>", "added": "<ins>{}</ins>"}


def matrix_markdown(matrix: Matrix, name: str = "") -> str:
    """GitHub's dialect, with a table for each project. `name` is the repository's, for the title."""
    projects = contents.shown_projects(matrix)
    overall = Progress.of(projects)
    blocks = [f"# Requirements of {escaped(name)}" if name else "# Requirements", f"**{overall.headline}.**"]
    blocks += map(_note, contents.notes_of(matrix))
    if projects:
        blocks.append(_overview(projects))
        for project in projects:
            blocks += _project(project)
        legend = [*contents.MEANINGS.items(), *contents.MARKS.items()]
        blocks += ["## Legend", "\n".join(f"- **{word}**: {meaning}" for word, meaning in legend)]
    # A file's name need not be valid Unicode, but the document must be.
    return "\n\n".join(blocks).encode("utf-8", "replace").decode("utf-8")


def _note(note: str) -> str:
    pieces = contents.note_pieces(printable(note))
    return "> Note: " + "".join(f"`{piece}`" if is_code else escaped(piece) for piece, is_code in pieces)


def _overview(projects: Sequence[TracedProject]) -> str:
    def numbers(progress: Progress) -> list[str]:
        return [f"{number:,}" if number else "" for number in (*progress.counts.values(), progress.suspect)]

    rows = [
        [escaped(contents.project_name(one)), one.stage, *numbers(Progress.of([one]))] for one in projects
    ]
    if len(projects) > 1:
        rows.append(["**All**", "", *numbers(Progress.of(projects))])
    return _table(["Project", "Stage", *map(str.capitalize, contents.MEANINGS), "Suspect"], rows)


def _project(project: TracedProject) -> Iterator[str]:
    yield "## " + escaped(" · ".join(filter(None, (contents.project_name(project), project.title))))
    rows = ([_state(each), _words(each), _tasks(each), _tests(each)] for each in project.requirements)
    yield _table(["State", "Requirement", "Tasks", "Tests"], rows)


def _state(requirement: TracedRequirement) -> str:
    state = "**failing**" if requirement.state is RequirementState.FAILING else requirement.state.value
    return f"{state}, **suspect**" if requirement.suspect else state


def _words(requirement: TracedRequirement) -> str:
    lines = [escaped(line.strip()) for line in requirement.statement.split("\n") if line.strip()]
    if own_id := contents.own_id(requirement):
        lines.insert(0, f"<b>{escaped(own_id)}</b>")
    lines.append(_place(requirement.place))
    if requirement.earlier_text is not None:
        changes = word_changes(requirement.earlier_text, requirement.text)
        marked = " ".join(_CHANGE_MARKUP[kind].format(escaped(words)) for kind, words in changes)
        lines.append(f"**Reworded:** {marked}")
    return "<br>".join(lines)


def _tasks(requirement: TracedRequirement) -> str:
    lines = []
    for task in requirement.tasks:
        status = _status("done" if task.done else "open", is_suspect=task.suspect)
        if task.place == requirement.place:
            lines.append(f"{status} its own checkbox")
        else:
            title = excerpt(task.text.partition("\n")[0], 120)
            lines.append(f"{status} {escaped(title)} {_place(task.place)}")
    return "<br>".join(lines)


def _tests(requirement: TracedRequirement) -> str:
    lines = []
    for test in contents.failures_first(requirement.tests):
        status = _status(contents.result_of(test), is_suspect=test.suspect)
        lines.append(f"{status} {escaped(test.id.name)} {_place(test.place)}")
    return "<br>".join(lines)


def _status(word: str, *, is_suspect: bool) -> str:
    return f"**{word}, suspect:**" if is_suspect else f"**{word}:**"


def _place(place: Place) -> str:
    return f"({escaped(contents.where(place))})"


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))
