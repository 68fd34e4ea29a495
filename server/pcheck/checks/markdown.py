"""`markdown`."""

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule, with_fix_for_doubts
from pcheck.model.checks import Markdown
from pcheck.model.report import Judge, Result


def markdown(name: str, check: Markdown, context: Context) -> Result:
    verdict = apply_rule(name, check.rule, context.documents(check), context)
    findings = with_fix_for_doubts(verdict.findings, check.fix or "Reword it so that the rule can tell.")
    return Result(name, Judge.RULE, verdict.reason, findings, passed_by=verdict.passed_by)
