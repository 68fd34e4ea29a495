"""Shows which tests pass only because of the change."""

import re
from dataclasses import dataclass, field

from pcheck.model.testruns import Case, Status
from pcheck.psm.decisions.redtests import is_for_want_of_code
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.older import OlderTests
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.runs import Runs
from pcheck.testing.source import is_source

_DOING = "Running the tests on the base's code"
_TOOL_FOLDER = re.compile(r"\.(?:github|gitlab|circleci|vscode|devcontainer|changeset)/")
"""What is in these switches no test off."""


@dataclass
class OnOldCode:
    red: list[Case] = field(default_factory=list)
    flaky: list[Case] = field(default_factory=list)
    switched_off: list[Case] = field(default_factory=list)
    """Tests that the change left alone, and that run on the base's code but not on the new."""
    needs_sound_base: bool = False
    """Tests did not load, for an unknown cause. That is a red only if the base's own tests do load."""


def run_on_old_code(
    runs: Runs, change: Change, now: Outcomes, older: OlderTests, seconds: float
) -> OnOldCode:
    """The skipped tests go along, since the new code may be what switches them off. `now` took these `seconds`."""
    tree, differing_ids = change.new_tests_on_old_code, {case.id for case in older.differing(now)}
    touched = [
        case
        for case in now.passes
        if case.id in differing_ids or change.is_touched(case) or change.may_have_new_data(case)
    ]
    skipped = [
        case for case in now.run.cases if case.status is Status.SKIPPED and not change.is_touched(case)
    ]
    if all(_TOOL_FOLDER.match(path) for path in change.code_paths):
        skipped = []
    only = [case.id for case in (*touched, *skipped)]
    # With no test to point at, the red may be an older one: one that was committed red, or whose data has changed.
    may_be_older = any(map(is_source, change.code_paths)) and (
        older.is_whole_suite or not any(map(change.is_touched, touched))
    )
    if not (only or may_be_older):
        return OnOldCode()
    if not touched:
        before = Outcomes(runs.result(_DOING, tree, None if may_be_older else only, quickly=True).run)
    elif finished := runs.unless_hanging(_DOING, tree, only, seconds):
        before = Outcomes(finished.run)
    else:
        return _after_hang(runs, change, touched, skipped)
    found = OnOldCode(_reds_among(touched, change, before))
    if may_be_older and not found.red:
        before = Outcomes(runs.result(_DOING, tree, quickly=True).run)
        _add_older_reds(
            runs, change, [case for case in now.passes if _is_older_red(change, case, before)], found
        )
    gone = (case for case in before.passes if now.status(case.id) in (None, Status.SKIPPED))
    found.switched_off = [case for case in gone if not change.is_touched(case)]
    red_files = {"", *(case.file for case in found.red)}
    found.needs_sound_base = any(
        case.status is Status.UNLOADED and case.file in red_files and not is_for_want_of_code(case)
        for case in before.failures
    ) and bool(found.red and not before.passes)
    return found


def _after_hang(runs: Runs, change: Change, touched: list[Case], skipped: list[Case]) -> OnOldCode:
    """The change has mended an endless loop or wait. Which of its tests hung is not known."""
    found = OnOldCode(_likeliest(touched, change), needs_sound_base=True)
    if ids := [case.id for case in skipped]:
        before = Outcomes(runs.result(_DOING, change.new_tests_on_old_code, ids, quickly=True).run)
        found.switched_off = [case for case in before.passes if case.id in ids]
    return found


def _reds_among(touched: list[Case], change: Change, before: Outcomes) -> list[Case]:
    failed, unloaded = [], []
    for case in touched:
        status = before.status(case.id)
        # A test that is written inside new code cannot exist without it.
        if status is Status.FAILED or (status is None and case.file in change.code_paths):
            failed.append(case)
        elif status is Status.UNLOADED:
            unloaded.append(case)
    return failed + _likeliest(unloaded, change)


def _likeliest(suspects: list[Case], change: Change) -> list[Case]:
    """What keeps tests from loading or finishing is far more likely a new one than an edited one."""
    return [case for case in suspects if not change.definition(case, change.base)] or suspects


def _is_older_red(change: Change, case: Case, before: Outcomes) -> bool:
    """A test that only shares a file or a package with something new has not failed."""
    status = before.status(case.id)
    return status is Status.FAILED or (status is Status.UNLOADED and not change.test_paths)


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
