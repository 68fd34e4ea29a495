"""Which findings an editor shows for the open files, on which line, and how loudly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcheck.api.board import is_reached
from pcheck.api.editor.view import UNTRUSTED, Note, Prominence, View
from pcheck.checks.context import Context
from pcheck.model.report import Finding, Outcome, Report, Result, Severity


def notes_for(view: View, open_paths: Sequence[str]) -> Iterator[Note]:
    shown: set[object] = set()
    for subject in dict.fromkeys(file_report.subject for file_report in view.file_reports.values()):
        mine = {
            path: file_report
            for path, file_report in view.file_reports.items()
            if file_report.subject == subject
        }
        documents = [path for path, file_report in mine.items() if file_report.is_document]
        concerns = {path: file_report.concerns(path) for path, file_report in mine.items()}
        first = next(iter(mine.values()))
        report = first.report
        for result in report.checks:
            if first.is_early_for(result.check):
                continue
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
