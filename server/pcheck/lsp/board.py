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
from pcheck.model.errors import ConfigError, PcheckError
from pcheck.model.report import Stage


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
    payload: dict[str, Any] = {"root": str(folder.root), "error": None, "error_location": None, "reports": []}

    def payloads() -> list[Any] | None:
        projects = editor.board(view, request, stages, cancel)
        return (
            None
            if projects is None
            else [_project_json(each, convert, is_calm=session.documents.is_calm) for each in projects]
        )

    try:
        with session.right_of_way():
            payload["reports"] = await asyncio.to_thread(payloads)
    except PcheckError as error:
        problems = error.problems if isinstance(error, ConfigError) else []
        payload |= {
            "error": str(error),
            "error_location": convert.location(problems[0].place) if problems else None,
        }
    return None if payload["reports"] is None else payload


def _project_json(project: editor.ListedProject, convert: Converter, *, is_calm: bool) -> Any:
    report, protocol = project.report, project.protocol
    position = position_of(report)
    payload: Any = {
        **report_json(report),
        "name": report.summary.name,
        "position": position.words,
        "words": editor.project_words(report, protocol),
        "signable": protocol.signable,
        "condition": position.condition.name.lower(),
        "uri": convert.uri(project.document) if project.document else None,
    }
    for gate in payload["gates"]:
        gate["description"] = protocol.gates[gate["id"]].description
    restated = editor.marked_twice(report) if is_calm else set()
    for result, check in zip(report.checks, payload["checks"], strict=True):
        check["description"] = protocol.checks[result.check].description
        for finding, entry in zip(result.findings, check["findings"], strict=True):
            entry["location"] = convert.location(finding.place)
            is_missing = finding.scaffold is not None and not finding.scaffold.section
            entry["create"] = finding.scaffold.path if finding.scaffold and is_missing else None
        pairs = zip(result.findings, check["findings"], strict=True)
        check["findings"] = [entry for finding, entry in pairs if finding not in restated]
    return payload
