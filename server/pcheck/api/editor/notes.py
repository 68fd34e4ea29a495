"""Which findings an editor shows for the open files, on which line, and how loudly."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcheck.api.board import is_reached
from pcheck.api.editor.placeholders import restating_a_placeholder
from pcheck.api.editor.view import UNTRUSTED, Note, Prominence, View
from pcheck.checks.context import Context
from pcheck.checks.question import NO_ANSWER
from pcheck.formats import patterns
from pcheck.formats.text import is_markdown
from pcheck.model.report import Finding, Outcome, Problem, Report, Result, Severity

_NOT_SPECS = ("README", "AGENTS", "CLAUDE", "INDEX", "_", ".")


def notes_for(view: View, open_paths: Sequence[str]) -> list[Note]:
    """Words that are marked as an error need no warning as well."""
    notes = list(_every_note(view, open_paths))
    loud = [each.finding for each in notes if each.prominence is Prominence.ERROR]
    restated = restating_a_placeholder(loud)
    notes = [replace(each, is_restated=True) if each.finding in restated else each for each in notes]
    errors = {
        each.finding.place
        for each in notes
        if each.prominence is Prominence.ERROR and not each.finding.floating
    }
    return [
        each for each in notes if each.finding.severity is Severity.ERROR or each.finding.place not in errors
    ]


def _every_note(view: View, open_paths: Sequence[str]) -> Iterator[Note]:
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
            if prominence is Prominence.ERROR and subject.protocol.checks[result.check].not_yet:
                prominence = Prominence.TO_DO
            is_the_teams_own = result.check in subject.protocol.places
            if prominence is Prominence.HINT and is_the_teams_own and result.outcome is Outcome.FAIL:
                prominence = (
                    Prominence.INFORMATION
                )  # An editor lists no hint, and they wrote this check to see it.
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
                if finding.rule == NO_ANSWER:
                    finding = replace(finding, fix="Save, or run the checks, to ask again.")
                key = (
                    (result.check, result.reason)
                    if is_run and finding.floating
                    else (finding.place, finding.message)
                )
                if key not in shown:
                    shown.add(key)
                    yield Note(finding, result, subject, _of_finding(finding, prominence, report, result))


def unchecked_documents(view: View) -> Iterator[Problem]:
    """Open files that lie where a protocol's documents do, but whose names give them to no project."""
    for path, file_report in view.file_reports.items():
        folder, _, name = path.rpartition("/")
        protocol = file_report.subject.protocol
        if file_report.is_document or not is_markdown(path) or name.upper().startswith(_NOT_SPECS):
            continue
        if patterns.matches((*protocol.ignore, *protocol.companions), path):
            continue
        for pattern in protocol.project_patterns:
            if folder and folder in patterns.fixed_folders(pattern):
                example = patterns.example_path(pattern, "0001" if "*" in pattern else name[:-3], name[:-3])
                example += "" if is_markdown(example) else "/"
                message = f"pcheck does not check this file, since {protocol.name} looks for paths such as {example}"
                yield Problem(view.workspace.files.read(path).line_place(1), message, warning=True)
                break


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
    if result.optional:
        return Prominence.WARNING
    return (
        Prominence.TO_DO
        if result.missing or result.check in report.summary.progress_checks
        else Prominence.ERROR
    )


def _of_finding(finding: Finding, of_check: Prominence, report: Report, result: Result) -> Prominence:
    """A warning blocks nothing, so it goes by whether the work has reached its gate."""
    if finding.severity is Severity.ERROR:
        return of_check
    return Prominence.WARNING if is_reached(report, result.check) else Prominence.HINT
