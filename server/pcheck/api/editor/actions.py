"""The use cases that must go by the text which the user is looking at, saved or not."""

import threading
from collections.abc import Collection
from dataclasses import dataclass, replace

from pcheck.api.editor.view import FileReport, View, ViewRequest
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.overview import Overview
from pcheck.engine.signing import sign, withdraw
from pcheck.engine.workspace import NoProtocolError, Workspace
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Place, Report, Stage
from pcheck.pgs.findings import offered
from pcheck.pgs.suite import PropertySuite


def _workspace(view: View, request: ViewRequest) -> Workspace:
    return Workspace(request.root, request.buffers, may_run_git=request.trusted or view.workspace.may_run_git)


@dataclass(frozen=True)
class ListedProject:
    report: Report
    protocol: Protocol
    document: str | None
    """Its first document, which stands for it in commands. None if it has none, or was not evaluated."""


def board(
    view: View, request: ViewRequest, stages: Collection[Stage], cancel: threading.Event
) -> list[ListedProject] | None:
    """Every project's report, or None where no protocol applies. Only those at `stages` are evaluated."""
    workspace = _workspace(view, request)
    try:
        protocols = workspace.protocols(request.protocol)
    except NoProtocolError:
        return None
    evaluation = Evaluation(workspace, replace(request.options, cancel=cancel))
    overview = Overview(evaluation, protocols)
    listed = []
    for subject, report in zip(overview.subjects, overview.reports(stages), strict=True):
        documents = evaluation.context(subject).paths if report.checks else []
        listed.append(ListedProject(report, subject.protocol, next(iter(documents), None)))
    return listed


def sign_off(
    view: View,
    request: ViewRequest,
    file_report: FileReport,
    check: str,
    *,
    approved: bool,
    reason: str | None,
) -> str:
    """Returns the file that holds the sign-off."""
    return sign(_workspace(view, request), file_report.subject, check, approved=approved, reason=reason)


def withdraw_signoff(view: View, request: ViewRequest, file_report: FileReport, check: str) -> str:
    """Returns the file that held it."""
    return withdraw(_workspace(view, request), file_report.subject, check)


def resolution_edit(
    view: View, request: ViewRequest, name: str | None, title: str | None
) -> tuple[Place, str]:
    """The change of that title to a failing property: the place of its whole file, and the new text."""
    suite = PropertySuite(_workspace(view, request))
    for found in view.counterexamples:
        for resolution in offered(found, suite) if str(found.property) == name else ():
            if resolution.title == title:
                text = suite.workspace.files.read(found.file)
                return text.place(0, len(text.content)), resolution.source
    raise PcheckError("the property has changed since it failed; run the properties again")
