"""Runs properties as they were when they failed, against today's code."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from pcheck.engine.pgs.survey import Survey
from pcheck.formats.python_source import shape
from pcheck.host.property_runs import PropertyRunner, Task, mirrored
from pcheck.model.pgs import Basis, Counterexample, Trial
from pcheck.pgs.classify import classify


class Open(NamedTuple):
    old: Counterexample
    basis: Basis | None
    trial: Trial | None
    """This round's run of the property as it is now."""

    @property
    def pinned(self) -> str | None:
        """How that run fared on the old input."""
        return self.trial.pins.get(self.old.trial.state or "") if self.trial else None


class Then(NamedTuple):
    verdict: str = "unknown"
    """On the old input."""
    elsewhere: Counterexample | None = None


def replayed(survey: Survey, runner: PropertyRunner, opened: Sequence[Open]) -> dict[str, Then]:
    """By property. One that nobody has edited was replayed by the round itself."""
    thens: dict[str, Then] = {}
    stale = []
    for each in opened:
        if survey.has_edited(each.old) or not (each.pinned or each.old.kind.is_excused):
            stale.append(each)
        else:
            thens[each.old.property] = Then(each.pinned or "unknown")
    for (sources, seed), group in groupby(stale, lambda each: (each.old.sources, each.old.seed)):
        members = list(group)
        with mirrored(survey.workspace.root, sources) as mirror:
            tasks = {each.old.property: _task(each) for each in members}
            trials = replace(runner, seed=seed).run(mirror, tasks).by_id
        thens |= {each.old.property: _then(each, trials.get(each.old.property), survey) for each in members}
    return thens


def _task(each: Open) -> Task:
    basis, state = each.basis or each.old.basis, each.old.trial.state
    return Task(
        list(each.old.trial.arguments), basis.domain, basis.unless, [state] if state else [], confined=True
    )


def _then(each: Open, trial: Trial | None, survey: Survey) -> Then:
    old, basis = each.old, each.basis or each.old.basis
    if (
        trial is None
    ):  # It no longer loads. If it has only followed the code to a new name, it speaks for itself.
        return Then(each.pinned or "unknown") if _has_same_shape(old, survey) else Then()
    # An input that cannot be stored is found again from its seed.
    verdict = trial.pins.get(old.trial.state, "unknown") if old.trial.state else trial.status
    if trial.status != "failed":
        return Then(verdict)
    found = classify(replace(trial, pins={}), None, basis)
    return Then(
        verdict,
        Counterexample(
            old.property,
            old.form,
            basis,
            found.trial,
            old.seed,
            found.kind,
            found.confidence,
            found.reason,
            old.sources,
        ),
    )


def _has_same_shape(old: Counterexample, survey: Survey) -> bool:
    shapes = ((shape(text), shape(survey.source(path) or "")) for path, text in old.sources.items())
    return all(before is not None and before == after for before, after in shapes)
