"""`approval`, and what a sign-off means for any check."""

from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.checks.context import Context, UndecidedError
from pcheck.formats import patterns
from pcheck.formats.fingerprints import content_hash, edits
from pcheck.formats.text import Text
from pcheck.host.worktree import SUBMODULE_MODE
from pcheck.model.checks import Approval, LlmCheck
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Judge, Outcome, Place, Result
from pcheck.model.verdicts import Signed, SignOff

_MOST_EDITS = 5
_AGAIN = "Have a person read the change and sign off again."


@dataclass(frozen=True)
class SignOffState:
    """A sign-off, held against the content as it is now."""

    signoff: SignOff
    changes: tuple[Finding, ...]

    @property
    def stands(self) -> bool:
        return not self.changes


@dataclass(frozen=True)
class Signable:
    """One of the files that a sign-off is about, as it is now."""

    text: Text
    git_object: str = ""

    def is_same_as(self, signed: Signed) -> bool:
        if signed.git_object:
            return signed.git_object == self.git_object
        # Format 1 noted nothing of a submodule's content, so its sign-off cannot vouch for any.
        return signed.sha256 == content_hash(self.text) and not self.git_object.startswith(SUBMODULE_MODE)


def signables(check: Approval | LlmCheck, context: Context) -> list[Signable]:
    if not _is_about_changes(check):
        return [Signable(document.text) for document in context.documents(check)]
    if not context.changes:
        raise UndecidedError("Listing the changes needs a git repository, and in an editor its trust")
    if not (changes := context.changes()):
        raise UndecidedError("There are no uncommitted changes to sign off")
    return [Signable(_any_file(path, context), git_object) for path, git_object in changes.items()]


def _is_about_changes(check: Approval | LlmCheck) -> bool:
    return isinstance(check, Approval) and check.changes


def _any_file(path: str, context: Context) -> Text:
    """One that is deleted, binary or a link is represented by a description of it."""
    try:
        return context.text(path)
    except UndecidedError:
        return Text(path, context.files.describe(path))


def question_of(check: Approval | LlmCheck) -> str | None:
    return f"{check.question} ({'yes' if check.expect else 'no'})" if isinstance(check, LlmCheck) else None


def signoff_state(
    name: str, check: Approval | LlmCheck, files: list[Signable], context: Context
) -> SignOffState | None:
    try:
        signoff = context.signoff(name)
    except PcheckError as error:
        raise UndecidedError(str(error)) from None
    if not signoff:
        return None
    changes = list(_changes(signoff, check, files, context))[:_MOST_EDITS]
    if signoff.question != question_of(check):
        changes.append((_top(files, context), "the question was changed"))
    whose = f"The {'sign-off' if signoff.approved else 'rejection'} by {_who(signoff)}"
    return SignOffState(
        signoff, tuple(Finding(place, f"{whose} has lapsed: {what}", _AGAIN) for place, what in changes)
    )


def _top(files: list[Signable], context: Context) -> Place:
    return context.top(files[-1].text.path) if files else Place(".")


def _who(signoff: SignOff) -> str:
    return f"{signoff.by} on {signoff.at[:10]}"


def _changes(
    signoff: SignOff, check: Approval | LlmCheck, files: list[Signable], context: Context
) -> Iterator[tuple[Place, str]]:
    """Content counts only under the path that it was signed with, or that path's new name."""
    signed = {file.path: file for file in signoff.files}
    present = {file.text.path for file in files}
    gone = [file for file in signoff.files if file.path not in present]
    is_edited = False
    for file in files:
        path = file.text.path
        before = signed.get(path) or next((old for old in gone if _was_renamed(old, file, check)), None)
        if before in gone:
            gone.remove(before)
        if not (before and file.is_same_as(before)):
            is_edited = True
            found = list(edits(before, file.text)) if before else []
            yield from found or [(context.top(path), f"{path} is not what was signed")]
    if not is_edited:
        yield from ((_top(files, context), f"{file.path} is gone") for file in gone)


def _was_renamed(old: Signed, file: Signable, check: Approval | LlmCheck) -> bool:
    """A document may be renamed, but a spec may not become the plan. In code, a file's name is part of the change."""
    if _is_about_changes(check) or not file.is_same_as(old):
        return False
    return len(check.subjects) == 1 or any(
        patterns.matches([pattern], old.path) and patterns.matches([pattern], file.text.path)
        for pattern in check.subjects
    )


def by_person(name: str, held: SignOffState, files: list[Signable], context: Context) -> Result:
    signoff, command = held.signoff, context.pcheck("approve", name)
    if not held.stands:
        return Result(
            name, Outcome.FAIL, Judge.PERSON, held.changes[0].message, held.changes, command=command
        )
    reason = f"{'Approved' if signoff.approved else 'Rejected'} by {_who(signoff)}"
    reason += f": {signoff.reason}" if signoff.reason else ""
    if signoff.approved:
        return Result(name, Outcome.PASS, Judge.PERSON, reason)
    finding = Finding(_top(files, context), reason, "Deal with the objection, then ask for a sign-off.")
    return Result(name, Outcome.FAIL, Judge.PERSON, reason, (finding,), command=command)


def approval(name: str, check: Approval, context: Context) -> Result:
    files = signables(check, context)
    if held := signoff_state(name, check, files, context):
        return by_person(name, held, files, context)
    finding = Finding(
        _top(files, context), "Nobody has signed this off", check.fix or "Ask a person to sign it off."
    )
    return Result(
        name, Outcome.FAIL, Judge.RULE, finding.message, (finding,), command=context.pcheck("approve", name)
    )
