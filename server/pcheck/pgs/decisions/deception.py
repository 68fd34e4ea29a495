"""Patterns across rounds that show a loop going nowhere. Only rounds with an edit count."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from pcheck.pgs.decisions.ledger import DECIDE
from pcheck.pgs.model import (
    Classification,
    Counterexample,
    Deception,
    DeceptionSeverity,
    DeceptionType,
    Round,
    RoundStatus,
)

_REPEATS = 3


def since_success(rounds: Sequence[Round]) -> Sequence[Round]:
    """The last round, and those before it back to the previous success."""
    start = max(
        (at + 1 for at, each in enumerate(rounds[:-1]) if each.status is RoundStatus.SUCCESS), default=0
    )
    return rounds[start:]


def edited(rounds: Sequence[Round]) -> list[Round]:
    """One round for each content, the latest last. Going back to an earlier content is no new edit."""
    latest = {each.edit: each for each in rounds}
    return [each for each in rounds if latest[each.edit] is each]


def deceptions(rounds: Sequence[Round], rulings: Sequence[Classification]) -> Iterator[Deception]:
    """`rounds` ends with the one being judged."""
    now, recent = rounds[-1], edited(since_success(rounds))[-_REPEATS:]
    for name in dict.fromkeys(each.property for each in now.counterexamples):
        decided = max((ruling.after_round for ruling in rulings if ruling.property == name), default=0)
        if _has_returned(name, rounds[decided:]):
            options = ("Stop editing the property, and fix the code or the spec.", DECIDE)
            yield Deception(
                DeceptionType.OSCILLATION,
                DeceptionSeverity.HIGH,
                name,
                f"{name} is back in a form that it had before",
                options,
            )
    for each in now.counterexamples:
        if each.opinion not in (None, each.kind) and each.decided_by != "person":
            message = f"for {each.property} the rule says {each.kind} and the model says {each.opinion}"
            yield Deception(
                DeceptionType.AGENT_CONFLICT,
                DeceptionSeverity.HIGH,
                each.property,
                message,
                ("Decide with `pcheck pgs classify`.",),
            )
        if len(recent) == _REPEATS and all(_has_failure(earlier, each) for earlier in recent):
            message = f"{each.property} has failed on the same input through {_REPEATS} rounds of edits"
            options = ("Debug that one input.", "Read the requirement again.")
            yield Deception(
                DeceptionType.PERSISTENT_COUNTEREXAMPLE,
                DeceptionSeverity.MEDIUM,
                each.property,
                message,
                options,
            )
    if len(recent) == _REPEATS and now.uncovered and len(now.covered) <= len(recent[0].covered):
        message = f"no further requirement has gained a property in {_REPEATS} rounds of edits"
        options = (
            "Write a property for an uncovered requirement: `pcheck pgs generate`.",
            "Split the requirement.",
        )
        yield Deception(DeceptionType.STAGNATION, DeceptionSeverity.MEDIUM, None, message, options)


def _has_failure(earlier: Round, found: Counterexample) -> bool:
    return any(
        each.property == found.property and each.trial.arguments == found.trial.arguments
        for each in earlier.counterexamples
    )


def _has_returned(name: str, rounds: Sequence[Round]) -> bool:
    """Undoing a weakening is no return, so weakened forms are left out."""
    honest = (each for each in rounds if not each.weakening_of(name))
    forms = [form for form, _ in groupby(each.forms[name] for each in honest if name in each.forms)]
    return bool(forms) and forms[-1] in forms[:-1]
