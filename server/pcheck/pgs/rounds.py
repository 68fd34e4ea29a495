"""One round: run the properties, classify what fails, and judge what was edited since the last."""

import re
import threading
from contextlib import suppress
from dataclasses import replace

from pcheck.checks.shell import command_lines
from pcheck.formats.fingerprints import content_hash
from pcheck.formats.wording import excerpt
from pcheck.host.git import GitError
from pcheck.host.signoffs import approved_hashes
from pcheck.model.errors import PcheckError
from pcheck.pgs.decisions.classify import classify, needs_confined_run
from pcheck.pgs.decisions.deception import deceptions
from pcheck.pgs.decisions.ledger import PropertyToday, settle
from pcheck.pgs.measures import measures_of
from pcheck.pgs.model import Basis, Counterexample, Deception, DeceptionSeverity, Round, RoundStatus
from pcheck.pgs.opinions import with_opinions
from pcheck.pgs.replay import OpenCounterexample, replayed
from pcheck.pgs.runner import PropertyRunner, Task, Trials
from pcheck.pgs.selection import Selection, base_tree, selected
from pcheck.pgs.store import RoundHistory, RoundStore, ruled
from pcheck.pgs.strength import Budget, with_strength
from pcheck.pgs.suite import PropertySuite
from pcheck.pgs.vacuity.model import Dependence, Outline, verdict_of
from pcheck.pgs.vacuity.outlines import outlines_of
from pcheck.testing import runners

_TROUBLES = {
    "flaky": "is flaky",
    "deadline": "missed its deadline",
    "error": "could not be run",
    "skipped": "is skipped",
}


