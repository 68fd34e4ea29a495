"""Runs the base's tests, as they were written, on the new code."""

from collections.abc import Sequence
from dataclasses import replace

from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.failures import Failures, sort_failures
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.runs import Runs


class OlderTests:
    """Making one runs those `in_doubt`, or all if that is None. `known` are the failures that are already explained."""

    def __init__(self, runs: Runs, change: Change, in_doubt: list[TestId] | None, known: Failures) -> None:
        self._runs, self._change = runs, change
        self._explained = {case.id for case in (*known.already, *known.flaky)}
        self._chosen = in_doubt
        self.outcomes = self._run()

    @property
    def is_whole_suite(self) -> bool:
        return self._chosen is None

    def differing(self, now: Outcomes) -> list[Case]:
        """The tests that pass now, and that as the base had them either fail or do not exist."""
        failed = {case.id for case in self._failed() if case.status is Status.FAILED}
        return [
            case
            for case in now.passes
            if case.id in failed or (self._has_run_file(case.file) and self.outcomes.status(case.id) is None)
        ]

    def failures(self, red: Sequence[Case], now: Outcomes) -> Failures:
        runs, change, failed = self._runs, self._change, self._failed()
        expected = self._changed_with_the_code(failed, red)
        # One that no longer runs needs a reason whether or not it failed by chance.
        expected |= {case.id for case in failed if case.name and now.status(case.id) is None}
        failures = sort_failures(runs, failed, change.old_tests_on_new_code, change.base, expected=expected)
        if failures.already and self._chosen and any(test.name for test in self._chosen):
            # They may fail only for want of the tests that come before them in their files.
            self._chosen = list(dict.fromkeys(TestId.of(test.file, "") for test in self._chosen))
            self.outcomes = self._run()
            return self.failures(red, now)
        failures.new = [each for case in failures.new for each in self._tests_in(case, failed)]
        return failures

    def _has_run_file(self, path: str) -> bool:
        return self._chosen is None or TestId.of(path, "") in self._chosen

    def _changed_with_the_code(self, failed: list[Case], red: Sequence[Case]) -> set[TestId]:
        """Those whose old form is expected to fail. On unchanged code, a failure is more likely chance."""
        if not self._change.code_paths:
            return set()
        changed = [case for case in failed if self._change.is_edited_or_gone(case)]
        if any(case.status is Status.UNLOADED for case in changed):
            # In a compiled language, one file that does not build takes the others with it.
            changed += [case for case in failed if case.status is Status.UNLOADED]
        return {case.id for case in (*changed, *red)}

    def _run(self) -> Outcomes:
        if self._chosen == []:
            return Outcomes(Run(RunOutcome.EMPTY))
        tree = self._change.old_tests_on_new_code
        doing = "Running the base's tests on the new code"
        # Where all are in doubt, the change may have taken a linter out of the test command.
        outcomes = Outcomes(self._runs.result(doing, tree, self._chosen, quickly=bool(self._chosen)).run)
        if outcomes.has_broken_off:  # If that was chance, each test's result is still to be seen.
            outcomes = Outcomes(self._runs.result(doing, tree, attempt=2).run)
        return outcomes

    def _failed(self) -> list[Case]:
        return [case for case in self.outcomes.failures if case.id not in self._explained]

    def _tests_in(self, failure: Case, failed: list[Case]) -> list[Case]:
        """A file that no longer loads has broken each test that passed in it."""
        if failure.name:
            return [failure]
        only = list(dict.fromkeys(case.id for case in failed))
        before = Outcomes(self._runs.result("Running the tests of the base", self._change.base, only).run)
        # Some runners name no file for a test that passes. It is then known by having no result now.
        tests = [
            case
            for case in before.passes
            if failure.file in ("", case.file) or not (case.file or self.outcomes.status(case.id))
        ]
        return [replace(case, status=Status.UNLOADED, detail=failure.detail) for case in tests]
