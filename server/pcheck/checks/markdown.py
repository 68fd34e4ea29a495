"""`markdown`."""

from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule
from pcheck.model.checks import Markdown
from pcheck.model.report import Judge, Outcome, Result


def markdown(name: str, check: Markdown, context: Context) -> Result:
    verdict = apply_rule(check.rule, context.documents(check), context, Outcome.PASS)
    judge = None if verdict.outcome is Outcome.UNDECIDED else Judge.RULE
    fix = None if judge else check.fix or "Reword it so that the rule can tell."
    findings = tuple(replace(finding, fix=finding.fix or fix) for finding in verdict.findings)
    return Result(name, verdict.outcome, judge, verdict.reason or "The rule is kept", findings)
