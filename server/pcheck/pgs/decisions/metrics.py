"""How well a stretch of rounds went."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pcheck.pgs.decisions.deception import edited, since_success
from pcheck.pgs.model import Round, RoundStatus


class _Grade(NamedTuple):
    name: str
    most_rounds: int
    least_resolution: float
    least_strength: float
    most_deception: float


_ACCEPTABLE = _Grade("acceptable", 5, 0.5, 0.6, 0.199)
_GRADES = [_Grade("excellent", 2, 0.8, 0.9, 0.0), _Grade("good", 4, 0.6, 0.75, 0.099), _ACCEPTABLE]
_LOWEST_GRADE = "needs improvement"
_LEAST_COVERAGE = 0.8
"""What stands in for strength in a round without mutants."""


def _grades_earned(now: Round) -> list[_Grade]:
    """Only killed mutants show that properties are strong, so the better grades need a verdict on all of them."""
    if now.status is not RoundStatus.SUCCESS:
        return []
    strength = _strength(now)
    if strength is None:
        return [_ACCEPTABLE] if _coverage(now) >= _LEAST_COVERAGE else []
    grades = [_ACCEPTABLE] if now.strength and now.strength.tally.not_tried else _GRADES
    return [grade for grade in grades if strength >= grade.least_strength]


def _grade(now: Round, rounds: int, resolution: float, deception: float) -> str:
    for grade in _grades_earned(now):
        is_steady = rounds <= grade.most_rounds and deception <= grade.most_deception
        if is_steady and resolution >= grade.least_resolution:
            return grade.name
    return _LOWEST_GRADE


def _coverage(one: Round) -> float:
    return len(one.covered) / (len(one.covered) + len(one.uncovered) or 1)


def _strength(one: Round) -> float | None:
    """The share of mutants that were killed. One that hung or crashed shows nothing about what a property asserts."""
    tally = one.strength.tally if one.strength else None
    if not tally or not (tally.killed or tally.survived):
        return None
    return tally.killed / (tally.killed + tally.survived)


def metrics(history: Sequence[Round]) -> dict[str, float | str]:
    rounds, now = edited(since_success(history)), history[-1]
    failing = [{each.property for each in one.counterexamples} for one in rounds]
    rates = [len(before - after) / len(before) for before, after in pairwise(failing) if before]
    resolution = sum(rates) / len(rates) if rates else float(not now.counterexamples)
    deception = sum(bool(each.deceptions) for each in rounds) / len(rounds)
    strength = _strength(now)
    return {
        "iterations": len(rounds),
        "resolution_rate": round(resolution, 3),
        "deception_rate": round(deception, 3),
        "escalation_rate": round(
            sum(each.status is RoundStatus.ESCALATE for each in rounds) / len(rounds), 3
        ),
        "coverage_delta": round((_coverage(now) - _coverage(rounds[0])) / max(len(rounds) - 1, 1), 3),
        "coverage": round(_coverage(now), 3),
        **({} if strength is None else {"strength": round(strength, 3)}),
        "grade": _grade(now, len(rounds), resolution, deception),
    }
