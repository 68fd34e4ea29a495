"""The check types that run a command."""

from dataclasses import dataclass, field

from pcheck.model.check_types import Check, Cost, check_type
from pcheck.model.keys import Glob, Regex, Shell


@dataclass(frozen=True, kw_only=True)
class RunCheck(Check):
    """A check that runs a command from the repository, and so needs trust in the editor."""

    run: Shell = "{test_command}"
    """A shell command, run in the root. `{test_command}` stands for the repository's test command."""
    timeout: float = field(default=300, metadata={"gt": 0})
    """Seconds before the command is stopped and the check is left undecided."""
    watch: tuple[Glob, ...] | None = None
    """Saving one of these files in the editor runs the command. The default is `test_files`."""

    @property
    def command_line(self) -> str:
        return self.run

    def watched(self, test_files: tuple[str, ...]) -> tuple[str, ...]:
        return test_files if self.watch is None else self.watch


@check_type("command", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Command(RunCheck):
    """Passes when a shell command exits and prints as expected."""

    run: Shell = field()
    """A shell command, run in the root. `{project}` and `{test_command}` are filled in."""
    exit_code: int = 0
    """The exit code that passes."""
    stdout: str | None = None
    """What it must print, apart from white space at either end. `""` requires silence."""

    @property
    def expected_from_command(self) -> str:
        return self.stdout or ""


@check_type("tests", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Tests(RunCheck):
    """Passes when the tests ran and passed, and the runner's exit code and report agree."""

    gives_test_results = True

    report: Glob | None = None
    """The reports that the command writes, such as JUnit XML. By default pcheck reads the runner's own."""
    accept_exit_code: bool = False
    """Go by the exit code alone when the output is in no known format."""

    @property
    def expected_from_command(self) -> str:
        return self.report or ""


@check_type("verified", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Verified(RunCheck):
    """Passes unless a test that names a requirement fails. It runs the tests only if their result is not known."""

    differs_by_project = True

    require_all: bool = False
    """Every requirement must be named by a test that passes and is not hollow."""
    watch: tuple[Glob, ...] | None = ()
    """Saving one of these files in the editor evaluates it. By default none does."""


@check_type("properties", cost=Cost.COMMAND, can_be_signed=False, can_be_waived=False)
@dataclass(frozen=True, kw_only=True)
class Properties(RunCheck):
    """Passes when every Hypothesis and fast-check property passes, and no counterexample is open."""

    specs: tuple[Glob, ...] = field(metadata={"min_length": 1})
    """The documents that hold the requirements which the properties name."""
    requirement: Regex = "{requirement_id}"
    """Matches at the start of the line that defines a requirement. The layout's own notation is read too."""
    run: Shell = "{test_command}"
    """How to start pytest, if the repository's test command is not pytest. vitest is found in `node_modules`."""
    seed: int = 0
    """The seed of each round, so that the same files get the same verdict."""
