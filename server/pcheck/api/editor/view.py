"""What an editor shows for one root: a report for each open document, and where each finding goes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from pcheck.api.board import is_reached
from pcheck.api.workspaces import has_evidence_from_here
from pcheck.checks.context import Context
from pcheck.config.loader import ConfigError
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.workspace import NoProtocolError, Workspace
from pcheck.formats import patterns
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import PROJECT, Protocol
from pcheck.model.report import Finding, Judge, Outcome, Problem, Report, Result, Severity
from pcheck.pgs.findings import findings_of, offered
from pcheck.pgs.model import Counterexample
from pcheck.pgs.store import RoundStore
from pcheck.pgs.suite import PropertySuite
from pcheck.psm.cycles import Cycles
from pcheck.psm.decisions.steps import LOGS
from pcheck.psm.model import Cycle, CycleStatus

UNTRUSTED = "This folder is not trusted, so pcheck runs none of its commands"


class Prominence(Enum):
    ERROR = auto()
    WARNING = auto()
    INFORMATION = auto()
    HINT = auto()


@dataclass(frozen=True)
class FileReport:
    subject: Subject
    report: Report
    is_document: bool
    """The file is one of the project's own, rather than a test or a source file."""

    def concerns(self, path: str) -> list[str]:
        """The checks that read or watch a file."""
        protocol = self.subject.protocol

        def reaches(check: str) -> tuple[str, ...]:
            definition = protocol.checks[check]
            own = protocol.watched_by(definition)
            return tuple(pattern for pattern in own if self.is_document or PROJECT not in pattern)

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


@dataclass
class View:
    workspace: Workspace
    trusted: bool = False
    file_reports: dict[str, FileReport] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    cycle: CycleStatus | None = None
    cycle_protocol: Protocol | None = None
    cycles: list[str] = field(default_factory=list)
    """Those that can be declared."""
    counterexamples: list[Counterexample] = field(default_factory=list)
    changes: dict[Path, str] | None = None
    """How the worktree differed from HEAD, if there is evidence that an edit would withdraw."""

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


def build_view(request: ViewRequest) -> View:
    """Quick checks only. It never raises for bad input: the view says what went wrong."""
    view = View(Workspace(request.root, request.buffers, may_run_git=request.trusted), request.trusted)
    try:
        view.trusted = request.trusted or view.workspace.is_trusted()
        if not request.trusted and (view.trusted or has_evidence_from_here(view.workspace)):
            view.workspace = view.workspace.with_git_allowed()
    except ConfigError:
        pass  # Reported below, if it is a protocol in use.
    except PcheckError as error:
        view.errors.append(str(error))
    try:
        _add_cycle(view, request.options)
    except ConfigError:
        pass
    except PcheckError as error:
        view.errors.append(str(error))
    try:
        view.file_reports = _file_reports(view, request)
        view.notes = list(_notes(view, request.paths))
    except NoProtocolError:
        pass
    except PcheckError as error:
        view.problems = error.problems if isinstance(error, ConfigError) else []
        view.errors.append(str(error).partition("\n")[0])
    try:
        if view.workspace.has_rounds and not view.problems:
            _add_counterexamples(view, request.paths)
    except PcheckError as error:
        view.errors.append(str(error))
    return view


def _add_counterexamples(view: View, open_paths: Sequence[str]) -> None:
    """From the last round, wherever it was run."""
    view.counterexamples = RoundStore(view.workspace).read().open
    if not view.counterexamples:
        return
    suite = PropertySuite(view.workspace)
    view.notes = [note for note in view.notes if note.result.check != suite.name or note.finding.floating]
    for found in view.counterexamples:
        findings = tuple(findings_of(found, suite))
        if any(finding.place.path in open_paths for finding in findings):
            result = Result(suite.name, Judge(found.decided_by), found.reason, findings)
            titles = tuple(each.title for each in offered(found, suite))
            view.notes += [
                Note(f, result, Subject(suite.protocol, None), Prominence.ERROR, found, titles)
                for f in findings
            ]


