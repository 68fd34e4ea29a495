"""`ticks_backed`: a warning for each tick that nothing backs. Whatever goes wrong, the check passes."""

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.ticks.by_model import ask_about
from pcheck.checks.ticks.claims import Claim, Task, Wording, claims_of, ticked_tasks
from pcheck.checks.ticks.search import CODE, Search
from pcheck.formats.regexes import RegexError
from pcheck.formats.wording import count, series
from pcheck.host.observations import UNREPEATABLE
from pcheck.host.written.past import UnknownPastError
from pcheck.model.checks.tasks import TicksBacked
from pcheck.model.report import Finding, Judge, Result, Severity

_FIX = "Write it, or untick the task. If it was built under another name, put that name in the task."


def ticks_backed(name: str, check: TicksBacked, context: Context) -> Result:
    search = context.search or Search(context.files.root, None, with_model=False)
    wording = Wording(context.protocol.terms)
    try:
        paths = dict.fromkeys(path for pattern in check.files for path in context.find(pattern))
        documents = [context.document(path) for path in paths if not context.files.is_folder(path)]
        tasks = [task for document in documents for task in ticked_tasks(document, wording)]
        claims = [(task, claim) for task in tasks for claim in claims_of(task, wording)]
        if context.files.observations.is_recording and (claims or (tasks and search.branch)):
            context.files.observations.note((CODE,) if search.state else UNREPEATABLE, search.state)
        findings = _by_rule(claims, search, wording)
        opinion = ask_about(tasks, search, wording, context)
    except (UndecidedError, RegexError) as error:
        message, place = f"The ticks could not be checked: {error}", context.home(name, of_project=True)
        fix = "Correct that, and check again."
        warning = Finding(UndecidedError.rule, place, message, fix, severity=Severity.WARNING, floating=True)
        return Result(name, Judge.RULE, message, (warning,))
    reason = f"{count(len(tasks), 'ticked task')} compared with the repository"
    if opinion.answered:
        has_fork = search.branch and search.branch.fork
        which = "ticked on this branch" if has_fork else "not yet committed, as no main branch was found"
        reason += f"; the model judged {opinion.answered} {which}"
    return Result(
        name,
        Judge.MODEL if opinion.answered else Judge.RULE,
        reason,
        (*findings, *opinion.findings),
        cached=0 < opinion.cached == opinion.answered,
        unasked=tuple(opinion.unasked),
    )


def _by_rule(claims: list[tuple[Task, Claim]], search: Search, wording: Wording) -> list[Finding]:
    findings = []
    unknown: list[tuple[Task, Claim, UnknownPastError]] = []
    for task, claim in claims:
        if search.is_there_now(claim, wording) or search.may_be_in_other_code(claim, task, wording):
            continue
        try:
            if not search.was_there_once(claim, task.document.path, wording):
                findings.append(_never_written(task, claim))
        except UnknownPastError as error:
            unknown.append((task, claim, error))
    if unknown:
        findings.append(_not_known(*unknown[0], names=[claim.name for _, claim, _ in unknown]))
    return findings


def _never_written(task: Task, claim: Claim) -> Finding:
    if claim.is_file:
        rule, message = (
            "file-never-written",
            f"This task is ticked, but {claim.name} is in neither the files nor their history",
        )
    else:
        rule, message = (
            "name-never-written",
            f"This task is ticked, but {claim.name} is in neither the code nor its history",
        )
    place = task.document.place(claim.part)
    return Finding(rule, place, message, _FIX, about=claim.name, severity=Severity.WARNING)


def _not_known(task: Task, claim: Claim, error: UnknownPastError, names: list[str]) -> Finding:
    """One warning stands for them all, since most of what is missing today was renamed or removed later."""
    message = (
        f"Ticked tasks name {series(dict.fromkeys(names), most=5)}, which the code does not have now. "
        f"Whether it once did is not known: {error}"
    )
    return Finding(
        "history-unknown", task.document.place(claim.part), message, error.fix, severity=Severity.WARNING
    )
