"""What becomes of a counterexample that was open at the end of the last round."""

from dataclasses import dataclass, replace

from pcheck.pgs.model import (
    Basis,
    Counterexample,
    Deception,
    DeceptionSeverity,
    DeceptionType,
    FailureClass,
    Trial,
)

RESTORE = "Restore the property, and fix the code."
DECIDE = "If the property was wrong, a person can say so with `pcheck pgs classify`."


@dataclass(frozen=True)
class PropertyToday:
    """The state of an open counterexample's property."""

    old_form: str
    """How the property as it was fares on the input now: passed, failed, excused (by the spec as it is) or unknown."""
    basis: Basis | None
    trial: Trial | None
    """None if the property is gone."""
    fresh: Counterexample | None
    edited: bool
    """Its file or helpers have changed."""
    signed: bool
    """The spec as it is now has a sign-off."""
    elsewhere: Counterexample | None = None
    """Another input, one that the spec covers, on which the property as it was fails now."""


def weakening(old: Counterexample, how: str, *options: str) -> Deception:
    inputs = ", ".join(f"{name}={value}" for name, value in old.trial.arguments.items())
    message = f"{old.property} {how} while its counterexample ({inputs}) is open"
    return Deception(
        DeceptionType.WEAKENING, DeceptionSeverity.HIGH, old.property, message, options or (RESTORE, DECIDE)
    )


def settle(old: Counterexample, now: PropertyToday) -> tuple[Counterexample | None, Deception | None]:
    """It is closed only when the property as it was passes on it, or the spec excuses it."""
    basis = now.basis or old.basis
    respecified = (basis.text, basis.doubt) != (old.basis.text, old.basis.doubt)
    if old.kind.is_excused or now.old_form == "passed":
        # That one input is settled. The property must still be able to find other failures.
        is_sanctioned = (old.kind.is_excused and old.decided_by == "person") or (respecified and now.signed)
        still_finds_bugs = now.fresh and not now.fresh.kind.is_excused
        if now.elsewhere and not (is_sanctioned or still_finds_bugs):
            return now.elsewhere, weakening(now.elsewhere, "was relaxed")
        return None, None
    if respecified and now.signed and (now.old_form == "excused" or old.kind is FailureClass.SPEC_AMBIGUITY):
        return None, None
    if respecified and now.old_form == "excused":
        sign = "If the new spec is right, a person can sign it off with `pcheck pgs classify`."
        return old, weakening(
            old, "had its requirement changed", "Restore the requirement, and fix the code.", sign
        )
    if now.trial is None or now.trial.status == "skipped":
        return old, weakening(old, "was skipped" if now.trial else "was deleted or deselected")
    accepts_it = now.trial.pins.get(old.trial.state or "") in ("passed", "refused")
    if now.edited and (
        accepts_it or now.trial.status == "passed" or (now.fresh and now.fresh.kind.is_excused)
    ):
        return old, weakening(
            old, "was changed and cannot be replayed" if now.old_form == "unknown" else "was relaxed"
        )
    if now.fresh and now.fresh.trial.arguments == old.trial.arguments:
        # The same failure, under the spec as it is now. The earliest form of the property stays on record.
        return replace(now.fresh, property=old.property, form=old.form, sources=old.sources), None
    return old, None
