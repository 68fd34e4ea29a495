"""`markdown`."""

from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule, clauses_of, with_fix_for_doubts
from pcheck.formats import patterns
from pcheck.model.checks.documents import Markdown
from pcheck.model.report import Finding, Judge, Outcome, Result, outcome_of


def markdown(name: str, check: Markdown, context: Context) -> Result:
    documents = [each for each in context.documents(check) if not patterns.matches(check.exclude, each.path)]
    if not documents:
        return Result(name, Judge.RULE, "The rule is about none of the documents")
    verdict = apply_rule(name, check.rule, documents, context)
    if further := _in_further_documents(name, check, context):
        is_kept = outcome_of(verdict.findings) is Outcome.PASS and outcome_of(further) is not Outcome.PASS
        reason = further[0].message if is_kept else verdict.reason
        verdict = replace(verdict, reason=reason, findings=verdict.findings + further)
    findings = with_fix_for_doubts(verdict.findings, check.fix or "Reword it so that the rule can tell.")
    return Result(name, Judge.RULE, verdict.reason, findings, passed_by=verdict.passed_by)


def _in_further_documents(name: str, check: Markdown, context: Context) -> tuple[Finding, ...]:
    judged = {path for pattern in check.subjects for path in context.find(pattern)}
    paths = dict.fromkeys(path for pattern in check.also for path in context.find(pattern))
    documents = [
        context.document(path) for path in paths if path not in judged and not context.files.is_folder(path)
    ]
    if not documents:
        return ()
    forbidding = tuple(clause for clause in clauses_of(check.rule, context.protocol) if clause.forbid)
    return apply_rule(name, forbidding, documents, context).findings
