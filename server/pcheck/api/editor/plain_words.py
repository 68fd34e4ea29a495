"""Where work stands, in words for someone who has not read the protocol. Ids are for tooltips and programs."""

from pcheck.api.board import Condition, position_of
from pcheck.api.editor.placeholders import restating_a_placeholder
from pcheck.formats.wording import count, excerpt, series
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome, Report, Result
from pcheck.psm.model import CycleStatus, State

_CYCLE_WORDS = {
    State.UNINITIALIZED: "Commits need a proof",
    State.EVIDENCE_PROVIDED: "Verify the evidence",
    State.VERIFIED: "Ready to commit",
    State.VIOLATION: "A rule of the cycle was broken",
}


def project_words(report: Report, protocol: Protocol) -> str:
    position = position_of(report)
    if position.condition is Condition.PASSED:
        return "Every check passes"
    if not position.results:
        return (
            f"Only {count(report.summary.folded, 'older finding')}"
            if report.summary.folded
            else "Not decided yet"
        )
    first = position.results[0]
    if not first.deferred and (words := protocol.checks[first.check].not_yet):
        return words
    if position.condition is Condition.DEFECTIVE:
        return _defects(position.results, report, protocol)
    if position.condition is Condition.NOT_STARTED:
        of_findings = (each.scaffold for result in position.results for each in result.findings)
        scaffold = next(filter(None, (report.next.scaffold, *of_findings)), None)
        return f"{_file_name(scaffold.path, report) if scaffold else 'A document'} is not written yet"
    if position.condition is Condition.IN_PROGRESS:
        return "Tasks are open"
    if any(result.awaits_signoff for result in position.results):
        return "A sign-off is needed"
    return "Checks are ready to run" if all(each.deferred for each in position.results) else "Not decided yet"


def _defects(results: tuple[Result, ...], report: Report, protocol: Protocol) -> str:
    errors = [finding for result in results for finding in result.errors]
    restated = restating_a_placeholder(errors)
    errors = [each for each in errors if each not in restated]
    in_documents = not any(protocol.runs_command(result.check) for result in results)
    files = dict.fromkeys(_file_name(each.place.path, report) for each in errors)
    where = f" in {series(files)}" if in_documents and len(files) == 1 else ""
    return f"{count(len(errors), 'thing')} to fix{where}"


def _file_name(path: str, report: Report) -> str:
    """Where each of a project's documents is named after it, only the folder tells them apart."""
    *folders, name = path.split("/")
    return f"{folders[-1]}/{name}" if folders and report.project and name.startswith(report.project) else name


def command_step_words(result: Result, protocol: Protocol) -> str | None:
    """A command goes by what it checks. Its id and its line are in the hover."""
    check = protocol.checks[result.check]
    if result.deferred and check.description:
        return f'Check that "{check.description}"'
    if check.runs_command and result.outcome is Outcome.FAIL and check.description and check.fix:
        fault = check.not_yet or f'"{check.description}" does not hold'
        return f"{fault}. {excerpt(check.fix, 100)}"
    return None


def cycle_words(status: CycleStatus, protocol: Protocol | None) -> str:
    """An open cycle goes by the start of its next step's instruction."""
    if status.state is State.UNINITIALIZED and status.proof and not status.proof.has_passed:
        return "The proof failed"
    if status.state in _CYCLE_WORDS:
        return _CYCLE_WORDS[status.state]
    step = protocol.evidence.get(next(iter(status.waiting), "")) if protocol else None
    return step.description.partition(",")[0] if step and step.description else "A cycle is open"
