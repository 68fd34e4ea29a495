"""`approval`, and what a sign-off means for any check."""

from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.checks.context import Context, UndecidedError
from pcheck.formats.fingerprints import content_hash, edits
from pcheck.formats.text import Text
from pcheck.model.checks import Approval, LlmCheck
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Judge, Outcome, Place, Result
from pcheck.model.verdicts import SignOff

_MOST_EDITS = 5
_AGAIN = "Have a person read the change and sign off again."


@dataclass(frozen=True)
class Signing:
    """A sign-off, held against the content as it is now."""

    signoff: SignOff
    changes: tuple[Finding, ...]

    @property
    def stands(self) -> bool:
        return not self.changes


def signed_texts(check: Approval | LlmCheck, context: Context) -> list[Text]:
    if not (isinstance(check, Approval) and check.changes):
        return [document.text for document in context.documents(check)]
    if not context.changes:
        raise UndecidedError("Listing the changes needs a git repository, and in an editor its trust")
    if not (paths := context.changes()):
        raise UndecidedError("There are no uncommitted changes to sign off")
    return [_any_file(path, context) for path in paths]


def _any_file(path: str, context: Context) -> Text:
    """One that is deleted, binary or a link is represented by a description of it."""
    try:
        return context.text(path)
    except UndecidedError:
        return Text(path, context.files.describe(path))


def question_of(check: Approval | LlmCheck) -> str | None:
    return f"{check.question} ({'yes' if check.expect else 'no'})" if isinstance(check, LlmCheck) else None


def signing(name: str, check: Approval | LlmCheck, texts: list[Text], context: Context) -> Signing | None:
    try:
        signoff = context.signoff(name)
    except PcheckError as error:
        raise UndecidedError(str(error)) from None
    if not signoff:
        return None
    changes = list(_changes(signoff, texts, context))[:_MOST_EDITS]
    if signoff.question != question_of(check):
        changes.append((_top(texts, context), "the question was changed"))
    whose = f"The {'sign-off' if signoff.approved else 'rejection'} by {_who(signoff)}"
    return Signing(
        signoff, tuple(Finding(place, f"{whose} has lapsed: {what}", _AGAIN) for place, what in changes)
    )


def _top(texts: list[Text], context: Context) -> Place:
    return context.top(texts[-1].path) if texts else Place(".")


def _who(signoff: SignOff) -> str:
    return f"{signoff.by} on {signoff.at[:10]}"


def _changes(signoff: SignOff, texts: list[Text], context: Context) -> Iterator[tuple[Place, str]]:
    """Content is matched before names, so renaming a file withdraws nothing."""
    unmatched = list(signoff.files)
    edited = []
    for text in texts:
        now = content_hash(text)
        if same := next((file for file in unmatched if file.sha256 == now), None):
            unmatched.remove(same)
        else:
            edited.append(text)
    for text in edited:
        before = next((file for file in unmatched if file.path == text.path), None)
        if before:
            unmatched.remove(before)
        found = list(edits(before, text)) if before else []
        yield from found or [(context.top(text.path), f"{text.path} is not the text that was signed")]
    if not edited:
        yield from ((_top(texts, context), f"{file.path} is gone") for file in unmatched)


def by_person(name: str, held: Signing, texts: list[Text], context: Context) -> Result:
    signoff, command = held.signoff, context.pcheck("approve", name)
    if not held.stands:
        return Result(
            name, Outcome.FAIL, Judge.PERSON, held.changes[0].message, held.changes, command=command
        )
    reason = f"{'Approved' if signoff.approved else 'Rejected'} by {_who(signoff)}"
    reason += f": {signoff.reason}" if signoff.reason else ""
    if signoff.approved:
        return Result(name, Outcome.PASS, Judge.PERSON, reason)
    finding = Finding(_top(texts, context), reason, "Deal with the objection, then ask for a sign-off.")
    return Result(name, Outcome.FAIL, Judge.PERSON, reason, (finding,), command=command)


def approval(name: str, check: Approval, context: Context) -> Result:
    texts = signed_texts(check, context)
    if held := signing(name, check, texts, context):
        return by_person(name, held, texts, context)
    finding = Finding(
        _top(texts, context), "Nobody has signed this off", check.fix or "Ask a person to sign it off."
    )
    return Result(
        name, Outcome.FAIL, Judge.RULE, finding.message, (finding,), command=context.pcheck("approve", name)
    )
