"""The trace of the projects whose requirements are open in an editor. It is about the files as they are saved."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pcheck.api.editor.background import Pace, PacedFiles, workspace_on
from pcheck.api.editor.view import View
from pcheck.checks.context import Context
from pcheck.engine.projects import Subject
from pcheck.engine.signing import sign_requirement
from pcheck.engine.traced import definitions_of, sources_of
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import is_markdown
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError
from pcheck.model.tracing import TracedRequirement
from pcheck.testing.results import ResultStore


@dataclass(frozen=True)
class DocumentTrace:
    subject: Subject
    requirements: tuple[TracedRequirement, ...]
    """Those that this document defines."""
    has_tests: bool
    """Some test names a requirement of the project, in this document or another."""
    notes: tuple[str, ...]
    """What could not be known, and how the trace could say more."""

    def placed_in(self, files: Files, path: str) -> list[TracedRequirement]:
        """The requirements where they stand now, since unsaved text may have moved or removed some."""
        with suppress(PcheckError):
            defined = definitions_of(Context(files, self.subject.protocol, self.subject.project))
            places = {one.id: one.requirement.place for one in defined if one.requirement.place.path == path}
            return [replace(each, place=places[each.id]) for each in self.requirements if each.id in places]
        return []


@dataclass
class Traces:
    workspace: Workspace
    documents: dict[str, DocumentTrace] = field(default_factory=dict)
    changes: dict[Path, str] | None = None
    """How the worktree differed from HEAD, if there are test results that an edit of any code would withdraw."""
    error: str | None = None

    def is_stale(self) -> bool:
        if self.workspace.files.changed():
            return True
        git = self.workspace.git
        return git is not None and self.changes is not None and git.changes() != self.changes


def requirement_documents(view: View) -> dict[str, Subject]:
    """The open documents in which their protocol looks for requirements. This reads no file."""
    found = {}
    for path, file_report in view.file_reports.items():
        subject = file_report.subject
        globs = (glob for source in sources_of(subject.protocol) for glob in source.files)
        own = (patterns.for_group(glob, subject.project) for glob in globs)
        if is_markdown(path) and patterns.matches(own, path):
            found[path] = subject
    return found


def trace_documents(view: View, documents: Mapping[str, Subject], pace: Pace) -> Traces:
    """It reads every test file and runs git, so it is meant for a background thread."""
    workspace = workspace_on(PacedFiles(view.workspace.root, pace), may_run_git=view.workspace.may_run_git)
    traces = Traces(workspace)
    try:
        _add_documents(traces, documents)
    except PcheckError as error:
        traces.documents, traces.error = {}, f"the requirements could not be traced: {error}"
    return traces


def _add_documents(traces: Traces, documents: Mapping[str, Subject]) -> None:
    from pcheck.engine.tracing.tracer import Tracer  # The first diagnostics need not wait for it to load.

    workspace, subjects = traces.workspace, list(dict.fromkeys(documents.values()))
    git = workspace.git
    # This comes first, so that an edit during the trace makes it stale.
    changes = git.changes() if git and git.trusted and not ResultStore(git).is_empty else None
    tracer = Tracer(workspace, subjects)
    by_subject = {subject: tracer.requirements(subject) for subject in subjects}
    for path, subject in documents.items():
        requirements = by_subject[subject]
        own = tuple(each for each in requirements if each.place.path == path)
        has_tests = any(each.tests for each in requirements)
        notes = tuple(tracer.notes(requirements, has_run=False))
        traces.documents[path] = DocumentTrace(subject, own, has_tests, notes)
        if has_tests:
            traces.changes = changes


def sign_off_requirement(view: View, subject: Subject, name: str, reason: str | None) -> str:
    """Confirms its tasks and tests for its saved words. Returns the file that holds the sign-off."""
    workspace = Workspace(view.workspace.root, may_run_git=view.workspace.may_run_git)
    return sign_requirement(workspace, subject, name, approved=True, reason=reason)
