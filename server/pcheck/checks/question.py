"""`llm_check`: decided by a person, else a model, else a rule."""

from dataclasses import replace

from pcheck.checks.approval import Signable, by_person, signoff_state
from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule
from pcheck.formats import regexes
from pcheck.formats.document import Document
from pcheck.formats.quotations import locate
from pcheck.formats.wording import excerpt
from pcheck.host.models import is_configured, model_name
from pcheck.model.checks import LlmCheck
from pcheck.model.report import Finding, Judge, Outcome, Result
from pcheck.model.verdicts import Answer, Fault, Question

_SIGN_OFF = "A person can decide it with a sign-off."


def question(name: str, check: LlmCheck, context: Context) -> Result:
    documents = context.documents(check)
    texts = [document.text for document in documents]
    files = [Signable(text) for text in texts]
    held = signoff_state(name, check, files, context)
    is_approval = _is_about_approval(check, context)
    if held and (held.stands or is_approval):
        return by_person(name, held, files, context)

    # A model would truthfully say that an empty document leaves nothing open.
    if empty := next((each for each in documents if not each.words.strip()), None):
        finding = Finding(empty.top, "The document has no content yet", "Write it.")
        return Result(name, Outcome.FAIL, Judge.RULE, finding.message, (finding,))

    contents = tuple((text.path, text.content) for text in texts)
    asked = Question(model_name(context.protocol.model), context.fill(check.question), contents)
    replies, cached = context.answers.get(asked) if context.answers else (None, False)
    if isinstance(replies, Answer):
        result = replace(_by_model(name, check, replies, documents), cached=cached)
    elif isinstance(replies, Fault):
        fix = f"Use --offline for the rules alone. {_SIGN_OFF}"
        result = _undecided(
            name, Finding(documents[-1].top, f"No answer from the model: {replies.cause}", fix)
        )
    else:
        result = replace(_by_rule(name, check, documents, context), unasked=asked)
    if held and result.outcome is Outcome.UNDECIDED:
        result = replace(result, findings=held.changes)
    needs_person = result.outcome is Outcome.UNDECIDED or (is_approval and result.outcome is Outcome.FAIL)
    return replace(result, command=context.pcheck("approve", name)) if needs_person else result


def _is_about_approval(check: LlmCheck, context: Context) -> bool:
    if check.about_approval is not None:
        return check.about_approval
    return regexes.is_found(regexes.expand("{asks_approval}", context.protocol.terms), check.question)


def _undecided(name: str, finding: Finding) -> Result:
    return Result(name, Outcome.UNDECIDED, None, finding.message, (finding,))


def _by_model(name: str, check: LlmCheck, answer: Answer, documents: list[Document]) -> Result:
    reason = excerpt(answer.reason, 600) or f"The model answered {answer.answer}"
    found = (
        next(filter(None, (locate(text, each) for each in documents)), None) for text in answer.quotations
    )
    places = tuple(dict.fromkeys(filter(None, found)))
    if answer.answer == "unsure":
        return _undecided(
            name, Finding((*places, documents[-1].top)[0], f"The model is unsure: {reason}", _SIGN_OFF)
        )
    if (answer.answer == "yes") is check.expect:
        return Result(name, Outcome.PASS, Judge.MODEL, reason, evidence=places)
    findings = tuple(Finding(place, reason) for place in places or [documents[-1].top])
    return Result(name, Outcome.FAIL, Judge.MODEL, reason, findings, evidence=places)


def _by_rule(name: str, check: LlmCheck, documents: list[Document], context: Context) -> Result:
    verdict = apply_rule(check.offline, documents, context, Outcome.UNDECIDED)
    if verdict.outcome is not Outcome.UNDECIDED:
        return Result(
            name, verdict.outcome, Judge.RULE, verdict.reason or "The rule is kept", verdict.findings
        )
    finding = next(iter(verdict.findings), None)
    finding = finding or Finding(documents[-1].top, f"No rule can answer: {context.fill(check.question)}")
    model = "The model was not asked." if is_configured() else "So can a model, if you set a key."
    return _undecided(name, replace(finding, fix=finding.fix or f"{_SIGN_OFF} {model}"))
