"""Tells the failures that a change brought from those that were there before, and from flaky tests."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from pcheck.model.testids import TestId
from pcheck.model.testruns import Case
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.runs import Runs
from pcheck.testing.places import cause_of

_ON_THE_BASE = "Trying the failures on the base"
_AGAIN = "Trying the failures again"


@dataclass
class Failures:
    new: list[Case] = field(default_factory=list)
    already: list[Case] = field(default_factory=list)
    flaky: list[Case] = field(default_factory=list)


def sort_failures(
    runs: Runs, cases: Iterable[Case], tree: str, base: str, *, expected: Collection[TestId] = ()
) -> Failures:
    """`cases` failed on `tree`. One is new only if it fails three times there, and not on the base.

    For one that is `expected` to fail, since it has changed with the code, once is enough.
    """
    failures = Failures()
    waiting = list({case.id: case for case in cases}.values())
    if not waiting:
        return failures
    before = _on_the_base(runs, waiting, base)
    failures.new = [case for case in waiting if case.id in expected and not before.fails_like(case)]
    waiting = [case for case in waiting if case.id not in expected or before.fails_like(case)]
    if not waiting:
        return failures
    second = Outcomes(runs.result(_AGAIN, tree, _ids(waiting), attempt=2).run)
    for case in waiting:
        if before.fails_like(case):
            (failures.flaky if second.has_passed(case.id) else failures.already).append(case)
    waiting = [case for case in waiting if not before.fails_like(case)]
    if not waiting:
        return failures
    third = Outcomes(runs.result("Trying the failures a third time", tree, _ids(waiting), attempt=3).run)
    passing_alone = []
    for case in waiting:
        if second.has_passed(case.id) != third.has_passed(case.id):
            failures.flaky.append(case)
        elif third.has_passed(case.id):
            passing_alone.append(case)
        else:
            failures.new.append(case)
    _sort_among_the_rest(runs, passing_alone, tree, base, failures)
    return failures


def _on_the_base(runs: Runs, cases: list[Case], base: str) -> Outcomes:
    """A test that fails there in another way may only lack the tests that come before it in its file."""
    alone = Outcomes(runs.result(_ON_THE_BASE, base, _ids(cases)).run)
    causes = {case.id: cause_of(case) for case in alone.failures if case.name}
    if all(causes.get(case.id) in (None, cause_of(case)) for case in cases):
        return alone
    files = list(dict.fromkeys(TestId.of(case.file, "") for case in cases))
    return Outcomes(runs.result(_ON_THE_BASE, base, files).run)


def _sort_among_the_rest(runs: Runs, cases: list[Case], tree: str, base: str, failures: Failures) -> None:
    """A test that passes by itself may still fail each time that the others run before it."""
    for case in cases:
        if not Outcomes(runs.result("Running all the tests again", tree, attempt=4).run).fails(case.id):
            failures.flaky.append(case)
        elif Outcomes(runs.result("Running the tests of the base", base).run).fails_like(case):
            failures.already.append(case)
        else:
            failures.new.append(case)


def _ids(cases: list[Case]) -> list[TestId]:
    return [case.id for case in cases]