class Referee:
    def __init__(
        self,
        suite: PropertySuite,
        cancel: threading.Event,
        *,
        model: bool,
        seed: int | None = None,
        selection: Selection | None = None,
    ) -> None:
        self.suite, self.model, self.cancel = suite, model, cancel
        self.store = RoundStore(suite.workspace)
        self.seed = suite.check.seed if seed is None else seed
        files = suite.workspace.files
        lines = command_lines(suite.check, suite.protocol, files)
        starts = (re.match(r"[^;&|]*?\bpytest\b", line) for line in lines)
        pytest = next((start[0] for start in starts if start), runners.pytest_command(files))
        self.runner = PropertyRunner(pytest, self.seed, suite.check.timeout, cancel)
        self.selection = selection or Selection()
        self.outlines: dict[str, Outline] = {}
        self.problems: list[str] = []
        self.bases: dict[str, Basis] = {}

    def play(self, mutation_budget: float | None = None) -> RoundHistory:
        """Records the round, and returns the history that ends with it. With a budget, it tries mutants too."""
        suite, history = self.suite, self.store.read()
        # A property with an open counterexample is always run, so no selection can get round it.
        chosen = {*selected(suite, self.selection)}
        chosen |= {prop.id for prop in map(suite.successor, history.open) if prop}
        properties = [prop for prop in suite.properties.values() if prop.id in chosen]
        self.outlines = outlines_of(properties, suite.sources_of_root)
        for prop in properties:
            try:
                self.bases[prop.id] = suite.basis(prop)
            except PcheckError as error:
                self.problems.append(str(error))
        self.problems += [f"{path} does not parse" for path in suite.unparsed]
        if not suite.properties and not suite.unparsed:
            self.problems.append("There are no properties: no test uses Hypothesis's @given or fast-check")
        successors: list[tuple[Counterexample, str | None]] = []
        if not (self.problems and suite.properties):
            for old in history.open:
                successor = suite.successor(old)
                successors.append((old, successor.id if successor else None))
        trials = self._run({name: [old for old, now in successors if now == name] for name in self.bases})
        fresh = self._classified(trials)
        is_whole = not (suite.unparsed or trials.problems or len(self.bases) < len(chosen))
        # While some property cannot run, nothing can be said to be closed or weakened.
        kept, weakenings = self._settled(successors, trials, fresh) if is_whole else (history.open, [])
        # A property has one open counterexample at a time, even after a rename.
        still_open = {each.property for each in kept}
        taken = still_open | {name for old, name in successors if old.property in still_open}
        found = [*kept, *(each for name, each in fresh.items() if name not in taken)]
        found = [self._as_ruled(each, history) for each in found]
        found = with_opinions(found, history.open, suite, self.cancel) if self.model else found
        now = self._round(trials, found, weakenings, chosen)
        now = replace(now, edit=self._edit(now, history))
        now = replace(now, deceptions=(*now.deceptions, *deceptions([*history.rounds, now], history.rulings)))
        if any(each.severity is DeceptionSeverity.HIGH for each in now.deceptions):
            now = replace(now, status=RoundStatus.ESCALATE)
        if mutation_budget is not None:
            passed = {name for name, trial in trials.by_id.items() if trial.status == "passed"}
            tasks = {name: self._task(name) for name in self.bases if name in passed}
            base = base_tree(suite.workspace.trees, self.selection.changed_since or "HEAD")
            now = with_strength(now, suite, self.runner, tasks, Budget(mutation_budget, base))
        self.store.add(now)
        return replace(history, rounds=(*history.rounds, now))

    def _task(self, name: str) -> Task:
        return Task(self.suite.properties[name].arguments, self.bases[name].domain, self.bases[name].unless)

    def _watched_task(self, name: str) -> Task:
        steps = self.outlines[name].steps if name in self.outlines else ()
        return replace(
            self._task(name),
            marks=[mark for step in steps for mark in step.marks],
            using_marks=[
                mark for step in steps if step.dependence is Dependence.CERTAIN for mark in step.marks
            ],
            checking_marks=[
                mark for step in steps if step.checks and not step.always_fails for mark in step.marks
            ],
        )

    def _run(self, earlier: dict[str, list[Counterexample]]) -> Trials:
        tasks = {
            name: replace(self._watched_task(name), pins=[old.trial.state for old in olds if old.trial.state])
            for name, olds in earlier.items()
        }
        watching = replace(self.runner, code_modules=self.suite.sources_of_root.code_modules)
        trials = watching.run(self.suite.workspace.root, tasks)
        self.problems += trials.problems
        for name in tasks:
            trial = trials.by_id.get(name)
            if self.suite.properties[name].is_empty:
                self.problems.append(f"{name} checks nothing")
            elif trial and trial.status in _TROUBLES:
                self.problems.append(
                    f"{name} {_TROUBLES[trial.status]}"
                    + (f": {excerpt(trial.error, 200)}" if trial.error else "")
                )
            elif not trial and not trials.problems:
                why = "; its title is computed, so give it a plain one" if re.search(r"%\w|\$", name) else ""
                self.problems.append(f"{name} did not run{why}")
        return trials

    def _classified(self, trials: Trials) -> dict[str, Counterexample]:
        failed = {
            name: trial
            for name, trial in trials.by_id.items()
            if trial.status in ("failed", "strategy") and name in self.bases
        }
        tasks = {
            name: replace(self._task(name), confined=True)
            for name, trial in failed.items()
            if needs_confined_run(trial)
        }
        confined = self.runner.run(self.suite.workspace.root, tasks).by_id
        found = {}
        for name, trial in failed.items():
            prop, basis = self.suite.properties[name], self.bases[name]
            trial, kind, confidence, reason = classify(trial, confined.get(name), basis)
            sources = self.suite.sources(prop)
            found[name] = Counterexample(
                name,
                prop.form,
                basis,
                replace(trial, pins={}, reached=()),
                self.seed,
                kind,
                confidence,
                reason,
                sources,
            )
        return found

    def _settled(
        self,
        successors: list[tuple[Counterexample, str | None]],
        trials: Trials,
        fresh: dict[str, Counterexample],
    ) -> tuple[list[Counterexample], list[Deception]]:
        suite = self.suite
        signed = approved_hashes(suite.workspace.files)
        opened = [
            OpenCounterexample(old, self.bases.get(name or ""), trials.by_id.get(name or ""))
            for old, name in successors
        ]
        old_results = replayed(suite, self.runner, opened)
        settled = []
        for (old, basis, trial), (_, name) in zip(opened, successors, strict=True):
            is_signed = (
                basis
                and basis.files
                and all(content_hash(suite.context.text(f)) in signed for f in basis.files)
            )
            old_form, elsewhere = old_results[old.property]
            now = PropertyToday(
                old_form,
                basis,
                trial,
                fresh.get(name or ""),
                suite.has_edited(old),
                bool(is_signed),
                elsewhere,
            )
            settled.append(settle(old, now))
        return [old for old, _ in settled if old], [deception for _, deception in settled if deception]

    @staticmethod
    def _as_ruled(found: Counterexample, history: RoundHistory) -> Counterexample:
        """A ruling holds for the failure that the person saw, for as long as it recurs."""
        for old in history.open:
            same = (old.property, old.form, old.trial.arguments) == (
                found.property,
                found.form,
                found.trial.arguments,
            )
            if same and old.decided_by == "person":
                return ruled(
                    found, next(each for each in reversed(history.rulings) if each.property == old.property)
                )
        return found

    def _edit(self, now: Round, history: RoundHistory) -> str:
        for last in history.rounds[-1:]:
            with suppress(GitError):  # Its snapshot has been cleared away.
                changed = self.suite.workspace.trees.difference(last.tree, now.tree).keys()
                files = {prop.file for prop in self.suite.properties.values()}
                if changed <= files and sorted(last.forms.values()) == sorted(now.forms.values()):
                    return last.edit
        return now.tree

    def _round(
        self, trials: Trials, found: list[Counterexample], weakenings: list[Deception], chosen: set[str]
    ) -> Round:
        suite = self.suite
        ran = {name for name, trial in trials.by_id.items() if trial.status != "skipped"}
        verdicts = {name: verdict_of(self.outlines.get(name), trials.by_id.get(name)) for name in self.bases}
        vacuous = {name for name, verdict in verdicts.items() if verdict.vacuous}
        checking = {
            name for name in self.bases if name in ran and not suite.properties[name].is_empty
        } - vacuous
        is_covered: dict[str, bool] = {}
        for requirement in suite.expected:
            tests = {test.id for test in suite.trace.tests_of(requirement)}
            # Where only a property that was left out could cover it, this round cannot say.
            if tests & checking or tests <= chosen:
                is_covered[suite.label(requirement)] = bool(tests & checking)
        return Round(
            RoundStatus.BLOCKED if found or self.problems or vacuous else RoundStatus.SUCCESS,
            suite.workspace.trees.working(),
            {name: prop.form for name, prop in suite.properties.items()},
            tuple(found),
            tuple(weakenings),
            tuple(dict.fromkeys(self.problems)),
            tuple(label for label in is_covered if is_covered[label]),
            tuple(label for label in is_covered if not is_covered[label]),
            properties=tuple(measures_of(suite, verdicts, trials.by_id)),
            left_out=len(suite.properties) - len(chosen),
        )
