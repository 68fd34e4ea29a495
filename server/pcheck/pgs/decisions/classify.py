"""Decides whose fault a failure is, and gives the signals that decided it as the reason."""

from typing import NamedTuple

from pcheck.pgs.model import Basis, FailureClass, Trial


class Classified(NamedTuple):
    trial: Trial
    kind: FailureClass
    confidence: str
    reason: str


def needs_confined_run(trial: Trial) -> bool:
    """Shrinking can leave the domain, so an excused input may be hiding one that is not."""
    return trial.status == "failed" and (trial.outside or trial.excepted)


def classify(trial: Trial, confined: Trial | None, basis: Basis) -> Classified:
    """`confined` is a second run that kept to the inputs that the spec covers."""
    if trial.status == "strategy":
        return Classified(trial, FailureClass.GENERATOR_ISSUE, "high", "the strategy itself fails")
    if confined and confined.status == "failed":
        trial = confined
    elif needs_confined_run(trial):
        is_shown = confined is not None and confined.status == "passed"
        rest = "a run on the inputs that the spec covers " + ("passes" if is_shown else "gave no verdict")
        confidence = "high" if is_shown else "medium"
        if trial.outside:
            return Classified(
                trial,
                FailureClass.GENERATOR_ISSUE,
                confidence,
                f"the input is outside the Domain `{basis.domain}`, and {rest}",
            )
        return Classified(
            trial,
            FailureClass.PROPERTY_TOO_STRICT,
            confidence,
            f"the Unless `{basis.unless}` applies, and {rest}",
        )
    if basis.doubt:
        return Classified(
            trial, FailureClass.SPEC_AMBIGUITY, "high" if basis.requirements else "medium", basis.doubt
        )
    if not basis.files:
        return Classified(
            trial, FailureClass.IMPLEMENTATION_BUG, "medium", "there is no spec that could excuse it"
        )
    if basis.domain:
        return Classified(
            trial,
            FailureClass.IMPLEMENTATION_BUG,
            "high",
            f"the input is inside the Domain `{basis.domain}`, and no Unless applies",
        )
    return Classified(
        trial, FailureClass.IMPLEMENTATION_BUG, "medium", "the spec declares no Domain, and no Unless applies"
    )
