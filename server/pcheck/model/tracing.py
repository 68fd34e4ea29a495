"""The keys of checks.yaml that say where a project's requirements are, and the matrix that is made from them."""

import re
import string
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from pcheck.model.keys import Glob, Heading, Keys, Regex
from pcheck.model.report import Place, Stage
from pcheck.model.testids import TestId


@dataclass(frozen=True, kw_only=True)
class Traced(Keys):
    """Requirements that are traced to tasks and tests. The keys that `coverage` has too mean the same here."""

    files: tuple[Glob, ...] = field(metadata={"min_length": 1})
    """The documents that define them. None need exist."""
    requirement: Regex = "{requirement_id}"
    """Matches at the start of the line that defines a requirement. Its first group, or all of it, is the id."""
    reference: Regex | None = None
    """Matches a reference in a task; its first group holds the id, or the numbers. The default is `requirement`."""
    numbered: bool = False
    """The numbered items under each match are the requirements: `1.2` is the second under `1`."""
    named: bool = False
    """The ids are names, and a name refers to its requirement wherever it is mentioned."""
    catch_all: Regex | None = None
    """A range of ids on a line that this matches refers to nothing."""
    prefix: str = ""
    """What stands before a bare id in the matrix and in tests, such as `US` for user story 1."""
    scenario: Regex | None = None
    """Matches a line in a requirement, and its first group is a name. A test of that name is about the requirement."""
    not_in: tuple[Heading, ...] = ()
    """What is defined in these sections is left out."""
    otherwise_items_in: tuple[Heading, ...] = ()
    """In a document with no ids, the list items of these sections are the requirements."""


class RequirementState(StrEnum):
    """A requirement has the first of these that applies."""

    FAILING = "failing"
    """A test that names it fails on this content."""
    VERIFIED = "verified"
    """A test that names it, and is not hollow, passes on this content."""
    TESTED = "tested"
    """Such a test exists, but has no result for this content, or was skipped."""
    CLAIMED = "claimed"
    """Its tasks are all ticked."""
    PLANNED = "planned"
    """It has an open task."""
    UNPLANNED = "unplanned"
    """Nothing refers to it."""


class LastResult(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class TracedTask:
    place: Place
    text: str
    done: bool
    suspect: bool = False


@dataclass(frozen=True)
class TracedTest:
    id: TestId
    place: Place
    hollow: bool
    """It is empty, or asserts nothing but constants."""
    result: LastResult | None = None
    suspect: bool = False
    first_line: int = 1
    """Where its decorators start."""
    last_line: int = 1


@dataclass(frozen=True)
class TracedRequirement:
    id: str
    place: Place
    text: str
    tasks: tuple[TracedTask, ...] = ()
    tests: tuple[TracedTest, ...] = ()
    earlier_text: str | None = None
    """Its words when a suspect task was ticked, or a suspect test last edited."""

    @property
    def links(self) -> tuple[TracedTask | TracedTest, ...]:
        return *self.tasks, *self.tests

    @property
    def statement(self) -> str:
        """Its words, without the id or the heading that they start with."""
        first, _, rest = self.text.partition("\n")
        label = self.id if first.startswith(self.id) else self.id.lstrip(string.ascii_letters)
        if not re.match(rf"{re.escape(label)}(?!\w)", first):
            return self.text
        return f"{first.removeprefix(label).lstrip(' :：.-–—')}\n{rest}".strip() or self.text

    @property
    def suspect(self) -> bool:
        return self.earlier_text is not None

    @property
    def state(self) -> RequirementState:
        if any(test.result is LastResult.FAIL for test in self.tests):
            return RequirementState.FAILING
        if real := [test for test in self.tests if not test.hollow]:
            has_passed = any(test.result is LastResult.PASS for test in real)
            return RequirementState.VERIFIED if has_passed else RequirementState.TESTED
        if not self.tasks:
            return RequirementState.UNPLANNED
        return RequirementState.CLAIMED if all(task.done for task in self.tasks) else RequirementState.PLANNED


@dataclass(frozen=True)
class TracedProject:
    protocol: str
    project: str | None
    requirements: tuple[TracedRequirement, ...]
    title: str = ""
    stage: Stage = Stage.ACTIVE

    @property
    def counts(self) -> Counter[RequirementState]:
        return Counter(requirement.state for requirement in self.requirements)


@dataclass(frozen=True)
class Matrix:
    projects: tuple[TracedProject, ...]
    notes: tuple[str, ...] = ()
    """What could not be known, and how the matrix could say more."""
