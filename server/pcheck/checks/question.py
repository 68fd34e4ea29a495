"""`llm_check`."""

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule
from pcheck.model.checks import LlmCheck
from pcheck.model.report import Finding, Judge, Outcome, Result


def question(name: str, check: LlmCheck, context: Context) -> Result:
    documents = context.documents(check)
    verdict = apply_rule(check.offline, documents, context, Outcome.UNDECIDED)
    if verdict.outcome is not Outcome.UNDECIDED:
        return Result(
            name, verdict.outcome, Judge.RULE, verdict.reason or "The rule is kept", verdict.findings
        )
    reason = verdict.reason or f"No rule can answer: {check.question}"
    return Result(
        name, Outcome.UNDECIDED, None, reason, verdict.findings or (Finding(documents[-1].top, reason),)
    )
