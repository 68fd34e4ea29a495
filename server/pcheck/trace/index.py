"""Requirements, with the tasks and tests that refer to them. `coverage` and PGS both read this."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pcheck.model.cached import cached_property
from pcheck.model.report import Place
from pcheck.model.testids import TestId
from pcheck.trace.claims import Claim
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Reference, Requirement, id_key


@dataclass(frozen=True)
class Task:
    place: Place
    ticked: bool
    references: tuple[Reference, ...]


@dataclass(frozen=True)
class LinkedTest:
    id: TestId
    place: Place
    references: tuple[Reference, ...]


_Referrer = TypeVar("_Referrer", Task, LinkedTest)


@dataclass(frozen=True)
class Trace:
    requirements: RequirementIndex
    references: Sequence[Reference] = ()
    """Every mention of a requirement in `sources`, whether in a task, a test or neither."""
    sources: Sequence[str] = ()
    """The files that were searched for references."""
    tasks: Sequence[Task] = ()
    tests: Sequence[LinkedTest] = ()

    def covering(self, requirements: Iterable[Requirement]) -> list[Reference]:
        """The references that cover any of these requirements."""
        return list(filter(RequirementIndex(requirements).knows, self.references))

    def tasks_of(self, requirement: Requirement) -> list[Task]:
        return self._tasks.get(requirement, [])

    def tests_of(self, requirement: Requirement) -> list[LinkedTest]:
        return self._tests.get(requirement, [])

    @cached_property
    def _tasks(self) -> dict[Requirement, list[Task]]:
        return self._by_requirement(self.tasks)

    @cached_property
    def _tests(self) -> dict[Requirement, list[LinkedTest]]:
        return self._by_requirement(self.tests)

    def _by_requirement(self, referrers: Sequence[_Referrer]) -> dict[Requirement, list[_Referrer]]:
        found: dict[Requirement, list[_Referrer]] = {}
        for referrer in referrers:
            for requirement in unambiguous(self.requirements.covered(referrer.references)):
                found.setdefault(requirement, []).append(referrer)
        return found


def unambiguous(requirements: Sequence[Requirement]) -> list[Requirement]:
    """If a test could mean the 1.1 of either of two features, it covers neither."""
    times = Counter(id_key(each.id) for each in requirements)
    return [each for each in requirements if times[id_key(each.id)] == 1]


def linked_test(
    test: TestId, line: int, claims: Iterable[Claim], requirements: RequirementIndex
) -> LinkedTest:
    place = Place(test.file, line, 1, line, 1)
    references = (each for claim in claims for each in requirements.references_in(claim, place))
    return LinkedTest(test, place, tuple(references))
