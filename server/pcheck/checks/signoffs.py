"""What a sign-off means, for every type of check that can be signed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.records import read_record, says
from pcheck.checks.waivers import is_about_approval
from pcheck.formats import patterns
from pcheck.formats.fingerprints import content_hash, edits
from pcheck.formats.text import Text
from pcheck.host.worktree import SUBMODULE_MODE
from pcheck.model.check_types import Check
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Judge, Outcome, Place, Result
from pcheck.model.verdicts import Signed, SignOff

EMPTY = "empty-document"
"""The rule of a finding which leaves a person nothing to sign."""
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


def signables(check: Check, context: Context) -> list[Signable]:
    if not check.signs_changes:
        return [Signable(document.text) for document in context.documents(check)]
    if not context.changes:
        raise UndecidedError("Listing the changes needs a git repository, and in an editor its trust")
    if not (changes := context.changes()):
        raise UndecidedError("There are no uncommitted changes to sign off")
    return [Signable(_any_file(path, context), git_object) for path, git_object in changes.items()]


def _any_file(path: str, context: Context) -> Text:
    """One that is deleted, binary or a link is represented by a description of it."""
    try:
        return context.text(path)
    except UndecidedError:
        return Text(path, context.files.describe(path))


def _state(name: str, check: Check, files: list[Signable], context: Context) -> SignOffState | None:
    try:
        signoff = context.signoff(name)
    except PcheckError as error:
        raise UndecidedError(str(error)) from None
    if not signoff:
        return None
    changes = list(_changes(signoff, check, files, context))[:_MOST_EDITS]
    if signoff.question != check.signed_question:
        changes.append((top_of(files, context), "the question was changed"))
    whose = f"The {'sign-off' if signoff.approved else 'rejection'} by {_who(signoff)}"
    return SignOffState(
        signoff,
        tuple(
            Finding("signoff-lapsed", place, f"{whose} has lapsed: {what}", _AGAIN) for place, what in changes
        ),
    )


def top_of(files: list[Signable], context: Context) -> Place:
    return context.top(files[-1].text.path) if files else Place(".")


def _who(signoff: SignOff) -> str:
    return f"{signoff.by} on {signoff.at[:10]}"


def _changes(
    signoff: SignOff, check: Check, files: list[Signable], context: Context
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
        yield from ((top_of(files, context), f"{file.path} is gone") for file in gone)


def _was_renamed(old: Signed, file: Signable, check: Check) -> bool:
    """A document may be renamed, but a spec may not become the plan. In code, a file's name is part of the change."""
    if check.signs_changes or not file.is_same_as(old):
        return False
    return len(check.subjects) == 1 or any(
        patterns.matches([pattern], old.path) and patterns.matches([pattern], file.text.path)
        for pattern in check.subjects
    )


def unless_signed(name: str, check: Check, context: Context, evaluate: Callable[[], Result]) -> Result:
    """A person's decision on this content comes before any other judge, which is `evaluate`."""
    files = signables(check, context)
    state, is_approval = _state(name, check, files, context), is_about_approval(check, context.protocol)
    if state and state.stands:
        result = _decision(name, state.signoff, files, context)
    elif state and is_approval:
        result = Result(name, Judge.PERSON, state.changes[0].message, state.changes)
    else:
        result = _unless_recorded(name, check, context, evaluate)
        if (
            state and result.outcome is Outcome.UNDECIDED
        ):  # What has changed says more than that nobody can tell.
            result = replace(result, findings=tuple(replace(each, is_doubt=True) for each in state.changes))
    is_for_a_person = is_approval or result.judge is Judge.PERSON or result.outcome is Outcome.UNDECIDED
    if result.outcome is Outcome.PASS or not is_for_a_person or any(f.rule == EMPTY for f in result.findings):
        return result
    return replace(result, command=context.pcheck("approve", name), awaits_signoff=True)


def _unless_recorded(name: str, check: Check, context: Context, evaluate: Callable[[], Result]) -> Result:
    """A damaged record leaves the check undecided, unless the documents pass it by themselves."""
    damage: UndecidedError | None = None
    for record in check.passing_records:
        try:
            if recorded := read_record(record, context):
                return Result(name, Judge.RULE, says(record, recorded))
        except UndecidedError as error:
            damage = error
    result = evaluate()
    if damage and result.outcome is not Outcome.PASS:
        raise damage
    return result


def _decision(name: str, signoff: SignOff, files: list[Signable], context: Context) -> Result:
    reason = f"{'Approved' if signoff.approved else 'Rejected'} by {_who(signoff)}"
    if signoff.reason:
        reason += f": {signoff.reason}"
    if signoff.approved:
        return Result(name, Judge.PERSON, reason)
    fix = "Deal with the objection, then ask for a sign-off."
    return Result(name, Judge.PERSON, reason, (Finding("rejected", top_of(files, context), reason, fix),))
