"""What a property's source says about its statements, and the verdict once it has run."""

from dataclasses import dataclass
from enum import IntEnum

from pcheck.pgs.model import Trial


class Dependence(IntEnum):
    """Whether something depends on the code under test. Of several, the highest counts."""

    NONE = 0
    IF_CALLED = 1
    """It names a plain Python function of the code, and the run shows whether that was called."""
    POSSIBLE = 2
    """It reads a file, starts a program or uses another library, any of which may lead to the code."""
    CERTAIN = 3

    @property
    def unwatched(self) -> "Dependence":
        """The same for something that runs before the property does, where no call is seen."""
        return Dependence.CERTAIN if self is Dependence.IF_CALLED else self


@dataclass(frozen=True)
class Step:
    """A statement of a property, or a branch of an expression."""

    marks: tuple[int, ...]
    """A run reports one of these on reaching it: a line in Python, or the number of a probe in JavaScript."""
    dependence: Dependence
    checks: bool
    """It may reject a result, and so fail the test."""
    always_fails: bool
    """Like `raise` or `return false`, so that the check is the condition which leads to it."""
    is_swallowed: bool
    """Any error in it is caught and dropped."""
    is_idle: bool
    """It does not fail by itself, like `return true` or a plain guard."""
    may_repeat: bool
    """It may run again after a later step, as in a loop."""


@dataclass(frozen=True)
class Outline:
    steps: tuple[Step, ...]
    """In the order in which they first run."""
    inputs: Dependence
    """That of the strategies, and of whatever else the steps may use without naming it."""


@dataclass(frozen=True)
class Verdict:
    vacuous: bool | None = None
    reason: str = ""
    accepts_any_result: bool = False
    has_dead_checks: bool = False
    """It accepted any result only because no input reached its checks."""


def verdict_of(outline: Outline | None, trial: Trial | None) -> Verdict:
    if outline is None or trial is None:
        return Verdict()
    names_code = any(step.dependence for step in outline.steps)
    may_use_code = names_code or outline.inputs or trial.called_code
    if trial.status == "failed":
        return Verdict(False if may_use_code else None)
    is_all_discarded = trial.status == "strategy" and trial.discarded and not trial.examples
    if trial.status != "passed" and not is_all_discarded:
        return Verdict()
    if not may_use_code:
        return Verdict(True, "it never uses the code")
    marks = set(trial.reached)
    reached = [step for step in outline.steps if marks.intersection(step.marks)]
    if not reached:  # Its first statement was not seen either, so the run could not be watched.
        return Verdict()
    if _is_all_swallowed(outline):
        return Verdict(True, "it catches and drops every error from the code")
    dependence = Dependence.CERTAIN if trial.called_code else max(step.dependence for step in reached)
    # With nothing but its guard run, a property has not looked at the inputs that the code made for it.
    if not names_code or not all(step.is_idle for step in reached):
        dependence = max(dependence, outline.inputs)
    if dependence is Dependence.NONE:
        return Verdict(True, "no input got past its guard to the code")
    if dependence is Dependence.IF_CALLED:
        return Verdict(True, "it names the code, but no input made it call it")
    if dependence is Dependence.POSSIBLE:
        return Verdict()
    if any(step.checks for step in reached) or any(step.always_fails for step in outline.steps):
        return Verdict(False)
    return Verdict(False, accepts_any_result=True, has_dead_checks=any(step.checks for step in outline.steps))


def _is_all_swallowed(outline: Outline) -> bool:
    """A later statement could still fail on what the code returned, and in a loop so could an earlier check.

    Steps that were not reached count too, since a fault may lead to them.
    """
    has_used_code = bool(outline.inputs)
    for step in outline.steps:
        has_used_code = has_used_code or bool(step.dependence)
        may_see_result = has_used_code or (step.checks and step.may_repeat)
        if not step.is_swallowed and (step.dependence or (may_see_result and not step.is_idle)):
            return False
    return any(step.is_swallowed for step in outline.steps)
