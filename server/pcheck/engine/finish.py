"""Whether a project is finished by the protocol's signs alone, whether or not the work is merged."""

from pcheck.checks.records import read_record
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Subject
from pcheck.model.records import SignOfFinish
from pcheck.model.report import Outcome, Report


def is_finished(
    evaluation: Evaluation, subject: Subject, report: Report | None = None, *, on_board: bool = True
) -> bool:
    """A report saves evaluating again the checks that the signs name."""
    signs = subject.protocol.stages.finished if subject.protocol.stages else ()
    return any(
        _holds(sign, evaluation, subject, report) for sign in signs if on_board or not sign.only_on_board
    )


def _holds(sign: SignOfFinish, evaluation: Evaluation, subject: Subject, report: Report | None) -> bool:
    if any(evaluation.workspace.files.find(pattern, subject.project) for pattern in sign.unless_exists):
        return False
    if sign.record and not read_record(sign.record, evaluation.context(subject)):
        return False
    if sign.passes and _outcome(sign.passes, evaluation, subject, report) is not Outcome.PASS:
        return False
    return all(_outcome(each, evaluation, subject, report) is not Outcome.FAIL for each in sign.unless_fails)


def _outcome(member: str, evaluation: Evaluation, subject: Subject, report: Report | None) -> Outcome | None:
    """None if the check or gate is not for this project."""
    known = {gate.id: gate.outcome for gate in report.gates} if report else {}
    known |= {each.check: each.outcome for each in report.checks} if report else {}
    if member in known and not subject.protocol.runs_command(member):
        return known[member]
    if not evaluation.applies(subject, member):
        return None
    return evaluation.outcome(subject, member)
