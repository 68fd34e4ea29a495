"""The matrix, for a person at a terminal."""

from collections.abc import Iterator

from pcheck.cli.console import styled
from pcheck.formats.word_changes import changed_words
from pcheck.formats.wording import count, excerpt
from pcheck.model.report import Place, Stage
from pcheck.model.tracing import LastResult, Matrix, RequirementState, TracedProject, TracedRequirement

_COLOURS = {
    RequirementState.FAILING: "red",
    RequirementState.VERIFIED: "green",
    RequirementState.CLAIMED: "yellow",
}
_MOST_ROWS = 60
_MOST_TESTS = 5
_WIDEST_ID = 12


def matrix_lines(matrix: Matrix) -> Iterator[str]:
    """A large matrix gives each project a line, and spells out only what needs attention."""
    projects = [project for project in matrix.projects if project.requirements]
    is_small = len(projects) == 1 or sum(len(project.requirements) for project in projects) <= _MOST_ROWS
    shown = [
        project for project in projects if is_small or project.stage is Stage.ACTIVE or _has_links(project)
    ]
    for project in shown:
        yield _heading(project)
        width = min(max(len(each.id) for each in project.requirements), _WIDEST_ID)
        for requirement in project.requirements:
            if (
                is_small
                or requirement.state is RequirementState.FAILING
                or (requirement.suspect and project.stage is Stage.ACTIVE)
            ):
                yield from _requirement_lines(requirement, width)
        if is_small:
            yield ""
    if not projects:
        yield "No requirement was found."
    if len(shown) < len(projects):
        yield f"No test names a requirement of {count(len(projects) - len(shown), 'finished or dormant project')}."
    if not is_small:
        yield "\nFor the requirements of one: pcheck trace --project ID"
    yield from (styled(note, "yellow") for note in matrix.notes)


def _has_links(project: TracedProject) -> bool:
    return any(requirement.tests for requirement in project.requirements)


def _heading(project: TracedProject) -> str:
    counts = [f"{project.counts[state]} {state}" for state in RequirementState if project.counts[state]]
    if suspect := sum(each.suspect for each in project.requirements):
        counts.append(f"{suspect} suspect")
    name = " · ".join(filter(None, (project.project or project.protocol, excerpt(project.title, 40))))
    return f"{styled(name, bold=True)}  {styled(', '.join(counts), dim=True)}"


def _requirement_lines(requirement: TracedRequirement, width: int) -> Iterator[str]:
    state = styled(f"{requirement.state:<9}", _COLOURS.get(requirement.state))
    words = "" if len(requirement.id) > _WIDEST_ID else excerpt(requirement.statement, 80)
    yield f"  {state}  {styled(f'{excerpt(requirement.id, 90):<{width}}', bold=True)}  {styled(words)}".rstrip()
    if requirement.earlier_text is not None:
        yield f"    {styled('suspect:', 'yellow')} {styled(changed_words(requirement.earlier_text, requirement.text))}"
    for task in requirement.tasks:
        if task.place != requirement.place:
            yield _link_line(
                f"task {'done' if task.done else 'open'}", task.place, "", is_suspect=task.suspect
            )
    tests = sorted(requirement.tests, key=lambda test: test.result is not LastResult.FAIL)
    for test in tests[:_MOST_TESTS]:
        result = "hollow" if test.hollow and test.result is not LastResult.FAIL else test.result or "not run"
        yield _link_line(f"test {result}", test.place, test.id.name, is_suspect=test.suspect)
    if len(tests) > _MOST_TESTS:
        yield styled(f"    and {count(len(tests) - _MOST_TESTS, 'more test')}", dim=True)


def _link_line(what: str, place: Place, name: str, *, is_suspect: bool) -> str:
    line = styled(f"    {what:<12} {place.path}:{place.line}  {excerpt(name)}".rstrip(), dim=True)
    return f"{line}  {styled('suspect', 'yellow')}" if is_suspect else line
