"""`pcheck.board`: every project of every workspace folder, for a client's tree view."""

import asyncio
import threading
from dataclasses import replace
from pathlib import Path

from pcheck.api.payloads import Json, report_json
from pcheck.api.selection import every_subject
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.root import find_root
from pcheck.engine.workspace import NoProtocolError, Workspace
from pcheck.lsp.convert import Converter
from pcheck.lsp.session import Session
from pcheck.model.errors import PcheckError


async def board(session: Session) -> list[Json]:
    opened = [file.root for file in session.documents.recent()]
    roots = dict.fromkeys(
        [*(find_root(folder) or folder for folder in session.workspace_folders()), *sorted(opened)]
    )
    boards = []
    cancel = threading.Event()
    try:
        for root in roots:
            workspace = session.folder(root).workspace()
            options = replace(session.folder(root).options(), cancel=cancel)
            arguments = workspace, options, session.documents.converter(workspace.files)
            boards.append(await asyncio.to_thread(_board, root, *arguments, session.settings.protocol))
    finally:
        cancel.set()  # If the request was cancelled, the thread stops at its next project.
    return list(filter(None, boards))


def _board(
    root: Path, workspace: Workspace, options: Options, convert: Converter, name: str | None
) -> Json | None:
    try:
        evaluation = Evaluation(workspace, options)
        subjects = every_subject(evaluation, name, None)
        reports = [evaluation.report(subject) for subject in subjects if not options.cancel.is_set()]
    except NoProtocolError:
        return None
    except PcheckError as error:
        return {"root": str(root), "error": str(error), "reports": []}
    payloads = [report_json(report) for report in reports]
    for report, payload in zip(reports, payloads, strict=True):
        for result, check in zip(report.checks, payload["checks"], strict=True):
            for finding, entry in zip(result.findings, check["findings"], strict=True):
                entry["location"] = convert.location(finding.place)
    return {"root": str(root), "error": None, "reports": payloads}
