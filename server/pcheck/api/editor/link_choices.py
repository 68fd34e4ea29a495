"""The tests that can be linked to a requirement, and the requirements to choose from."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pcheck.api.editor.background import Pace, PacedFiles, workspace_on
from pcheck.api.editor.view import View
from pcheck.api.workspaces import engine_options
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Subject
from pcheck.engine.stages import StageJudge
from pcheck.engine.summary import summary_of
from pcheck.engine.traced import sources_of
from pcheck.formats import patterns
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError
from pcheck.model.report import Stage
from pcheck.model.tracing import RequirementState, TracedRequirement
from pcheck.testing.source import definitions, is_source
from pcheck.testing.source.model import Definition


@dataclass(frozen=True)
class ProjectChoice:
    subject: Subject
    title: str
    is_in_hand: bool
    """It is the current project, has an open document, or is active."""
    requirements: list[TracedRequirement]
    """Those that the test does not name yet: first those with no test, and last the verified ones."""


def linkable_test(view: View, files: Files, path: str, line: int) -> Definition | None:
    """The test on this line, if the root has documents with requirements that it could name."""
    file_report = view.file_reports.get(path)
    if not (file_report and is_source(path)):
        return None
    with suppress(PcheckError):
        catalog = view.workspace.catalog
        is_rust_code = patterns.matches(["**/src/**/*.rs"], path) and files.exists("Cargo.toml")
        if not (is_rust_code or patterns.matches(catalog.for_cycle(None).test_files, path)):
            return None
        tests = definitions(path, files.read(path).content)
        test = next((each for each in tests if each.first_line <= line <= each.end_line), None)
        protocols = (file_report.subject.protocol, *catalog.applicable)
        globs = (glob for protocol in protocols for source in sources_of(protocol) for glob in source.files)
        if test and any(next(files.walk(glob), None) for glob in globs):
            return test
    return None


def link_choices(
    view: View, buffers: Mapping[Path, str], test: Definition, pace: Pace
) -> list[ProjectChoice]:
    """The current project first, then those with an open document, the active ones, and the rest. It is slow."""
    from pcheck.engine.tracing.tracer import Tracer

    files = PacedFiles(view.workspace.root, pace, buffers)
    workspace = workspace_on(files, may_run_git=view.workspace.may_run_git)
    reports = (view.file_reports[test.id.file], *view.file_reports.values())
    nearest = list(dict.fromkeys(each.subject for each in reports if each.subject.project))
    tracer, evaluation = Tracer(workspace, nearest), Evaluation(workspace, engine_options())
    judge, choices = StageJudge(evaluation, tracer.subjects), []
    for subject in tracer.subjects:
        unnamed = [each for each in tracer.requirements(subject) if not _is_named_by(test, each)]
        if unnamed:
            summary = summary_of(evaluation, subject, None, judge)
            is_in_hand = subject in nearest or summary.stage is Stage.ACTIVE
            choices.append(
                ProjectChoice(subject, summary.name, is_in_hand, sorted(unnamed, key=_need_of_a_test))
            )
    return sorted(choices, key=lambda choice: not choice.is_in_hand)


def _is_named_by(test: Definition, requirement: TracedRequirement) -> bool:
    return any(each.id == test.id and each.place.line == test.line for each in requirement.tests)


def _need_of_a_test(requirement: TracedRequirement) -> tuple[bool, bool]:
    return requirement.state is RequirementState.VERIFIED, any(not test.hollow for test in requirement.tests)
