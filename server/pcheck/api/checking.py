"""Evaluating checks and gates, and signing them off."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from pcheck.api import selection
from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_for_git, open_workspace
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.overview import Overview
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.signing import sign, sign_requirement
from pcheck.engine.stages import StageJudge
from pcheck.engine.summary import summarised
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome, Report, Stage, worst
from pcheck.model.verdicts import Usage


@dataclass(frozen=True)
class Checked:
    root: Path
    repository: Path
    """The top of the git repository, from which CI counts paths; the root if there is none."""
    reports: tuple[Report, ...]
    protocols: dict[str, Protocol]
    """Those that the reports name."""
    outcome: Outcome
    usage: Usage


@dataclass(frozen=True)
class Listing:
    protocol: Protocol
    other_protocols: tuple[str, ...]


@dataclass(frozen=True)
class SignedOff:
    check: str
    project: str | None
    approved: bool
    path: str
    """The file to commit."""


def check(
    folder: Folder = ".",
    member: str | None = None,
    *,
    project: str | None = None,
    protocol: str | None = None,
    every_project: bool = False,
    changed_since: str | None = None,
    until_open: bool = False,
    run_commands: bool = False,
    ask_model: bool = False,
    use_cache: bool = True,
    trusted: bool = False,
    control: Control | None = None,
    stages: Collection[Stage] = tuple(Stage),
) -> Checked:
    """Evaluates a gate or check, or all of them, for the project named, else the branch's, else the only one.

    `until_open` stops at the first gate that does not pass. By default no command runs and no model is asked, and
    what needs either is undecided. `run_commands` and `changed_since` both imply `trusted`, which lets git run.

    `every_project` alone gives the board. Only its projects at `stages` are evaluated; the rest have no checks.
    """
    if project is not None and (every_project or changed_since is not None):
        raise PcheckError("name one project, or ask for several, but not both")
    workspace = open_for_git(folder, trusted=trusted or run_commands or changed_since is not None)
    options = engine_options(control, commands=run_commands, model=ask_model, cache=use_cache)
    evaluation = Evaluation(workspace, options)
    asks_for_more = member or until_open or run_commands or ask_model or changed_since is not None
    if every_project and not asks_for_more:
        overview = Overview(evaluation, workspace.protocols(protocol))
        return _checked(evaluation, overview.subjects, overview.reports(stages), if_none=Outcome.UNDECIDED)
    if changed_since is not None:
        subjects = selection.changed_subjects(evaluation, protocol, member, changed_since)
    elif every_project:
        subjects = selection.every_subject(evaluation, protocol, member)
    else:
        subjects = [selection.one_subject(evaluation, protocol, project, member)]
    members = [member] if member else None
    if len(subjects) > 1:  # Their questions go to the model together.
        evaluation.consult(
            (each, evaluation.everything(each)[:1] if until_open else members) for each in subjects
        )
    judge = StageJudge(evaluation, subjects)
    reports = [
        summarised(evaluation, subject, evaluation.report(subject, members, until_open=until_open), judge)
        for subject in subjects
    ]
    # A branch may touch no project. But a check that applies to none has shown nothing.
    return _checked(
        evaluation, subjects, reports, if_none=Outcome.UNDECIDED if changed_since is None else Outcome.PASS
    )


def _checked(
    evaluation: Evaluation, subjects: list[Subject], reports: list[Report], *, if_none: Outcome
) -> Checked:
    workspace = evaluation.workspace
    return Checked(
        workspace.root,
        workspace.git.top if workspace.git else workspace.root,
        tuple(reports),
        {subject.protocol.name: subject.protocol for subject in subjects},
        worst(report.outcome for report in reports) if reports else if_none,
        evaluation.answers.usage,
    )


def list_protocol(
    folder: Folder = ".", *, protocol: str | None = None, project: str | None = None
) -> Listing:
    """The protocol that a project follows, with its checks and gates."""
    workspace = open_workspace(folder)
    projects = Projects(workspace, workspace.protocols(protocol), is_forced=bool(protocol))
    chosen = (projects.current() if project is None else projects.named(project)).protocol
    return Listing(chosen, tuple(name for name in workspace.catalog.names if name != chosen.name))


def approve(
    folder: Folder,
    check: str,
    *,
    project: str | None = None,
    protocol: str | None = None,
    reject: bool = False,
    reason: str | None = None,
    trusted: bool = False,
) -> SignedOff:
    """Records the decision of git's user on a check, for the documents as they are now.

    Given the id of a requirement, it confirms that its tasks and tests still fit its words.
    """
    workspace = open_for_git(folder, trusted=trusted)
    evaluation = Evaluation(workspace, engine_options())
    if owner := selection.subject_with_requirement(evaluation, protocol, project, check):
        path = sign_requirement(workspace, owner, check, approved=not reject, reason=reason)
        return SignedOff(check, owner.project, not reject, path)
    subject = selection.one_subject(evaluation, protocol, project, check)
    path = sign(workspace, subject, check, approved=not reject, reason=reason)
    return SignedOff(check, subject.project, not reject, path)
