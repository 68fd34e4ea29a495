"""What one run says about each test."""

from collections import defaultdict

from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, RunOutcome, Status

_WORST_FIRST = (Status.FAILED, Status.UNLOADED, Status.PASSED, Status.SKIPPED)
WHOLE_SUITE = TestId("")


class Outcomes:
    """A file that does not load is a failure whose id is its path. A run that broke off is one of the `WHOLE_SUITE`."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._by_name: dict[str, list[Case]] = defaultdict(list)
        for case in run.cases:
            self._by_name[case.name].append(case)
        self.failures = [case for case in run.cases if case.status in (Status.FAILED, Status.UNLOADED)]
        if not self.failures and run.outcome not in (RunOutcome.GREEN, RunOutcome.EMPTY):
            self.failures = [Case("", Status.UNLOADED, detail=run.summary)]
        self.passes = [case for case in run.cases if case.status is Status.PASSED]
        self._unloaded_files = {case.file for case in self.failures if case.status is Status.UNLOADED}
        self._passing_files = {case.file for case in self.passes}

    def status(self, test: TestId) -> Status | None:
        """None if the run has no such test."""
        if not test.name:
            if test.file in self._unloaded_files or self.has_broken_off:
                return Status.UNLOADED
            has_run = test.file in self._passing_files or any(
                case.file == test.file for case in self.failures
            )
            return Status.PASSED if has_run or not test.file else None
        found = {case.status for case in self._by_name.get(test.name, ()) if case.id.may_share_file(test)}
        if found:
            return min(found, key=_WORST_FIRST.index)
        return (
            Status.UNLOADED
            if (test.file and test.file in self._unloaded_files) or self.has_broken_off
            else None
        )

    def fails(self, test: TestId) -> bool:
        if test == WHOLE_SUITE:
            return "" in self._unloaded_files
        return self.status(test) in (Status.FAILED, Status.UNLOADED)

    def fails_like(self, case: Case) -> bool:
        """A test that could not even be loaded has not failed in the way that one which ran has."""
        return self.fails(case.id) and (not case.name or self.status(case.id) is case.status)

    def has_passed(self, test: TestId) -> bool:
        return not self.fails(test) if test == WHOLE_SUITE else self.status(test) is Status.PASSED

    @property
    def has_broken_off(self) -> bool:
        """It ended before any test had a result."""
        return "" in self._unloaded_files and not any(case.name for case in self.run.cases)
