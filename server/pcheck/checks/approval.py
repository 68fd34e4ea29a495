"""`approval`. A sign-off is looked for before any evaluator runs, so this one only has to say that there is none."""

from pcheck.checks.context import Context
from pcheck.checks.signoffs import signables, top_of
from pcheck.model.checks.documents import Approval
from pcheck.model.report import Finding, Judge, Result


def approval(name: str, check: Approval, context: Context) -> Result:
    place, message = top_of(signables(check, context), context), "Nobody has signed this off"
    finding = Finding("not-signed-off", place, message, check.fix or "Ask a person to sign it off.")
    return Result(name, Judge.RULE, message, (finding,))
