"""The check types of checks.yaml."""

from dataclasses import dataclass, field
from typing import ClassVar

from pcheck.model.keys import Glob, Keys, Prose, Shell
from pcheck.model.rules import Clause


@dataclass(frozen=True, kw_only=True)
class Check(Keys):
    type: ClassVar[str]

    description: Prose | None = None
    """What passing means, in a few words."""
    fix: Prose | None = None
    """What to do when it fails."""
    optional: bool = False
    """Report a failure as a warning, which closes no gate."""

    @property
    def reads(self) -> tuple[str, ...]:
        """The patterns of the files that the verdict is about."""
        return ()


@dataclass(frozen=True, kw_only=True)
class PathCheck(Check):
    pattern: Glob
    """A path or glob, relative to the root. `{project}` stands for the project's id."""

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.pattern,)


@dataclass(frozen=True, kw_only=True)
class FileExists(PathCheck):
    """Passes when a path matches the pattern."""

    type = "file_exists"


@dataclass(frozen=True, kw_only=True)
class FileNotExists(PathCheck):
    """Passes when no path matches the pattern."""

    type = "file_not_exists"


@dataclass(frozen=True, kw_only=True)
class RunCheck(Check):
    """A check that runs a command from the repository, and so needs trust in the editor."""

    run: Shell = "{test_command}"
    """A shell command, run in the root. `{test_command}` stands for the repository's test command."""
    timeout: float = field(default=300, metadata={"gt": 0})
    """Seconds before the command is stopped and the check is left undecided."""
    watch: tuple[Glob, ...] | None = None
    """Saving one of these files in the editor runs the command. The default is `test_files`."""


@dataclass(frozen=True, kw_only=True)
class Command(RunCheck):
    """Passes when a shell command exits and prints as expected."""

    type = "command"

    run: Shell = field()
    """A shell command, run in the root. `{project}` and `{test_command}` are filled in."""
    exit_code: int = 0
    """The exit code that passes."""
    stdout: str | None = None
    """What it must print, apart from white space at either end. `""` requires silence."""


@dataclass(frozen=True, kw_only=True)
class DocumentCheck(Check):
    one_of = ("file", "files")

    file: Glob | None = None
    """The document to read. Several matches leave the check undecided."""
    files: tuple[Glob, ...] = ()
    """The documents to read. Every pattern must match, and all its matches are read."""

    @property
    def reads(self) -> tuple[str, ...]:
        return (self.file,) if self.file else self.files


@dataclass(frozen=True, kw_only=True)
class Markdown(DocumentCheck):
    """Passes when Markdown documents keep a rule about their structure."""

    type = "markdown"

    rule: tuple[Clause, ...] = field(metadata={"min_length": 1})
    """Clauses that each document must keep. The check passes when none fails."""


@dataclass(frozen=True, kw_only=True)
class LlmCheck(DocumentCheck):
    """A yes-or-no question about documents, answered by a person, a model or an offline rule."""

    type = "llm_check"

    question: Prose
    """The question. Word it so that yes or no answers it."""
    expect: bool = True
    """The answer that passes: true for yes, false for no."""
    offline: tuple[Clause, ...] = ()
    """The rule that decides when no model is asked. It abstains unless a clause passes or fails."""


CHECK_TYPES: dict[str, type[Check]] = {
    kind.type: kind for kind in (FileExists, FileNotExists, Command, Markdown, LlmCheck)
}
