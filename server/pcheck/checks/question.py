"""`llm_check`: where no person has decided it, a model does, else a rule."""

from dataclasses import replace

from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule, with_fix_for_doubts
from pcheck.checks.signoffs import EMPTY
from pcheck.formats.document import Document
from pcheck.formats.quotations import locate
from pcheck.formats.waivers import without_waivers
from pcheck.formats.wording import excerpt
from pcheck.host.models import is_configured, model_name
from pcheck.model.checks.documents import LlmCheck
from pcheck.model.report import Finding, Judge, Place, Result
from pcheck.model.verdicts import Answer, Fault, Question

NO_ANSWER = "no-answer"
"""The rule of a finding which says that a call to the model failed."""
_SIGN_OFF = "A person can decide it with a sign-off."


def question(name: str, check: LlmCheck, context: Context) -> Result:
    documents = context.documents(check)
    # A model would truthfully say that an empty document leaves nothing open.
    empty = [
        Finding(EMPTY, document.top, "The document has no content yet", "Write it.")
        for document in documents
        if not document.words.strip()
    ]
    if empty:
        return Result(name, Judge.RULE, empty[0].message, tuple(empty))
    contents = tuple((document.path, without_waivers(document.text)) for document in documents)
    asked = Question(model_name(context.protocol.model), context.fill(check.question), contents)
    reply, cached = context.answers.get(asked) if context.answers else (None, False)
    if isinstance(reply, Answer):
        return replace(_by_model(name, check, reply, documents), cached=cached)
    if isinstance(reply, Fault):
        fix = f"Use --offline for the rules alone. {_SIGN_OFF}"
        return _undecided(name, NO_ANSWER, documents[-1].top, f"No answer from the model: {reply.cause}", fix)
    return replace(_by_rule(name, check, documents, context), unasked=(asked,))


def _undecided(name: str, rule: str, place: Place, message: str, fix: str) -> Result:
    return Result(name, None, message, (Finding(rule, place, message, fix, is_doubt=True),))


def _by_model(name: str, check: LlmCheck, answer: Answer, documents: list[Document]) -> Result:
    reason = excerpt(answer.reason, 600) or f"The model answered {answer.answer}"
    quoted: dict[Place, str] = {}
    for quotation in answer.quotations:
        if place := next(filter(None, (locate(quotation, document) for document in documents)), None):
            quoted.setdefault(place, quotation)
    marked = quoted or {documents[-1].top: ""}
    if answer.answer == "unsure":
        return _undecided(
            name, "model-unsure", next(iter(marked)), f"The model is unsure: {reason}", _SIGN_OFF
        )
    if (answer.answer == "yes") is check.expect:
        return Result(name, Judge.MODEL, reason, evidence=tuple(quoted))
    findings = tuple(Finding("model-answer", place, reason, about=words) for place, words in marked.items())
    return Result(name, Judge.MODEL, reason, findings, evidence=tuple(quoted))


def _by_rule(name: str, check: LlmCheck, documents: list[Document], context: Context) -> Result:
    unanswered = f"No rule can answer: {context.fill(check.question)}"
    verdict = apply_rule(name, check.offline, documents, context, if_no_verdict=unanswered)
    model = "The model was not asked." if is_configured() else "So can a model, if you set a key."
    return Result(
        name,
        Judge.RULE,
        verdict.reason,
        with_fix_for_doubts(verdict.findings, f"{_SIGN_OFF} {model}"),
        passed_by=verdict.passed_by,
    )
