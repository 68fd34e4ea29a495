"""What commands and the model have told an editor, kept for as long as the content is the same.

The functions here are slow, and are meant for a background thread. `SlowResults` is only bookkeeping.
"""

import importlib
import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from pcheck.api.control import Control
from pcheck.api.editor.view import FileReport, View
from pcheck.api.workspaces import engine_options
from pcheck.checks.answers import Answers
from pcheck.engine.evaluation import Evaluation, Options, RunKey, run_key
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import is_markdown
from pcheck.host import models
from pcheck.host.verdicts import Verdicts
from pcheck.model.check_types import of_type
from pcheck.model.checks.commands import Properties
from pcheck.model.report import Report, Result
from pcheck.model.verdicts import Fault, Question
from pcheck.pgs.model import Round
from pcheck.pgs.suite import PropertySuite


@dataclass(frozen=True)
class RememberedRun:
    key: RunKey
    result: Result
    watched: tuple[str, ...]
    changes: dict[Path, str]
    """How the worktree differed from HEAD when the command ended."""


class SlowResults:
    def __init__(self) -> None:
        self.runs: dict[RunKey, RememberedRun] = {}
        self.faults: dict[str, Fault] = {}
        """Why a question got no answer. The answers themselves are in the cache."""

    def options(self) -> Options:
        """For an evaluation that runs nothing, and uses these."""
        recalled = {key: run.result for key, run in self.runs.items()}
        return replace(
            engine_options(), replies=dict(self.faults), recalled=recalled, model_in_background=True
        )

    def remember(self, runs: Iterable[RememberedRun]) -> None:
        self.runs |= {run.key: run for run in runs}

    def forget(self, runs: Iterable[RememberedRun]) -> None:
        for run in list(runs):
            if self.runs.get(run.key) is run:
                del self.runs[run.key]

    def notice_save(self, path: str) -> None:
        self.faults.clear()  # A save is the user's way to try again.
        self.forget(run for run in self.runs.values() if depends_on(run.watched, path))


def run_check(root: Path, subject: Subject, check: str, cancel: threading.Event) -> list[RememberedRun]:
    evaluation = Evaluation(Workspace(root), engine_options(Control(cancel=cancel), commands=True))
    return _runs_of(evaluation.report(subject, [check]).checks, subject, evaluation.workspace)


def runs_made_for_evidence(root: Path, report: Report) -> list[RememberedRun]:
    workspace = Workspace(root)
    return _runs_of(
        report.checks, Subject(workspace.catalog.for_cycle(report.protocol), report.project), workspace
    )


def runs_made_by_round(root: Path, subjects: Iterable[Subject], last: Round) -> list[RememberedRun]:
    """A round is also the result of each subject's `properties` check."""
    from pcheck.pgs.loop import result_of_round  # Slow to load, and most repositories never need it.

    workspace, runs = Workspace(root), []
    for subject in subjects:
        for name in of_type(subject.protocol.checks, Properties):
            result = result_of_round(name, last, PropertySuite(workspace, subject.project, subject.protocol))
            runs += _runs_of([result], subject, workspace)
    return runs


def _runs_of(results: Iterable[Result], subject: Subject, workspace: Workspace) -> list[RememberedRun]:
    protocol, changes = subject.protocol, _changes_in(workspace)
    return [
        RememberedRun(
            run_key(subject, result.check),
            result,
            protocol.watched_by(protocol.checks[result.check]),
            changes,
        )
        for result in results
        if protocol.runs_command(result.check)
    ]


def load_model_library() -> None:
    """Importing the SDK takes most of the time that a question may take, so an editor does it ahead."""
    if models.is_configured():
        importlib.import_module("pcheck.host.claude")


def unanswered_questions(view: View, file_report: FileReport) -> list[list[Question]]:
    """A list for each request that would be made. There are none unless the folder is trusted and has a model."""
    if not (view.trusted and models.is_configured()):
        return []
    due = (result for result in file_report.report.checks if not file_report.is_early_for(result.check))
    questions = (question for result in due for question in result.unasked)
    return Answers(Verdicts(view.workspace.git)).batches(questions)


def ask_model(view: View, batches: list[list[Question]], cancel: threading.Event) -> dict[str, Fault]:
    replies = Answers(Verdicts(view.workspace.git)).ask(batches, cancel)
    return {key: reply for key, reply in replies.items() if isinstance(reply, Fault)}


def has_worktree_changed(view: View) -> bool:
    """Only a view that rests on evidence cares."""
    return view.changes is not None and _changes_in(view.workspace) != view.changes


def depends_on(watched: tuple[str, ...], path: str) -> bool:
    """A test run may depend on any code, but not on prose that it does not watch.

    A command that watches nothing, such as the clean-tree check, gives no hint and may depend on anything.
    """
    is_prose = is_markdown(path) or path.startswith(".pcheck/signoffs/")
    return not watched or not is_prose or patterns.matches(watched, path)


def _changes_in(workspace: Workspace) -> dict[Path, str]:
    return workspace.git.changes() if workspace.git and workspace.may_run_git else {}


def lapsed_runs(workspace: Workspace, runs: list[RememberedRun]) -> list[RememberedRun]:
    now = _changes_in(workspace) if runs else {}

    def has_lapsed(run: RememberedRun) -> bool:
        differing = {path for path, _ in run.changes.items() ^ now.items()}
        if differing and run.result.run and workspace.git:  # Committing the code changes no test's result.
            differing = workspace.git.edited_since(run.changes, now)
        return any(depends_on(run.watched, workspace.files.relative(path) or path.name) for path in differing)

    return list(filter(has_lapsed, runs))
