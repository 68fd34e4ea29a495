"""`markdown`."""

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule, with_fix_for_doubts
from pcheck.formats import patterns
from pcheck.model.checks import Markdown
from pcheck.model.report import Judge, Result


def markdown(name: str, check: Markdown, context: Context) -> Result:
    documents = [each for each in context.documents(check) if not patterns.matches(check.exclude, each.path)]
    if not documents:
        return Result(name, Judge.RULE, "The rule is about none of the documents")
    verdict = apply_rule(name, check.rule, documents, context)
    findings = with_fix_for_doubts(verdict.findings, check.fix or "Reword it so that the rule can tell.")
    return Result(name, Judge.RULE, verdict.reason, findings, passed_by=verdict.passed_by)
