"""Runs properties as they were when they failed, against today's code."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from pcheck.pgs.decisions.classify import classify
from pcheck.pgs.model import Basis, Counterexample, Trial
from pcheck.pgs.runner import PropertyRunner, Task
from pcheck.pgs.suite import PropertySuite
from pcheck.testing.python_source import shape
from pcheck.testing.scratch import scratch_checkout

_NAME_IS_GONE = re.compile(r"is not a function|module '[\w.]+' has no attribute")


class OpenCounterexample(NamedTuple):
    old: Counterexample
    basis: Basis | None
    trial: Trial | None
    """This round's run of the property as it is now."""

    @property
    def pinned(self) -> str | None:
        """How that run fared on the old input, if it could try it."""
        return _pinned(self.old, self.trial) if self.trial else None


class OldFormResult(NamedTuple):
    verdict: str = "unknown"
    """On the old input."""
    elsewhere: Counterexample | None = None


def _pinned(old: Counterexample, trial: Trial) -> str | None:
    verdict = trial.pins.get(old.trial.state or "")
    return None if verdict == "unknown" else verdict


def replayed(
    suite: PropertySuite, runner: PropertyRunner, opened: Sequence[OpenCounterexample]
) -> dict[str, OldFormResult]:
    """By property. One that nobody has edited was replayed by the round itself."""
    old_results: dict[str, OldFormResult] = {}
    stale = []
    for each in opened:
        if suite.has_edited(each.old) or not (each.pinned or each.old.kind.is_excused):
            stale.append(each)
        else:
            old_results[each.old.property] = OldFormResult(each.pinned or "unknown")
    if not stale:
        return old_results
    trees = suite.workspace.trees
    working = trees.working()
    with scratch_checkout(trees.git) as scratch:
        for (sources, seed), group in groupby(stale, lambda each: (each.old.sources, each.old.seed)):
            members = list(group)
            scratch.lay_out(trees, working, trees.commit("HEAD"), is_current=True)
            scratch.write(sources)
            tasks = {each.old.property: _task(each) for each in members}
            trials = replace(runner, seed=seed, variables=scratch.variables).run(scratch.root, tasks).by_id
            old_results |= {
                each.old.property: _old_form_result(each, trials.get(each.old.property), suite)
                for each in members
            }
    return old_results


def _task(each: OpenCounterexample) -> Task:
    basis, state = each.basis or each.old.basis, each.old.trial.state
    return Task(
        list(each.old.trial.arguments), basis.domain, basis.unless, [state] if state else [], confined=True
    )


def _old_form_result(each: OpenCounterexample, trial: Trial | None, suite: PropertySuite) -> OldFormResult:
    old, basis = each.old, each.basis or each.old.basis
    if trial is None or _NAME_IS_GONE.search(trial.error):
        # The old form cannot run. If the property has only followed the code to a new name, today's run counts.
        if each.trial and _has_same_shape(old, suite):
            return OldFormResult(each.pinned or each.trial.status)
        return OldFormResult()
    # An input that cannot be stored, or no longer fits its class, is found again from its seed.
    # If the spec has since left some inputs out, a pass may only mean that it was one of them.
    has_new_limits = (basis.domain, basis.unless) != (old.basis.domain, old.basis.unless)
    verdict = _pinned(old, trial) or (
        "excused" if has_new_limits and trial.status == "passed" else trial.status
    )
    if trial.status != "failed":
        return OldFormResult(verdict)
    found = classify(replace(trial, pins={}), None, basis)._asdict()
    return OldFormResult(
        verdict, replace(old, basis=basis, opinion=None, advice=None, decided_by="rule", **found)
    )


def _has_same_shape(old: Counterexample, suite: PropertySuite) -> bool:
    if not old.file.endswith(".py"):
        return False
    shapes = ((shape(text), shape(suite.source(path) or "")) for path, text in old.sources.items())
    return all(before is not None and before == after for before, after in shapes)
