"""What a measurement finds, and what each way of measuring must offer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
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
    test_files: Mapping[int, Sequence[str]] | None = None
    """For the first line of each statement that ran, the files of the tests that ran it, where that is known.

    An empty name means that it ran outside any test.
    """


class Meter(Protocol):
    def adapt(self, command: SuiteCommand) -> SuiteCommand: ...

    def results(self) -> dict[str, FileLines]:
        """Only the files that were really measured."""


def without_unrun_functions(results: dict[str, FileLines]) -> dict[str, FileLines]:
    """What is still known when the tests also ran code where it could not be watched."""
    return {path: lines for path, lines in results.items() if not lines.unrun_functions}
