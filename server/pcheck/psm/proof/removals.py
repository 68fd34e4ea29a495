"""Which of the base's tests no longer run. Moving or renaming one is no removal."""

from collections import defaultdict
from collections.abc import Iterable

from pcheck.model.testruns import Case, Status
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.testing.source.model import Definition


def removed_tests(change: Change, older: Iterable[Case], now: Outcomes) -> list[Case]:
    """`older` are tests that ran as the base had them."""
    older = list({case.id: case for case in older}.values())
    missing: dict[tuple[str, object], list[Case]] = defaultdict(list)
    removed = []
    for case in older:
        if now.status(case.id) in (None, Status.SKIPPED):
            missing[case.file, change.definition(case, change.base) or case.id.leaf].append(case)
        elif _can_no_longer_fail(change, case):
            removed.append(case)
    if not missing:
        return removed
    older_ids, files = {case.id for case in older}, {*change.paths, *(file for file, _ in missing)}
    spare = {
        case: change.definition(case, change.new)
        for case in now.run.cases
        if case.status is not Status.SKIPPED and case.id not in older_ids and case.file in files
    }
    for cases in missing.values():
        written = change.definition(cases[0], change.base)
        # The rows of a table are counted, since their names may follow their order or their values.
        heirs = [case for case, code in spare.items() if _takes_over(cases[0], written, case, code)]
        if len(heirs) < len(cases):
            removed += cases
        else:
            for heir in heirs[: len(cases)]:
                del spare[heir]
    return removed


def _takes_over(old: Case, old_code: Definition | None, new: Case, new_code: Definition | None) -> bool:
    if old_code and new_code:
        is_emptied = new_code.asserts_nothing and not old_code.asserts_nothing
        return old_code.body == new_code.body or (old_code.name == new_code.name and not is_emptied)
    # A doctest is named after its module and function, and moves with them.
    return old.id.leaf.rpartition(".")[2] == new.id.leaf.rpartition(".")[2]


def _can_no_longer_fail(change: Change, case: Case) -> bool:
    """It has nothing left to assert, or is now allowed to fail, which disables it as surely as a skip."""
    if case.file not in change.paths:
        return False
    old, new = change.definition(case, change.base), change.definition(case, change.new)
    if not (old and new):
        return False
    has_gained_xfail = change.new_text(case.file).count("xfail") > change.old_text(case.file).count("xfail")
    return (new.asserts_nothing and not old.asserts_nothing) or (
        has_gained_xfail and new.disabled and not old.disabled
    )
