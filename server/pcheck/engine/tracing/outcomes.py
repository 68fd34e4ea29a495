"""What runs of the tests say about each test as it is written."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pcheck.model.testruns import Case, Run, Status
from pcheck.model.tracing import LastResult
from pcheck.testing.source.matching import defining
from pcheck.testing.source.model import Definition

_RESULTS = {
    Status.FAILED: LastResult.FAIL,
    Status.UNLOADED: LastResult.FAIL,
    Status.PASSED: LastResult.PASS,
    Status.SKIPPED: LastResult.SKIPPED,
}
_WORST_FIRST = (LastResult.FAIL, LastResult.PASS, LastResult.SKIPPED)


def results_of(tests: Sequence[Definition], runs: Iterable[Sequence[Case]]) -> dict[Definition, LastResult]:
    """For all the tests of one file, and the cases of that file in each run. The newest run of a case counts."""
    by_name: dict[str, list[Definition]] = defaultdict(list)
    for test in tests:
        for name in {test.name, *test.aliases}:
            by_name[name].append(test)
    with_aliases = [test for test in tests if test.aliases]
    found: dict[Definition, list[LastResult]] = defaultdict(list)
    seen: set[str] = set()
    for cases in runs:
        for case in (case for case in cases if case.name not in seen):
            if not case.name:  # The file as a whole did not load, or was skipped.
                meant = [] if seen else list(tests)
            else:
                names = (
                    case.name,
                    case.id.own_title,
                    case.id.leaf,
                    case.name.partition("/")[2].partition("/")[0],
                )
                near = dict.fromkeys(test for name in names for test in by_name.get(name, ()))
                meant = defining(list(near) or with_aliases, case.id, case.suite)
            for test in meant:
                found[test].append(_RESULTS[case.status])
        if any(not case.name for case in cases):
            break
        seen.update(case.name for case in cases)
    return {test: min(results, key=_WORST_FIRST.index) for test, results in found.items()}


def cases_by_file(runs: Iterable[Run]) -> dict[str, list[list[Case]]]:
    found: dict[str, list[list[Case]]] = defaultdict(list)
    for run in runs:
        in_run: dict[str, list[Case]] = defaultdict(list)
        for case in run.cases:
            in_run[case.file].append(case)
        for file, cases in in_run.items():
            found[file].append(cases)
    return found
