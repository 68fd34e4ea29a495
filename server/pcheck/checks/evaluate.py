"""Hands a check to its evaluator, and does what is the same for every type: sign-offs, waivers, errors and fixes."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from pcheck.checks.amendment import amendment
from pcheck.checks.approval import approval
from pcheck.checks.command import command
from pcheck.checks.context import Context, MissingError, UndecidedError
from pcheck.checks.coverage import coverage
from pcheck.checks.delta import delta
from pcheck.checks.excuses import excused_by_workflow
from pcheck.checks.existence import file_exists, file_not_exists
from pcheck.checks.markdown import markdown
from pcheck.checks.question import question
from pcheck.checks.records import record_check
from pcheck.checks.scan import scan
from pcheck.checks.settings import settings
from pcheck.checks.signoffs import unless_signed
from pcheck.checks.tests import tests
from pcheck.checks.ticks.evaluator import ticks_backed
from pcheck.formats.regexes import RegexError
from pcheck.model.check_types import Check
from pcheck.model.checks.amending import Amendment, Delta
from pcheck.model.checks.commands import Command, Tests
from pcheck.model.checks.documents import Approval, Coverage, LlmCheck, Markdown, Settings
from pcheck.model.checks.files import FileExists, FileNotExists, RecordCheck, Scan
from pcheck.model.checks.tasks import TicksBacked
from pcheck.model.protocol import PROJECT
from pcheck.model.report import Finding, Judge, Outcome, Result, outcome_of

Evaluator = Callable[[str, Any, Context], Result]
"""It is given the check's id, the check, and the context. It reports every fault that it finds as a finding."""

EVALUATORS: dict[type[Check], Evaluator] = {
    FileExists: file_exists,
    FileNotExists: file_not_exists,
    RecordCheck: record_check,
    Command: command,
    Markdown: markdown,
    LlmCheck: question,
    Approval: approval,
    Coverage: coverage,
    Amendment: amendment,
    Delta: delta,
    Settings: settings,
    Tests: tests,
    Scan: scan,
    TicksBacked: ticks_backed,
}
"""`properties` is not here: it plays a round of PGS, which lies above this package, so `pcheck.api` passes it in."""


def evaluate(name: str, context: Context, evaluator: Evaluator | None = None) -> Result:
    check = context.protocol.checks[name]
    by_its_type = evaluator or EVALUATORS.get(type(check), _without_evaluator)

    def unwaived() -> Result:
        return _without_waived(excused_by_workflow(by_its_type(name, check, context), context), context)

    were_waivers_tried = False
    try:
        result = unless_signed(name, check, context, unwaived) if check.can_be_signed else unwaived()
        # A waiver of a rule's finding is still needed wherever there is no model, and once a sign-off lapses.
        # Advice on finished work varies with the key and the clone, so its waivers may be needed elsewhere.
        were_waivers_tried = result.judge is Judge.RULE and not check.advises_on_finished_work
    except MissingError as error:
        result = _without_waived(excused_by_workflow(context.missing(name, error.pattern), context), context)
    except UndecidedError as error:
        result = context.undecided(name, error)
    except RegexError as error:
        message = f"A regular expression of {name} cannot be used: {error}"
        result = context.undecided(name, UndecidedError(message, "Correct it in checks.yaml."))
    warnings = context.waivers.warnings(
        name, _may_hold_waivers(check, context), were_tried=were_waivers_tried
    )
    usual_fix = check.fix or (
        "Make the test pass." if result.run else "Change the document so that the check passes."
    )
    return replace(
        result,
        findings=(*(_filled_in(finding, usual_fix, context) for finding in result.findings), *warnings),
        waived=tuple(context.waivers.waived.pop(name, ())),
        optional=result.optional or check.optional,
    )


def _without_waived(result: Result, context: Context) -> Result:
    """With no judge, the check could not be made at all, and no waiver can stand in for that."""
    if result.judge is None or not result.findings:
        return result
    kept = tuple(
        each for each in result.findings if not context.waivers.sets_aside(result.check, each, context.paths)
    )
    if len(kept) == len(result.findings):
        return result
    if outcome_of(kept) is Outcome.PASS:
        return replace(result, findings=kept, reason="What it found is waived", missing=None)
    return replace(result, findings=kept)


def _may_hold_waivers(check: Check, context: Context) -> list[str]:
    """The project's documents, and any other that the check judges. A command's result is shared by all projects."""
    if check.runs_command:
        return []
    patterns = (pattern for pattern in check.subjects if PROJECT not in pattern)
    return list(
        dict.fromkeys([*context.paths, *(path for pattern in patterns for path in context.find(pattern))])
    )


def _without_evaluator(name: str, check: Check, context: Context) -> Result:
    raise UndecidedError(
        f'No evaluator was given for the type "{check.type}"', "Evaluate it through pcheck.api."
    )


def _filled_in(finding: Finding, usual_fix: str, context: Context) -> Finding:
    """Every fault gets a fix, and the project's id takes its place in both that and the scaffold."""
    fix = finding.fix if finding.fix or finding.is_doubt else usual_fix
    if fix and context.project:
        fix = context.fill(fix)
    scaffold = finding.scaffold and replace(finding.scaffold, text=context.fill(finding.scaffold.text))
    return replace(finding, fix=fix, scaffold=scaffold)
