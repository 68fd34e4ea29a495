"""The use cases that must go by the text which the user is looking at, saved or not."""

import threading

from pcheck.api.editor.view import FileReport, View, ViewRequest
from pcheck.api.selection import every_subject
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.signing import sign
from pcheck.engine.stages import StageJudge
from pcheck.engine.summary import for_board, summarised
from pcheck.engine.workspace import NoProtocolError, Workspace
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place, Report
from pcheck.pgs.findings import offered
from pcheck.pgs.suite import PropertySuite


def _workspace(view: View, request: ViewRequest) -> Workspace:
    return Workspace(request.root, request.buffers, may_run_git=request.trusted or view.workspace.may_run_git)


def board(view: View, request: ViewRequest, cancel: threading.Event) -> list[Report] | None:
    """Every project's report, or None where no protocol applies. If cancelled, it stops at the next project."""
    evaluation = Evaluation(_workspace(view, request), request.options)
    try:
        subjects = every_subject(evaluation, request.protocol, None)
    except NoProtocolError:
        return None
    judge = StageJudge(evaluation, subjects)
    summarise = for_board if len(subjects) > 1 else summarised
    return [
        summarise(evaluation, subject, evaluation.report(subject), judge)
        for subject in subjects
        if not cancel.is_set()
    ]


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
