"""What a measurement finds, and what each way of measuring must offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from pcheck.testing.code.functions import Function
from pcheck.testing.commands import SuiteCommand

INJECTED = Path(__file__).with_name("injected")


@dataclass(frozen=True)
class FileLines:
    missed: frozenset[int]
    """The first line of each statement that never ran."""
    unrun_functions: tuple[Function, ...]
    tests: Mapping[int, Sequence[str]] = field(default_factory=dict)
    """The tests that ran each line, as `FILE::NAME`, or their files alone if they are many.

    A line is left out where that is not known, as when it also ran outside any test.
    """


class Meter(Protocol):
    def adapt(self, command: SuiteCommand) -> SuiteCommand: ...

    def results(self) -> dict[str, FileLines]:
        """Only the files that were really measured."""


def without_unrun_functions(results: dict[str, FileLines]) -> dict[str, FileLines]:
    """What is still known when the tests also ran code where it could not be watched."""
    return {path: lines for path, lines in results.items() if not lines.unrun_functions}
