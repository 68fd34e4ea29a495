"""`pcheck.board`: every project of every workspace folder, for a client's tree view."""

import asyncio
import threading
from typing import Any

from pcheck import api
from pcheck.api import editor
from pcheck.api.board import position_of
from pcheck.api.payloads.reports import report_json
from pcheck.lsp.convert import Converter
from pcheck.lsp.folder import Folder
from pcheck.lsp.folders import Folders
from pcheck.lsp.session import Session
from pcheck.model.errors import PcheckError
from pcheck.model.report import Report, Stage


async def board(session: Session, folders: Folders, details: object) -> list[dict[str, Any]]:
    """With `stages` among the details, the projects at any other stage are only listed, which is much quicker."""
    asked = details.get("stages") if isinstance(details, dict) else None
    stages = [stage for stage in Stage if not isinstance(asked, list) or stage in asked]
    opened = sorted(file.root for file in session.documents.recent())
    roots = dict.fromkeys([*map(api.find_root, session.workspace_folders()), *opened])
    cancel = threading.Event()
    try:
        boards = [await _board_of(session, folders.of(root), stages, cancel) for root in roots]
    finally:
        cancel.set()
    return list(filter(None, boards))


async def _board_of(
    session: Session, folder: Folder, stages: list[Stage], cancel: threading.Event
) -> dict[str, Any] | None:
    view, request = folder.view, folder.request()
    convert = session.documents.converter(editor.files_of(request.root, request.buffers))

    def payloads() -> list[Any] | None:
        reports = editor.board(view, request, stages, cancel)
        return None if reports is None else [_with_locations(report, convert) for report in reports]

    try:
        reports = await asyncio.to_thread(payloads)
    except PcheckError as error:
        return {"root": str(folder.root), "error": str(error), "reports": []}
    return None if reports is None else {"root": str(folder.root), "error": None, "reports": reports}


def _with_locations(report: Report, convert: Converter) -> Any:
    payload: Any = {**report_json(report), "name": report.summary.name, "position": position_of(report).words}
    for result, check in zip(report.checks, payload["checks"], strict=True):
        for finding, entry in zip(result.findings, check["findings"], strict=True):
            entry["location"] = convert.location(finding.place)
    return payload
