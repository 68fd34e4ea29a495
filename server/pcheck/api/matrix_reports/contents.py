"""What the web page and the Markdown both say, before either marks it up."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from pcheck.formats.wording import count
from pcheck.model.report import Place, Stage
from pcheck.model.tracing import (
    LastResult,
    Matrix,
    RequirementState,
    TracedProject,
    TracedRequirement,
    TracedTest,
)

MEANINGS = {
    RequirementState.VERIFIED: "A test that names it passes on this content.",
    RequirementState.FAILING: "A test that names it fails on this content.",
    RequirementState.TESTED: "A test names it, but was skipped or has not run on this content.",
    RequirementState.CLAIMED: "Its tasks are all ticked, but no test checks it.",
    RequirementState.PLANNED: "It has an open task.",
    RequirementState.UNPLANNED: "No task refers to it, and no test checks it.",
}
"""In the order in which the reports show the states."""
MARKS = {
    "suspect": "Its words changed after a task was ticked or a test was last edited.",
    "hollow": "The test is empty or asserts only constants, so it verifies nothing.",
}
_QUOTED_COMMAND = re.compile(r"(?<!\S)`([^`\n]+)`(?=[\s.,]|$)")


@dataclass(frozen=True)
class Progress:
    total: int
    counts: dict[RequirementState, int]
    """Every state, in the order of `MEANINGS`."""
    suspect: int

    @classmethod
    def of(cls, projects: Sequence[TracedProject]) -> "Progress":
        requirements = [each for project in projects for each in project.requirements]
        counts = Counter(each.state for each in requirements)
        suspect = sum(each.suspect for each in requirements)
        return cls(len(requirements), {state: counts[state] for state in MEANINGS}, suspect)

    @property
    def verified(self) -> int:
        return self.counts[RequirementState.VERIFIED]

    @property
    def headline(self) -> str:
        if not self.total:
            return "No requirement was found"
        return f"{self.verified:,} of {count(self.total, 'requirement')} verified"

    @property
    def breakdown(self) -> str:
        return ", ".join(f"{number:,} {state}" for state, number in self.counts.items() if number)


def shown_projects(matrix: Matrix) -> list[TracedProject]:
    """Those that have requirements: the active ones, then the finished, then the dormant."""
    projects = [project for project in matrix.projects if project.requirements]
    return sorted(projects, key=lambda project: list(Stage).index(project.stage))


def notes_of(matrix: Matrix) -> list[str]:
    empty = sum(not project.requirements for project in matrix.projects)
    if 0 < empty < len(matrix.projects):
        return [*matrix.notes, f"Not shown: {count(empty, 'project')} in which no requirement was found."]
    return list(matrix.notes)


def note_pieces(note: str) -> list[tuple[str, bool]]:
    """Each piece of a note, and whether it is something to type."""
    return [(piece, index % 2 == 1) for index, piece in enumerate(_QUOTED_COMMAND.split(note))]


def project_name(project: TracedProject) -> str:
    return project.project or project.protocol


def own_id(requirement: TracedRequirement) -> str:
    """Empty for a list item that has no id, and so is known by its words."""
    return "" if requirement.id.split() == requirement.statement.split() else requirement.id


def result_of(test: TracedTest) -> str:
    """A hollow test can fail its requirement, but its pass means nothing."""
    if test.hollow and test.result is not LastResult.FAIL:
        return "hollow"
    return test.result or "not run"


def failures_first(tests: Sequence[TracedTest]) -> list[TracedTest]:
    return sorted(tests, key=lambda test: test.result is not LastResult.FAIL)


def where(place: Place) -> str:
    return f"{place.path}:{place.line}"
