"""Every project's report, for a board. Only what is shown is evaluated, and only if it has changed since last time."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial

from pcheck.engine.evaluation import Evaluation
from pcheck.engine.folding import folded
from pcheck.engine.keeping import BRANCH, kept_results
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.stages import StageJudge
from pcheck.engine.summary import outline_on_record, summary_on_record
from pcheck.formats import regexes
from pcheck.formats.wording import count
from pcheck.host.kept_results import Entry, Name, Notes
from pcheck.host.parallel import in_batches
from pcheck.model.protocol import Protocol
from pcheck.model.report import Next, Outcome, Report, Stage, Summary

_FEWEST_FOR_PROGRESS = 40
"""Checking this many projects takes about a second."""
_DOING = {"outline": "Reading", "report": "Checking"}


class Overview:
    """For an evaluation that runs no command and calls no model."""

    def __init__(self, evaluation: Evaluation, protocols: list[Protocol]) -> None:
        self._evaluation = evaluation
        self._kept = kept_results(evaluation, protocols)
        self._observations = evaluation.workspace.files.observations
        self._projects = Projects(evaluation.workspace, protocols)
        self._ids: list[str] = self._kept.get(Name("ids"), self._projects.ids)
        self.subjects = self._projects.ranked(
            each for project in self._ids for each in self._with_id(project)
        )

    def reports(self, shown: Collection[Stage]) -> list[Report]:
        """One for each subject. Those at a stage that is not shown have no checks, and say little but their stage."""
        subjects, judge = self.subjects, StageJudge(self._evaluation, self.subjects)
        reports: dict[Subject, Report] = {}
        if len(subjects) > 1 and set(shown) != set(Stage):
            outlines = self._entries("outline", subjects, partial(outline_on_record, self._evaluation))
            for subject, entry in zip(subjects, outlines, strict=True):
                summary = judge.placed(subject, entry.value)
                if summary.stage not in shown:
                    reports[subject] = _unevaluated(subject, summary)
        wanted = [subject for subject in subjects if subject not in reports]
        for subject, entry in zip(wanted, self._entries("report", wanted, self._report), strict=True):
            report: Report = entry.value
            reports[subject] = replace(report, summary=judge.placed(subject, report.summary))
        reports = folded({subject: reports[subject] for subject in subjects}, judge)
        self._kept.save({None, *self._ids, *(subject.project for subject in subjects)})
        return [reports[subject] for subject in subjects]

    def _with_id(self, project: str) -> list[Subject]:
        def names() -> list[tuple[str, str | None]]:
            self._observations.note((BRANCH,), self._evaluation.workspace.branch)
            found = self._projects.with_id(project)
            return [(each.protocol.name, each.project) for each in found if each.protocol in protocols]

        protocols = self._projects.protocols
        by_name = {protocol.name: protocol for protocol in protocols}
        return [
            Subject(by_name[name], spelt) for name, spelt in self._kept.get(Name("subjects", project), names)
        ]

    def _report(self, subject: Subject) -> Report:
        report = self._evaluation.report(subject)
        summary = summary_on_record(self._evaluation, subject, report)
        # A question holds whole documents, and a board only needs to know that there is one.
        checks = tuple(
            replace(each, unasked=tuple(replace(question, documents=()) for question in each.unasked))
            if each.unasked
            else each
            for each in report.checks
        )
        return replace(report, checks=checks, summary=summary)

    def _entries(
        self, kind: str, subjects: Sequence[Subject], compute: Callable[[Subject], object]
    ) -> list[Entry]:
        names = {subject: Name(kind, subject.project, subject.protocol.name) for subject in subjects}
        entries = {name: entry for name in names.values() if (entry := self._kept.find(name))}
        missing = [subject for subject in subjects if names[subject] not in entries]
        options = self._evaluation.options

        def work(batch: Sequence[Subject]) -> tuple[Notes, dict[str, bytes]]:
            made = {}
            for subject in batch:
                made[names[subject]] = self._kept.record(partial(compute, subject))
            return self._kept.notes_with(made), regexes.newly_compiled

        doing = f"{_DOING[kind]} {count(len(missing), 'project')}"
        progress = options.progress(doing) if len(missing) >= _FEWEST_FOR_PROGRESS else nullcontext()
        with in_batches(work, missing) as batches, progress:
            for notes, compiled in batches:
                regexes.newly_compiled.update(compiled)
                regexes.already_compiled.update(compiled)
                self._kept.add(notes)
                entries |= notes.entries
        return [entries[name] for name in names.values()]


def _unevaluated(subject: Subject, summary: Summary) -> Report:
    step = Next("Ask for this project, to have it evaluated.")
    summary = replace(summary, title=summary.title or subject.project or subject.protocol.name)
    return Report(subject.protocol.name, subject.project, Outcome.UNDECIDED, (), (), step, None, summary)
