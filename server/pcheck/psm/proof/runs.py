"""Runs the tests on any content, in the scratch checkout, unless the result is known."""

from collections.abc import Collection
from dataclasses import replace

from pcheck.checks.context import UndecidedError
from pcheck.checks.shell import TimedOutError
from pcheck.engine.results import content_key, manner_key
from pcheck.formats.text import digest
from pcheck.host.process import OUTPUT_LINES, last_lines
from pcheck.model.testids import TestId
from pcheck.model.testruns import RunOutcome
from pcheck.psm.proof.bench import Bench, Checkout
from pcheck.psm.proof.model import CannotProveError
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.rules import Rules
from pcheck.testing.mutants.store import VerdictStore
from pcheck.testing.results import ResultKey, ResultStore, SuiteResult, hang_limit


class Runs:
    def __init__(self, bench: Bench, rules: Rules, commit: str, changed: Collection[str]) -> None:
        self._bench, self._rules = bench, rules
        self.checkout = Checkout(bench, rules, commit, changed)
        self._store = ResultStore(bench.workspace.trees.git)
        self.progress = bench.options.progress
        self._keys: dict[str, ResultKey] = {}
        self._made: dict[ResultKey, SuiteResult] = {}

    def result(
        self,
        doing: str,
        tree: str,
        only: Collection[TestId] | None = None,
        *,
        lines_of: Collection[str] = (),
        attempt: int = 1,
        quickly: bool = False,
        limit: float | None = None,
    ) -> SuiteResult:
        """It has the tests in `only`, and perhaps more. Each `attempt` is a run of its own.

        A run is made `quickly` only on a mixture of two versions, where nothing but the tests matters.
        One that outlasts a `limit`, in seconds, raises TimedOutError.
        """
        if only is not None and not all(only):
            only = None  # An empty id stands for the suite as a whole.
        whole_key = self.key(tree)
        if attempt > 1:
            whole_key = replace(whole_key, manner=digest(whole_key.manner, str(attempt)))
        # A quick run leaves out the linters, so it must never be taken for a full one.
        of_all = replace(whole_key, manner=digest(whole_key.manner, "quickly")) if quickly else whole_key
        key = of_all if only is None else replace(of_all, manner=digest(of_all.manner, "of", *sorted(only)))
        for each in dict.fromkeys((whole_key, of_all, key)):
            known = self._known(each)
            if known and set(lines_of) <= set(known.asked_lines_of):
                return known
        with self._bench.options.progress(doing):
            result = self._run(tree, only, lines_of, quickly, limit)
            if only is not None and Outcomes(result.run).has_broken_off:
                # The command may have failed on the options that choose tests, which says nothing of the code.
                key, result = of_all, self._run(tree, None, lines_of, quickly, limit)
        self._made[key] = result
        self._store.put(key, replace(result, may_be_reused=result.run.outcome is RunOutcome.GREEN))
        return result

    def unless_hanging(
        self, doing: str, tree: str, only: Collection[TestId], usual_seconds: float
    ) -> SuiteResult | None:
        """A quick run, or None if it takes far longer than usual. The protocol's own limit is still an error."""
        limit = hang_limit(usual_seconds)
        is_shorter = usual_seconds and limit < self._rules.check.timeout
        try:
            return self.result(doing, tree, only, quickly=True, limit=limit if is_shorter else None)
        except TimedOutError:
            return None

    def has_passed_a_test(self, tree: str) -> bool:
        """In any run that this proof has made on it."""
        content = self.key(tree).content
        return any(key.content == content and Outcomes(each.run).passes for key, each in self._made.items())

    def keep_failures(self) -> None:
        """Lets the runs that had failures be used again too, now that a proof has explained those."""
        for key, result in self._made.items():
            if result.run.outcome is not RunOutcome.GREEN:
                self._store.put(key, result)

    def verdict_store(self, tree: str) -> VerdictStore:
        key, bench = self.key(tree), self._bench
        return VerdictStore(bench.workspace.trees.git, key.content, key.manner, may_reuse=bench.options.cache)

    def _known(self, key: ResultKey) -> SuiteResult | None:
        if key in self._made:
            return self._made[key]
        stored = self._store.get(key) if self._bench.options.cache else None
        return stored if stored and stored.may_be_reused else None

    def key(self, tree: str) -> ResultKey:
        if tree not in self._keys:
            rules, workspace = self._rules, self._bench.workspace
            folders = (suite.folder for suite in self.checkout.suites)
            manner = manner_key(workspace, rules.check.run, rules.setup or "", *folders)
            self._keys[tree] = ResultKey(content_key(workspace, tree, rules.protocol), manner)
        return self._keys[tree]

    def _run(
        self,
        tree: str,
        only: Collection[TestId] | None,
        lines_of: Collection[str],
        quickly: bool,
        limit: float | None,
    ) -> SuiteResult:
        self.checkout.lay_out(tree)
        try:
            return self.checkout.run(only, limit, lines_of=lines_of, quickly=quickly)
        except UndecidedError as error:
            if limit and isinstance(error, TimedOutError):
                raise
            output = last_lines(error.output, OUTPUT_LINES)
            raise CannotProveError("cannot-run", str(error), error.fix or "", output) from None
