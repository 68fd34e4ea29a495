"""How well a stretch of rounds went."""

from collections.abc import Sequence
from itertools import pairwise

from pcheck.pgs.decisions.deception import edited, since_success
from pcheck.pgs.model import Round, RoundStatus

# For each grade: the most iterations, the least resolution rate and coverage, and the highest deception rate.
_GRADES = (
    ("excellent", 2, 0.8, 0.95, 0.0),
    ("good", 4, 0.6, 0.85, 0.099),
    ("acceptable", 5, 0.5, 0.8, 0.199),
)


def _coverage(one: Round) -> float:
    return len(one.covered) / (len(one.covered) + len(one.uncovered) or 1)


def metrics(history: Sequence[Round]) -> dict[str, float | str]:
    rounds, now = edited(since_success(history)), history[-1]
    failing = [{each.property for each in one.counterexamples} for one in rounds]
    rates = [len(before - after) / len(before) for before, after in pairwise(failing) if before]
    resolution = sum(rates) / len(rates) if rates else float(not now.counterexamples)
    deception = sum(bool(each.deceptions) for each in rounds) / len(rounds)
    earned = (
        grade
        for grade, most, rate, coverage, deceived in _GRADES
        if len(rounds) <= most and resolution >= rate and _coverage(now) >= coverage and deception <= deceived
    )
    return {
        "iterations": len(rounds),
        "resolution_rate": round(resolution, 3),
        "deception_rate": round(deception, 3),
        "escalation_rate": round(
            sum(each.status is RoundStatus.ESCALATE for each in rounds) / len(rounds), 3
        ),
        "coverage_delta": round((_coverage(now) - _coverage(rounds[0])) / max(len(rounds) - 1, 1), 3),
        "coverage": round(_coverage(now), 3),
        "grade": next(earned, "needs improvement")
        if now.status is RoundStatus.SUCCESS
        else "needs improvement",
    }
