"""Plants faults on the changed lines, and reports those that the tests let through."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from pcheck.checks.context import UndecidedError
from pcheck.formats.text import Text
from pcheck.model.report import Finding, Severity
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.model import CHECK
from pcheck.psm.proof.outcomes import Outcomes
from pcheck.psm.proof.runs import Runs, SetupError
from pcheck.psm.proof.unrun import written_lines
from pcheck.testing.lines import FileLines
from pcheck.testing.mutants.campaign import Campaign, NoBaselineError
from pcheck.testing.mutants.model import Fate, Mutant, Tally, Verdict
from pcheck.testing.mutants.reach import is_same_file


@dataclass(frozen=True)
class Mutation:
    tally: Tally
    survivors: dict[Mutant, Finding] | None
    """None if no mutant could be tried."""


def mutate_change(
    runs: Runs, change: Change, sources: Sequence[str], flaky: Collection[TestId], budget: float
) -> Mutation:
    texts = {path: Text(path, change.new_text(path)) for path in sources}
    lines = {path: written_lines(change, text) for path, text in texts.items()}
    measured = runs.result("Running the tests", change.new, lines_of=sources).lines  # It is known by now.
    try:
        with runs.progress("Trying mutants of the changed lines"):
            campaign = Campaign(runs.lay_out(change.new), lines)
            tester = _SuiteTester(runs, flaky, _files_that_reach(campaign.mutants, measured))
            verdicts = campaign.run(tester, runs.verdict_store(change.new), budget)
    except NoBaselineError as error:
        return Mutation(Tally(problem=str(error)), None)
    survivors = [mutant for mutant, verdict in verdicts.items() if verdict.fate is Fate.SURVIVED]
    return Mutation(
        Tally.of(verdicts.values()), {each: _finding(texts[each.path], each) for each in survivors}
    )


def _files_that_reach(mutants: Sequence[Mutant], measured: Mapping[str, FileLines]) -> list[TestId] | None:
    """The files of tests that ran the mutants' statements. None if it could be any."""
    files: set[str] = set()
    for mutant in mutants:
        by_line = measured[mutant.path].test_files if mutant.path in measured else None
        statement = max((line for line in by_line or () if line <= mutant.line), default=None)
        if by_line is None or statement is None:
            return None
        files.update(by_line[statement])
    return None if "" in files else [TestId.of(file, "") for file in sorted(files)]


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

    def __init__(self, runs: Runs, flaky: Collection[TestId], files: list[TestId] | None) -> None:
        """No test outside the `files` reaches a mutant."""
        self._runs, self._flaky, self._files = runs, set(flaky), files
        self._baseline = Outcomes(Run(RunOutcome.EMPTY))

    def run_baseline(self) -> None:
        try:
            self._baseline = Outcomes(self._runs.run_in_place(self._files).run)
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
            result = self._runs.run_in_place(only, timeout, stops_early=not unsound)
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
