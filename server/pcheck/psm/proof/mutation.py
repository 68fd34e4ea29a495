"""Plants faults on the changed lines, and reports those that the tests let through."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pcheck.checks.context import UndecidedError
from pcheck.formats.text import Text
from pcheck.model.report import Finding, Severity
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Status
from pcheck.psm.proof.bench import SetupError
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.model import CHECK
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.runs import Runs
from pcheck.psm.proof.unrun import written_lines
from pcheck.testing.mutants.campaign import Campaign, NoBaselineError, Reach
from pcheck.testing.mutants.model import Fate, Mutant, Tally, Verdict
from pcheck.testing.mutants.reach import is_same_file
from pcheck.testing.results import SuiteResult


@dataclass(frozen=True)
class Mutation:
    tally: Tally
    survivors: dict[Mutant, Finding] | None
    """None if no mutant could be tried."""


def mutate_change(
    runs: Runs,
    change: Change,
    sources: Sequence[str],
    measured: SuiteResult,
    flaky: Collection[TestId],
    budget: float,
) -> Mutation:
    """`measured` is the proof's own run of all the tests."""
    texts = {path: Text(path, change.new_text(path)) for path in sources}
    lines = {path: written_lines(change, text) for path, text in texts.items()}
    try:
        with runs.progress("Trying mutants of the changed lines"):
            # A file that the test command has rewritten is never among those measured.
            are_intact = all(path in measured.lines for path in sources)
            campaign = Campaign(runs.checkout.lay_out(change.new, may_be_used=are_intact), lines)
            tester = _SuiteTester(runs, flaky, measured)
            verdicts = campaign.run(tester, runs.verdict_store(change.new), budget)
    except NoBaselineError as error:
        return Mutation(Tally(problem=str(error)), None)
    survivors = [mutant for mutant, verdict in verdicts.items() if verdict.fate is Fate.SURVIVED]
    return Mutation(
        Tally.of(verdicts.values()), {each: _finding(texts[each.path], each) for each in survivors}
    )


def _finding(text: Text, mutant: Mutant) -> Finding:
    comment = "#" if text.path.endswith(".py") else "//"
    waiver = f"{comment} pcheck-ignore {CHECK}/surviving-mutant: the reason"
    return Finding(
        "surviving-mutant",
        text.line_place(mutant.line),
        f"No test fails when {mutant.description}",
        f"Add a test that tells the two apart, or write `{waiver}` above the line.",
        about=mutant.original,
        severity=Severity.WARNING,
    )


class _SuiteTester:
    """The repository's own test command. A test that fails without a mutant, or is flaky, kills nothing."""

    def __init__(self, runs: Runs, flaky: Collection[TestId], measured: SuiteResult) -> None:
        self._runs, self._flaky, self._measured = runs, set(flaky), measured
        self._baseline = Outcomes(measured.run)
        self._files: list[TestId] | None = None
        """No test outside these reaches a mutant. None if any could."""

    def known_reach(self, mutants: Collection[Mutant]) -> Reach | None:
        """Where only the files of the tests are known, the run with probes is narrowed to those."""
        reaching: dict[Mutant, list[TestId]] = {}
        for mutant in mutants:
            lines = self._measured.lines.get(mutant.path)
            if not lines or mutant.line not in lines.tests:
                return None
            reaching[mutant] = [TestId.of(*test.partition("::")[::2]) for test in lines.tests[mutant.line]]
        named = {test for tests in reaching.values() for test in tests}
        if all(test.name for test in named):
            tests = {mutant: self.tests_for(each) for mutant, each in reaching.items()}
            return Reach(tests, self._measured.seconds)
        of_runner = {case.file for case in self._baseline.run.cases}
        files = [[each for each in of_runner if is_same_file(each, test.file)] for test in named]
        if all(files):
            self._files = [TestId.of(file, "") for file in sorted(set().union(*files))]
        return None

    def run_baseline(self) -> None:
        try:
            self._baseline = Outcomes(self._runs.checkout.run(self._files).run)
        except UndecidedError as error:
            raise NoBaselineError(str(error)) from None
        if not self._baseline.passes:
            summary = self._baseline.run.summary
            raise NoBaselineError(f"no test passes with probes in the changed files ({summary})")

    def tests_for(self, reaching: Collection[TestId]) -> tuple[str, ...] | None:
        chosen: set[str] = set()
        # Only pytest can be told which tests of a file to run, and it runs all the rows of a table.
        for file, name in {(each.file, each.leaf if each.file.endswith(".py") else "") for each in reaching}:
            cases = [
                case
                for case in self._baseline.run.cases
                if name in ("", case.id.leaf) and is_same_file(case.file, file)
            ]
            if not cases:  # It ran on import, or under a runner that does not say which test is running.
                return ()
            chosen.update(case.id for case in cases if self._is_sound(case))
        return tuple(sorted(chosen)) or None

    def run_mutant(self, tests: tuple[str, ...], timeout: float) -> Verdict:
        unsound = {case.id for case in self._baseline.failures} | self._flaky
        try:
            only = [TestId(test) for test in tests] or None
            is_sure = not any(bad.may_share_file(test) for bad in unsound for test in only or [TestId("")])
            result = self._runs.checkout.run(only, timeout, stops_early=is_sure)
        except SetupError:
            return Verdict(Fate.NOT_COMPILED)
        except UndecidedError:
            return Verdict(Fate.CRASHED)
        now = Outcomes(result.run)
        failures = [case for case in now.failures if case.id not in unsound]
        if killers := [case.id for case in failures if case.status is Status.FAILED]:
            return Verdict(Fate.KILLED, killers=tuple(killers))
        if now.passes and not failures:
            return Verdict(Fate.SURVIVED)
        said = "\n".join([result.output, *(case.detail for case in failures)])
        return Verdict(Fate.of_broken_run(said))

    def _is_sound(self, case: Case) -> bool:
        return case.status is Status.PASSED and case.id not in self._flaky
