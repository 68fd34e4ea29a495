"""For a declared cycle: sets aside the tests that failed before it began, and those that are flaky."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pcheck.formats.wording import series
from pcheck.model.protocol import Protocol
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.psm.proof.bench import Bench
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.failures import sort_failures
from pcheck.psm.proof.model import CannotProveError
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.rules import rules_of_step
from pcheck.psm.proof.runs import Runs


@dataclass(frozen=True)
class SortedRun:
    run: Run
    """Without the failures that were set aside."""
    already_failing: tuple[TestId, ...] = ()
    flaky: tuple[TestId, ...] = ()

    @property
    def set_aside(self) -> tuple[TestId, ...]:
        return *self.already_failing, *self.flaky

    @property
    def summary(self) -> str:
        parts = [self.run.summary]
        if self.already_failing:
            parts.append(f"{series(self.already_failing, most=3)} failed before")
        if self.flaky:
            parts.append(f"{series(self.flaky, most=3)} is flaky")
        return "; ".join(parts)


def without_old_failures(
    bench: Bench, protocol: Protocol, check: str, change: Change, run: Run, is_own: Callable[[Case], bool]
) -> SortedRun:
    """`run` was made on the change's new version. A failure that `is_own` is the cycle's business whatever its past."""
    doubtful = [case for case in Outcomes(run).failures if case.id and not is_own(case)]
    if not doubtful or run.outcome is RunOutcome.INCOMPLETE:
        return SortedRun(run)
    runs = Runs(bench, rules_of_step(bench.workspace.catalog, protocol, check), change.base, change.paths)
    try:
        failures = sort_failures(runs, doubtful, change.new, change.base)
    except CannotProveError:
        return SortedRun(run)
    aside = SortedRun(
        run, tuple(case.id for case in failures.already), tuple(case.id for case in failures.flaky)
    )
    if not aside.set_aside:
        return aside
    kept = [case for case in run.cases if case.status is Status.PASSED or case.id not in aside.set_aside]
    return replace(aside, run=Run.of(kept))
