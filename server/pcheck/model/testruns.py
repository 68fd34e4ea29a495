"""What a test runner reported."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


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
    name: str
    status: Status
    file: str = ""
    detail: str = ""

    @property
    def id(self) -> str:
        return "::".join(filter(None, (self.file, self.name)))

    @property
    def leaf(self) -> str:
        """The test's own name, without its class, suite or parameters."""
        is_function = re.fullmatch(r"(?:[\w./]+::)*(\w+)(?:\[.*\]|/\S*)?", self.name, re.S)
        return is_function[1] if is_function else self.name.rpartition(" > ")[2]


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
        outcome = RunOutcome.RED if failed else RunOutcome.GREEN if passed else RunOutcome.EMPTY
        return cls(outcome, passed, failed, skipped, cases)

    @classmethod
    def of(cls, cases: Iterable[Case], *, broken: bool = False) -> "Run":
        cases = tuple(cases)
        n = Counter(case.status for case in cases)
        return cls.counted(n[Status.PASSED], n[Status.FAILED], n[Status.SKIPPED], cases, broken=broken)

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