def _add_cycle(view: View, options: Options) -> None:
    if git := view.workspace.git:
        cycles = Cycles(view.workspace, options)
        cycle = cycles.current()
        view.changes = git.changes() if cycle.evidence and git.trusted else None
        view.cycle = cycles.status(cycle)
        view.cycle_protocol = cycles.protocol(Cycle() if cycle.violations else cycle)
        view.cycles = view.workspace.catalog.cycles


def _file_reports(view: View, request: ViewRequest) -> dict[str, FileReport]:
    workspace = view.workspace
    if (
        not (request.protocol or workspace.catalog.applicable)
        and view.cycle_protocol
        and view.cycle_protocol.evidence
    ):
        # With no specs, the cycle's checks are all there is.
        projects = Projects(workspace, [view.cycle_protocol])
    else:
        projects = Projects(workspace, workspace.protocols(request.protocol))
    evaluation = Evaluation(workspace, request.options)
    owners = {path: projects.of_path(path) for path in request.paths}
    current = None
    if None in owners.values():
        current = projects.current()
        if current.project is None:
            current = next(filter(None, owners.values()), current)
    subjects = {path: owner or current for path, owner in owners.items()}
    for source in workspace.catalog.own:
        if current and source.path in subjects:  # In a checks.yaml, the results to show are that protocol's.
            subjects[source.path] = Subject(workspace.catalog.chain(source).protocol, current.project)
    reports = {subject: evaluation.report(subject) for subject in set(subjects.values()) if subject}
    return {path: FileReport(s, reports[s], owners[path] is not None) for path, s in subjects.items() if s}


def _notes(view: View, open_paths: Sequence[str]) -> Iterator[Note]:
    shown: set[object] = set()
    for subject in dict.fromkeys(file_report.subject for file_report in view.file_reports.values()):
        mine = {
            path: file_report
            for path, file_report in view.file_reports.items()
            if file_report.subject == subject
        }
        documents = [path for path, file_report in mine.items() if file_report.is_document]
        concerns = {path: file_report.concerns(path) for path, file_report in mine.items()}
        report = next(iter(mine.values())).report
        for result in report.checks:
            readers = [path for path in mine if result.check in concerns[path]]
            is_run = subject.protocol.runs_command(result.check)
            prominence = _prominence(report, result, is_being_tested=is_run and bool(readers))
            if not (readers or documents) or (
                result.deferred and not _is_awaited(view, report, result, readers)
            ):
                continue
            for finding in result.findings:
                if finding.floating and (is_run or finding.place.path not in open_paths):
                    home = readers[0] if readers and (is_run or not documents) else documents[0]
                    top = Context(view.workspace.files, subject.protocol, subject.project).top(home)
                    finding = replace(finding, place=top)
                if result.deferred and not view.trusted:
                    finding = replace(finding, message=UNTRUSTED, fix="Trust it with the code action.")
                key = (
                    (result.check, result.reason)
                    if is_run and finding.floating
                    else (finding.place, finding.message)
                )
                if key not in shown:
                    shown.add(key)
                    yield Note(finding, result, subject, _of_finding(finding, prominence, report, result))


def _is_awaited(view: View, report: Report, result: Result, readers: list[str]) -> bool:
    """That a command has not run is worth a mark only when it is what the user is waiting for."""
    return report.next.check == result.check or (bool(readers) and not view.trusted)


def _prominence(report: Report, result: Result, *, is_being_tested: bool) -> Prominence:
    """Only the gate being worked on is loud, so that a draft is not a wall of red."""
    if any(result.check in gate.checks for gate in report.gates) and not is_being_tested:
        blocks = report.open_gate and result.check in report.open_gate.blockers
        if not (is_reached(report, result.check) if result.optional else blocks):
            return Prominence.HINT
    if result.outcome is Outcome.UNDECIDED:
        return Prominence.HINT if result.optional else Prominence.INFORMATION
    return Prominence.WARNING if result.optional else Prominence.ERROR


def _of_finding(finding: Finding, of_check: Prominence, report: Report, result: Result) -> Prominence:
    """A warning blocks nothing, so it goes by whether the work has reached its gate."""
    if finding.severity is Severity.ERROR:
        return of_check
    return Prominence.WARNING if is_reached(report, result.check) else Prominence.HINT
