"""Markdown for hovers."""

from pcheck.formats.escaping import escaped
from pcheck.model.report import Judge, Result

_JUDGES = {
    Judge.RULE: "a rule",
    Judge.MODEL: "the model",
    Judge.PERSON: "a person",
    Judge.COMMAND: "a command",
}


def result_markdown(result: Result, but: str = "") -> str:
    """`but` is what the editor shows already."""
    judge = f", decided by {_JUDGES[result.decided_by]}" if result.decided_by else ""
    cached = " (cached)" if result.cached else ""
    return f"{result.outcome.mark} {result.outcome}{judge}{cached}" + (
        f": {escaped(result.reason)}" if result.reason != but else ""
    )
