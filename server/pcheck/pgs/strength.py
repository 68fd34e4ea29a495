"""Measures the strength of the properties that pass, by planting faults on the lines that they run."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from pcheck.engine.results import content_key, manner_key
from pcheck.formats import patterns
from pcheck.host.trees import Trees
from pcheck.model.testids import TestId
from pcheck.pgs.model import Round, Strength, Survivor
from pcheck.pgs.runner import PropertyRunner, Task
from pcheck.pgs.suite import PropertySuite
from pcheck.testing import runner_settings
from pcheck.testing.mutants.campaign import Campaign, NoBaselineError
from pcheck.testing.mutants.model import Fate, Mutant, Tally, Verdict
from pcheck.testing.mutants.reach import is_same_file
from pcheck.testing.mutants.store import VerdictStore
from pcheck.testing.scratch import scratch_checkout

# pytest adds a row's parameters to a name, and `test.prop` adds the seed to a title.
_PARAMETERS, _SEED = re.compile(r"\[.*", re.S), re.compile(r" \(with seed=-?\d+\)$")
_NOTICED = ("failed", "strategy", "flaky", "error")


class Budget(NamedTuple):
    seconds: float
    base: str
    """It is spent first on the lines that differ from this tree."""


def with_strength(
    now: Round, suite: PropertySuite, runner: PropertyRunner, tasks: Mapping[str, Task], budget: Budget
) -> Round:
    """`tasks` are for the properties that passed in this round."""
    try:
        verdicts = _verdicts(now.tree, suite, runner, tasks, budget)
    except NoBaselineError as error:
        return replace(now, strength=Strength(Tally(problem=str(error))))
    judged = [each for each in verdicts.values() if each.fate in (Fate.KILLED, Fate.SURVIVED)]
    measures = tuple(
        replace(
            measure,
            mutants=sum(measure.id in each.tests for each in judged),
            killed=sum(measure.id in each.killers for each in judged),
        )
        for measure in now.properties
    )
    survivors = []
    for mutant, verdict in verdicts.items():
        if verdict.fate is Fate.SURVIVED:
            named = (name for each in measures if each.id in verdict.tests for name in each.requirements)
            place = (mutant.path, mutant.line, mutant.original, mutant.mutated)
            survivors.append(Survivor(*place, tuple(dict.fromkeys(named)), verdict.tests))
    return replace(now, properties=measures, strength=Strength(Tally.of(verdicts.values()), tuple(survivors)))


def _verdicts(
    tree: str, suite: PropertySuite, runner: PropertyRunner, tasks: Mapping[str, Task], budget: Budget
) -> dict[Mutant, Verdict]:
    """Only of the mutants that some property reaches."""
    if not tasks:
        raise NoBaselineError("no property passes")
    workspace, trees, protocol = suite.workspace, suite.workspace.trees, suite.protocol
    not_code = (*protocol.test_files, *protocol.needs_no_tests, "**/node_modules/**")
    paths = [
        path
        for path in trees.objects(tree)
        if not patterns.matches(not_code, path) and not runner_settings.is_only_for_tests(path)
    ]
    manner = manner_key(workspace, runner.pytest, str(runner.seed), *sorted(tasks))
    store = VerdictStore(trees.git, content_key(workspace, tree, protocol), manner)
    with scratch_checkout(trees.git) as scratch:
        root = scratch.lay_out(trees, tree, trees.commit("HEAD"), is_current=True)
        tester = _PropertyTester(replace(runner, variables=scratch.variables), root, tasks)
        campaign = Campaign(scratch, dict.fromkeys(paths))
        changed = _on_changed_lines(campaign.mutants, trees, budget.base, tree)
        verdicts = campaign.run(tester, store, budget.seconds, first=changed)
    return {mutant: verdict for mutant, verdict in verdicts.items() if verdict.fate is not Fate.UNREACHED}


def _on_changed_lines(mutants: Collection[Mutant], trees: Trees, base: str, tree: str) -> set[Mutant]:
    paths = trees.difference(base, tree).keys() & {each.path for each in mutants}
    lines = {path: trees.written_lines(base, tree, path) for path in paths}
    return {each for each in mutants if each.line in lines.get(each.path, ())}


class _PropertyTester:
    """Every property that reaches a mutant is run on it, since each has a score of its own."""

    def __init__(self, runner: PropertyRunner, root: Path, tasks: Mapping[str, Task]) -> None:
        self._runner, self._root = runner, root
        self._tasks = {name: replace(task, stops_early=True) for name, task in tasks.items()}
        self._passing: set[str] = set()
        self._named: dict[TestId, str | None] = {}

    def known_reach(self, mutants: Collection[Mutant]) -> None:
        """A round does not measure lines."""

    def run_baseline(self) -> None:
        trials = self._runner.run(self._root, self._tasks)
        self._passing = {name for name, trial in trials.by_id.items() if trial.status == "passed"}
        if trials.problems:
            raise NoBaselineError(f"in the scratch checkout, {trials.problems[0]}")
        if not self._passing:
            raise NoBaselineError("no property passes in the scratch checkout")

    def tests_for(self, reaching: Collection[TestId]) -> tuple[str, ...] | None:
        for test in set(reaching) - self._named.keys():
            self._named[test] = self._property_of(test)
        return tuple(sorted(self._passing & {self._named[test] for test in reaching})) or None

    def run_mutant(self, tests: tuple[str, ...], timeout: float) -> Verdict:
        tasks = {name: self._tasks[name] for name in tests}
        trials = replace(self._runner, timeout=timeout, is_timeout_for_each=False).run(self._root, tasks)
        statuses = {name: trials.by_id[name].status if name in trials.by_id else None for name in tests}
        if killers := tuple(name for name in tests if statuses[name] in _NOTICED):
            return Verdict(Fate.KILLED, killers=killers)
        if "deadline" in statuses.values():
            return Verdict(Fate.TIMED_OUT)
        if None not in statuses.values():
            return Verdict(Fate.SURVIVED)
        return Verdict(Fate.of_broken_run("\n".join(trials.problems)))

    def _property_of(self, test: TestId) -> str | None:
        """jest puts the titles of the groups before a test's own."""
        name = (_PARAMETERS if test.file.endswith(".py") else _SEED).sub("", test.name)
        fitting = [
            each
            for each in map(TestId, self._tasks)
            if is_same_file(each.file, test.file) and f" {name}".endswith(f" {each.name}")
        ]
        return max(fitting, key=len, default=None)
