"""Tracing requirements to their tasks, their tests and the tests' results."""

from dataclasses import dataclass
from pathlib import Path

from pcheck.api import selection
from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_for_git
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.stages import StageJudge
from pcheck.engine.summary import summary_of
from pcheck.engine.tracing.tracer import Tracer
from pcheck.engine.tracing.verified import run_tests
from pcheck.formats.wording import sentence
from pcheck.model.tracing import Matrix as Matrix
from pcheck.model.tracing import RequirementState as RequirementState
from pcheck.model.tracing import TracedProject


@dataclass(frozen=True)
class Trace:
    root: Path
    matrix: Matrix


def trace(
    folder: Folder = ".",
    *,
    project: str | None = None,
    protocol: str | None = None,
    run: bool = False,
    trusted: bool = False,
    control: Control | None = None,
) -> Trace:
    """The matrix of one project, or of all. It has the results that are known for this content, unless asked to `run`
    the tests, which implies `trusted`. Results and reworded requirements both take git.
    """
    workspace = open_for_git(folder, trusted=trusted or run)
    evaluation = Evaluation(workspace, engine_options(control))
    if project is None:
        subjects = selection.every_subject(evaluation, protocol, None)
    else:
        subjects = [selection.one_subject(evaluation, protocol, project, None)]
    tracer, notes = Tracer(workspace, subjects), []
    if run and subjects:
        result = run_tests(workspace, subjects[0], workspace.catalog.test_check, evaluation.options)
        if result.run and result.run.cases:
            tracer.add_run(result.run)
        else:
            notes.append(sentence(f"The tests gave no result: {result.reason}"))
    judge, projects = StageJudge(evaluation, subjects), []
    for subject in subjects:
        summary = summary_of(evaluation, subject, None, judge)
        requirements = tracer.requirements(subject)
        if subject.project is not None or requirements:
            projects.append(
                TracedProject(
                    subject.protocol.name, subject.project, requirements, summary.name, summary.stage
                )
            )
    hints = tracer.notes([each for one in projects for each in one.requirements], has_run=run)
    return Trace(workspace.root, Matrix(tuple(projects), (*notes, *hints)))
