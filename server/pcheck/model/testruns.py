"""What a test runner reported."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from pcheck.model.cached import cached_property
from pcheck.model.testids import TestId


class RunOutcome(StrEnum):
    GREEN = "green"
    RED = "red"
    ERROR = "error"
    """Something did not build or load."""
    EMPTY = "empty"
    """No test ran, or all were skipped."""
    INCOMPLETE = "incomplete"


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    SKIPPED = "skipped"
    UNLOADED = "unloaded"
    """A file of tests that could not be loaded, or a test in one."""


@dataclass(frozen=True)
class Case:
    """The result of one test."""

    name: str
    status: Status
    file: str = ""
    detail: str = ""
    suite: str = ""
    """The class name that a JUnit report gave. It helps to find the test's source, and is no part of its id."""

    @cached_property
    def id(self) -> TestId:
        return TestId.of(self.file, self.name)


@dataclass(frozen=True)
class Run:
    outcome: RunOutcome
    passed: int | None = None
    failed: int | None = None
    skipped: int | None = None
    cases: tuple[Case, ...] = ()
    note: str = ""
    """Why it is an error or incomplete, where that is known."""

    @classmethod
    def counted(
        cls, passed: int, failed: int, skipped: int, cases: Iterable[Case], *, broken: bool = False
    ) -> "Run":
        cases = tuple(cases)
        if broken or any(case.status is Status.UNLOADED for case in cases):
            # What did not load is uncounted.
            return cls(RunOutcome.ERROR, passed, failed or None, skipped or None, cases)
        if failed:
            return cls(RunOutcome.RED, passed, failed, skipped, cases)
        outcome = RunOutcome.GREEN if passed else RunOutcome.EMPTY
        return cls(outcome, passed, failed, skipped, cases)

    @classmethod
    def of(cls, cases: Iterable[Case], *, broken: bool = False) -> "Run":
        cases = tuple(cases)
        n = Counter(case.status for case in cases)
        return cls.counted(n[Status.PASSED], n[Status.FAILED], n[Status.SKIPPED], cases, broken=broken)

    @property
    def passed_ids(self) -> tuple[TestId, ...]:
        return tuple(case.id for case in self.cases if case.status is Status.PASSED)

    @property
    def summary(self) -> str:
        counts = (f"{n} {word}" for word in ("passed", "failed", "skipped") if (n := getattr(self, word)))
        words = {
            "error": "some tests did not load or run" if self.passed else "the tests did not load or run",
            "empty": "no test ran",
            "incomplete": "the run was cut short",
        }
        return (
            ", ".join(filter(None, (self.note or words.get(self.outcome), *counts)))
            or f"the run is {self.outcome}"
        )
