"""A mutant, and what became of it."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple

from pcheck.formats.wording import count, excerpt

DEFAULT_BUDGET = 300.0
"""In seconds."""
_COMPILER_ERROR = re.compile(r"\bSyntaxError\b|\bTS\d{4,5}\b|\bTransform failed\b")


class Span(NamedTuple):
    """Offsets in the bytes of a file."""

    start: int
    end: int


class Rank(IntEnum):
    """Of the faults that fit a line, the first here says most about its tests."""

    BOUNDARY = 1
    LOGIC = 2
    ARITHMETIC = 3
    CONDITION = 4
    SKIPPED_STEP = 5
    CONSTANT = 6
    EFFECT = 7


@dataclass(frozen=True)
class Edit:
    """A fault that could be planted."""

    rank: Rank
    span: Span
    replacement: str
    expression: Span
    """A test reaches the fault when it evaluates this."""
    starts_statement: bool = False
    """In JavaScript, a bracket put before such an expression could continue the line above."""


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    edit: Edit
    original: str
    """The line as it is written."""
    mutated: str

    @property
    def key(self) -> str:
        return f"{self.path}:{self.edit.span.start}:{self.edit.span.end}:{self.edit.replacement}"

    @property
    def description(self) -> str:
        return f"`{excerpt(self.original, 160)}` becomes `{excerpt(self.mutated, 160)}`"


class Fate(StrEnum):
    KILLED = "killed"
    SURVIVED = "survived"
    TIMED_OUT = "timed_out"
    CRASHED = "crashed"
    """The tests did not load, or their process ended without a verdict."""
    NOT_COMPILED = "not_compiled"
    NOT_TRIED = "not_tried"
    """The budget ended first."""
    UNREACHED = "unreached"
    """No passing test runs it."""

    @classmethod
    def of_broken_run(cls, output: str) -> "Fate":
        return cls.NOT_COMPILED if _COMPILER_ERROR.search(output) else cls.CRASHED


_WORDS = {
    Fate.KILLED: "killed",
    Fate.SURVIVED: "survived",
    Fate.TIMED_OUT: "timed out",
    Fate.CRASHED: "crashed",
    Fate.NOT_COMPILED: "did not compile",
    Fate.NOT_TRIED: "not tried within the budget",
    Fate.UNREACHED: "not reached by a passing test",
}


@dataclass(frozen=True)
class Verdict:
    fate: Fate
    tests: tuple[str, ...] = ()
    """Those that reach the mutant. There are none if that could be any of them."""
    killers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Tally:
    """How many mutants met each fate."""

    killed: int = 0
    survived: int = 0
    timed_out: int = 0
    crashed: int = 0
    not_compiled: int = 0
    not_tried: int = 0
    unreached: int = 0
    problem: str | None = None
    """Why no mutant could be tried."""

    @classmethod
    def of(cls, verdicts: Iterable[Verdict], problem: str | None = None) -> "Tally":
        return cls(**Counter(verdict.fate.value for verdict in verdicts), problem=problem)

    @property
    def summary(self) -> str:
        if self.problem:
            return f"No mutant was tried: {self.problem}"
        numbers = {words: getattr(self, fate.value) for fate, words in _WORDS.items()}
        if not any(numbers.values()):
            return "No mutant was tried: there is no fitting line of Python, JavaScript or TypeScript"
        fates = ", ".join(f"{number} {words}" for words, number in numbers.items() if number)
        return f"{count(sum(numbers.values()), 'mutant')}: {fates}"
