"""What an editor shows for one root: a report for each open document, and where each finding goes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from pcheck.api.board import is_reached
from pcheck.checks.question import NO_ANSWER
from pcheck.engine.known_passes import KnownPasses
from pcheck.engine.options import Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.model.protocol import PROJECT, Protocol
from pcheck.model.report import Finding, Outcome, Problem, Report, Result
from pcheck.pgs.model import Counterexample
from pcheck.psm.decisions.steps import LOGS
from pcheck.psm.hooks.state import HookStatus
from pcheck.psm.model import CycleStatus
from pcheck.psm.proof.model import CHECK, NEED_A_REASON

UNTRUSTED = "This folder is not trusted, so pcheck runs none of its commands"


class Prominence(Enum):
    ERROR = auto()
    TO_DO = auto()
    """An open task, or a document or a step that is yet to come. It keeps a gate closed, but is no fault."""
    WARNING = auto()
    INFORMATION = auto()
    HINT = auto()


@dataclass(frozen=True)
class FileReport:
    subject: Subject
    report: Report
    is_document: bool
    """The file is one of the project's own, rather than a test or a source file."""

    def is_early_for(self, check: str) -> bool:
        """Whether the check is about finished work, and this work has not reached its gate."""
        is_late_check = self.subject.protocol.checks[check].advises_on_finished_work
        return is_late_check and not is_reached(self.report, check)

    @property
    def next_result(self) -> Result | None:
        """That of the check which the next step is about."""
        return next((each for each in self.report.checks if each.check == self.report.next.check), None)

    def is_work_to_do(self, result: Result) -> bool:
        """A command fails only because a step has not been taken yet, such as the commit."""
        check = self.subject.protocol.checks[result.check]
        return check.runs_command and bool(check.not_yet) and result.outcome is Outcome.FAIL

    def concerns(self, path: str) -> list[str]:
        """The checks that read or watch a file."""
        protocol = self.subject.protocol

        def reaches(check: str) -> tuple[str, ...]:
            definition = protocol.checks[check]
            own = protocol.watched_by(definition)
            near = (pattern for pattern in own if self.is_document or PROJECT not in pattern)
            return tuple(patterns.for_group(pattern, self.subject.project) for pattern in near)

        return [r.check for r in self.report.checks if patterns.matches(reaches(r.check), path)]


@dataclass(frozen=True)
class Note:
    """A finding, as the editor shows it."""

    finding: Finding
    result: Result
    subject: Subject
    prominence: Prominence
    about: Counterexample | None = None
    resolutions: tuple[str, ...] = ()
    is_restated: bool = False
    """Another note marks the placeholder that is its cause."""

    @property
    def has_no_answer(self) -> bool:
        """A call to the model failed."""
        return self.finding.rule == NO_ANSWER

    @property
    def needs_reason(self) -> bool:
        """A proof would set it aside, given a reason."""
        return self.result.check == CHECK and self.finding.rule in NEED_A_REASON


@dataclass
class View:
    workspace: Workspace
    trusted: bool = False
    has_trust_lapsed: bool = False
    """It was trusted, and has since gained a command, as it does with its first test."""
    file_reports: dict[str, FileReport] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    cycle: CycleStatus | None = None
    cycle_protocol: Protocol | None = None
    cycles: dict[str, str | None] = field(default_factory=dict)
    """Those that can be declared, with their descriptions."""
    counterexamples: list[Counterexample] = field(default_factory=list)
    changes: dict[Path, str] | None = None
    """How the worktree differed from HEAD, if there is evidence that an edit would withdraw."""
    known_passes: KnownPasses | None = None
    unstaged: Sequence[str] = ()
    """Where the verified content differs from code that is staged, which the hook would refuse."""
    hook: HookStatus | None = None
    unchecked: list[Problem] = field(default_factory=list)
    """Why each open file that looks like a project's document belongs to none."""
    uncommitted_code: frozenset[str] = frozenset()
    """The open files with changes that a commit would need a proof or a cycle for.

    Once a project has only commands left, the files that are not open are here too.
    """

    @property
    def is_guarded(self) -> bool:
        """The git hook is there, and would judge a commit."""
        return self.hook is not None and not self.hook.problem

    def involving(self, path: str) -> FileReport | None:
        """The file's standing, if the protocol has anything to do with the file itself."""
        file_report = self.file_reports.get(path)
        return (
            file_report if file_report and (file_report.is_document or file_report.concerns(path)) else None
        )

    def could_be_evidence(self, path: str) -> bool:
        """A log, a file that a step's check reads, or code while a step waits for code."""
        status, protocol = self.cycle, self.cycle_protocol
        if not (status and protocol):
            return False
        read = (pattern for check in protocol.checks.values() for pattern in check.reads)
        if patterns.matches((*LOGS, *read), path):
            return True
        awaits_code = any(
            not step.check and name not in status.provided for name, step in protocol.evidence.items()
        )
        is_code = not patterns.matches((*protocol.exempt, *protocol.test_files), path)
        return awaits_code and bool(status.provided) and is_code

    @classmethod
    def empty(cls, root: Path, *errors: str) -> "View":
        return cls(Workspace(root, may_run_git=False), errors=list(errors))


@dataclass(frozen=True)
class ViewRequest:
    root: Path
    paths: Sequence[str]
    """The open files, the most recently used first."""
    buffers: Mapping[Path, str]
    protocol: str | None
    trusted: bool
    """The editor itself trusts the folder."""
    options: Options
    before_typing: View | None = None
    """The last view, if nothing but typing has happened since."""
