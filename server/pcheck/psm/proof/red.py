"""Shows which tests pass only because of the change."""

from dataclasses import dataclass, field

from pcheck.model.testruns import Case, Status
from pcheck.psm.decisions.redtests import is_for_want_of_code
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.runs import Runs

_DOING = "Running the new tests on the base's code"


@dataclass
class OnOldCode:
    red: list[Case] = field(default_factory=list)
    flaky: list[Case] = field(default_factory=list)
    switched_off: list[Case] = field(default_factory=list)
    """Tests that the change left alone, and that run on the base's code but not on the new."""
    needs_sound_base: bool = False
    """Tests did not load, for an unknown cause. That is a red only if the base's own tests do load."""


def run_on_old_code(runs: Runs, change: Change, now: Outcomes) -> OnOldCode:
    """The skipped tests go along, since the new code may be what switches them off."""
    tree = change.new_tests_on_old_code
    touched = [case for case in now.passes if change.is_touched(case)]
    skipped = [
        case for case in now.run.cases if case.status is Status.SKIPPED and not change.is_touched(case)
    ]
    only = [case.id for case in (*touched, *skipped)] if touched else None
    before = Outcomes(
        runs.result(_DOING if touched else "Running the tests on the base's code", tree, only).run
    )
    found = OnOldCode([case for case in touched if _was_red(change, case, before)])
    if not found.red and (not touched or change.older_tests_in_doubt() is None):
        # The red may be an older test: one that was committed red, or whose data has changed.
        before = Outcomes(runs.result(_DOING, tree).run)
        _add_older_reds(runs, change, [case for case in now.passes if before.fails(case.id)], found)
    gone = (case for case in before.passes if now.status(case.id) in (None, Status.SKIPPED))
    found.switched_off = [case for case in gone if not change.is_touched(case)]
    red_files = {"", *(case.file for case in found.red)}
    found.needs_sound_base = any(
        case.status is Status.UNLOADED and case.file in red_files and not is_for_want_of_code(case)
        for case in before.failures
    ) and bool(found.red)
    return found


def _was_red(change: Change, case: Case, before: Outcomes) -> bool:
    """A test that is written inside new code cannot exist without it."""
    return before.fails(case.id) or (before.status(case.id) is None and case.file in change.code_paths)


def _add_older_reds(runs: Runs, change: Change, cases: list[Case], found: OnOldCode) -> None:
    """Nothing in the change speaks for these, so each must do the same twice to rule out chance."""
    if not cases:
        return
    ids = [case.id for case in cases]
    before = Outcomes(runs.result("Confirming the red", change.new_tests_on_old_code, ids, attempt=2).run)
    after = Outcomes(runs.result("Confirming the green", change.new, ids, attempt=2).run)
    for case in cases:
        is_steady = before.fails(case.id) and after.has_passed(case.id)
        (found.red if is_steady else found.flaky).append(case)
