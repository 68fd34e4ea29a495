"""What a property's source says about its statements, and the verdict once it has run."""

from dataclasses import dataclass
from enum import IntEnum

from pcheck.pgs.model import Trial


class Dependence(IntEnum):
    """Whether something depends on the code under test. Of several, the highest counts."""

    NONE = 0
    POSSIBLE = 1
    """It reads a file, starts a program or uses another library, any of which may lead to the code."""
    CERTAIN = 2


@dataclass(frozen=True)
class Step:
    """A statement of a property, or a branch of an expression."""

    marks: tuple[int, ...]
    """A run reports one of these on reaching it: a line in Python, or the number of a probe in JavaScript."""
    dependence: Dependence
    checks: bool
    """It may reject a result."""
    is_swallowed: bool
    """Any error in it is caught and dropped."""
    is_idle: bool
    """It cannot fail, like `return true`."""


@dataclass(frozen=True)
class Outline:
    steps: tuple[Step, ...]
    """In the order of the source."""
    set_up: Dependence
    """That of the strategies, fixtures and hooks."""


@dataclass(frozen=True)
class Verdict:
    vacuous: bool | None = None
    reason: str = ""
    accepts_any_result: bool = False


def verdict_of(outline: Outline | None, trial: Trial | None) -> Verdict:
    if outline is None or trial is None:
        return Verdict()
    using = [step for step in outline.steps if step.dependence]
    if trial.status == "failed":
        return Verdict(False if using or outline.set_up else None)
    is_all_discarded = trial.status == "strategy" and trial.discarded and not trial.examples
    if trial.status != "passed" and not is_all_discarded:
        return Verdict()
    if not using and not outline.set_up:
        return Verdict(True, "it never uses the code")
    marks = set(trial.reached)
    reached = [step for step in outline.steps if marks.intersection(step.marks)]
    if not reached:  # Its first statement was not seen either, so the run could not be watched.
        return Verdict()
    dependence = max(step.dependence for step in reached)
    if not dependence or _is_all_swallowed(outline.steps):
        if outline.set_up:
            return Verdict()
        if dependence:
            return Verdict(True, "it catches and drops every error from the code")
        return Verdict(True, "no input got past its guard to the code")
    if dependence is Dependence.POSSIBLE:
        return Verdict()
    return Verdict(False, accepts_any_result=not any(step.checks for step in reached))


def _is_all_swallowed(steps: tuple[Step, ...]) -> bool:
    """A later statement could still fail on what the code returned, and in a loop so could an earlier check.

    Steps that were not reached count too, since a fault may lead to them.
    """
    has_used_code = False
    for step in steps:
        has_used_code = has_used_code or bool(step.dependence)
        if not step.is_swallowed and (step.checks or step.dependence or (has_used_code and not step.is_idle)):
            return False
    return True
