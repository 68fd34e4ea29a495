"""From what the user typed to the subjects that it is about."""

from collections.abc import Iterable

from pcheck.engine.evaluation import Evaluation
from pcheck.engine.guidance import first_document
from pcheck.engine.projects import Projects, Subject
from pcheck.engine.traced import requirements_of
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import nearest, series, suggestion
from pcheck.host.history import branch_point
from pcheck.model.errors import PcheckError
from pcheck.model.keys import COMMANDS
from pcheck.model.protocol import Protocol


def protocols_with(workspace: Workspace, name: str | None, member: str | None) -> list[Protocol]:
    """The protocols to choose among: those that have the check or gate asked for."""

    def with_member(choices: Iterable[Protocol]) -> list[Protocol]:
        return [p for p in choices if member is None or member in p.checks or member in p.gates]

    catalog = workspace.catalog
    is_elsewhere = member and not name and not with_member(catalog.applicable)
    if is_elsewhere and (of_cycles := with_member(map(catalog.for_cycle, catalog.cycles))):
        return of_cycles[:1]
    having = with_member(protocols := workspace.protocols(name))
    if member is not None and not having:
        known = dict.fromkeys(known for p in protocols for known in (*p.gates, *p.checks))
        others = nearest(member, (*COMMANDS, "--next", "--list", "--all", "--help"), 1)
        meant = others if others and not nearest(member, known) else known
        raise PcheckError(f'unknown check or gate "{member}"{suggestion(member, meant)}')
    return having


def one_subject(
    evaluation: Evaluation, protocol: str | None, project: str | None, member: str | None
) -> Subject:
    workspace = evaluation.workspace
    projects = Projects(workspace, protocols_with(workspace, protocol, member), is_forced=bool(protocol))
    subject = projects.current(strict=True) if project is None else _named(workspace, projects, project)
    if subject.protocol not in projects.protocols:
        follows = subject.protocol
        raise PcheckError(
            f'project {subject.project} follows {follows.name}, which has no "{member}"; '
            f"its gates are {series(follows.gates) or 'none'}"
        )
    members = [member] if member else [*subject.protocol.gates, *subject.protocol.checks]
    is_ambiguous = member or projects.ids(most=1)
    if subject.project is None and is_ambiguous and any(map(subject.protocol.needs_project, members)):
        raise PcheckError(_which_project(projects, subject.protocol))
    if member and not evaluation.applies(subject, member):
        raise PcheckError(f'"{member}" does not apply to project {subject.project}')
    return subject


def subject_with_requirement(
    evaluation: Evaluation, protocol: str | None, project: str | None, name: str
) -> Subject | None:
    """The project that is meant, if `name` is one of its requirements and no check."""
    try:
        subject = one_subject(evaluation, protocol, project, None)
        is_requirement = name not in subject.protocol.checks and any(
            each.id == name for each in requirements_of(evaluation.context(subject))
        )
    except PcheckError:
        return None
    return subject if is_requirement else None


def every_subject(evaluation: Evaluation, protocol: str | None, member: str | None) -> list[Subject]:
    workspace = evaluation.workspace
    subjects = Projects(workspace, protocols_with(workspace, protocol, member)).all()
    return [subject for subject in subjects if not member or evaluation.applies(subject, member)]


def _named(workspace: Workspace, projects: Projects, project: str) -> Subject:
    """A project may be held to a protocol for which it has no document yet."""
    try:
        return projects.named(project)
    except PcheckError:
        others = Projects(workspace, workspace.catalog.applicable or projects.protocols)
        return Subject(projects.protocols[0], others.named(project).project)


def _which_project(projects: Projects, protocol: Protocol) -> str:
    if ids := projects.ids():
        return f"which project? The branch names none; give --project ID or --all. The projects are {series(ids)}"
    return f"there is no project yet; start one by creating {first_document(protocol)}"


def changed_subjects(
    evaluation: Evaluation, protocol: str | None, member: str | None, revision: str
) -> list[Subject]:
    """The projects that the branch touches, uncommitted work included."""
    workspace = evaluation.workspace
    trees, projects = workspace.trees, Projects(workspace, protocols_with(workspace, protocol, member))
    paths = trees.difference(branch_point(trees.git, revision), trees.working())
    touched = [
        *map(projects.of_path, paths),
        *(Subject(p, None) for p in projects.protocols if paths and not p.project_patterns),
    ]
    return [s for s in dict.fromkeys(filter(None, touched)) if not member or evaluation.applies(s, member)]
