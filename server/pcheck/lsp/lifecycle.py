"""The handlers that change state: the connection, its settings, and opening, editing and saving."""

import importlib
import threading
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck.config.catalog import Catalog
from pcheck.config.sources import source_of
from pcheck.host import models
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.session import STATUS, Session
from pcheck.lsp.status import status_json

FOCUS = "pcheck/focus"


def register(server: LanguageServer, session: Session) -> None:
    documents = session.documents

    @server.feature(types.INITIALIZED)
    def initialized(_params: types.InitializedParams) -> None:
        # Importing the SDK takes most of the time that a question may take, so it is done before one is asked.
        if models.is_configured() and not session.settings.offline:
            threading.Thread(target=importlib.import_module, args=["pcheck.host.claude"], daemon=True).start()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configure(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict):
            session.settings = session.settings.updated(params.settings.get("pcheck"))
            session.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        if file := documents.open(params.text_document.uri, params.text_document.text):
            _validate(session, file)
            session.folder(file.root).touch(file)
        else:
            server.protocol.notify(STATUS, status_json(None, None, busy=False))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if (file := documents.get(params.text_document.uri)) and params.content_changes:
            file.edit(params.content_changes[-1].text)
            _validate(session, file)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if file := documents.get(params.text_document.uri):
            documents.focus(file)
            session.relocate(file)
            for other in documents.recent(file.root):
                _validate(session, other, always=False)  # One protocol may extend the one just saved.
            session.folder(file.root).touch(file, saved=True)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if file := documents.close(params.text_document.uri):
            session.publisher.replace(file.uri, {})
            session.folder(file.root).refresh()

    @server.feature(FOCUS)
    def focus(params: Any) -> None:
        if file := documents.get(getattr(params, "uri", None)):
            documents.focus(file)
            session.report(session.folder(file.root))

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(_params: types.DidChangeWatchedFilesParams) -> None:
        session.refresh()

    @server.feature(types.WINDOW_WORK_DONE_PROGRESS_CANCEL)
    def cancel(params: types.WorkDoneProgressCancelParams) -> None:
        session.jobs.cancel(token=params.token)

    @server.feature(types.SHUTDOWN)
    def shutdown(_params: None) -> None:
        session.jobs.cancel()


def _validate(session: Session, file: OpenFile, *, always: bool = True) -> None:
    """A protocol is validated as it is typed."""
    if not file.is_protocol:
        session.publisher.replace(file.uri, {})
        return
    files = session.documents.live(file.root)
    convert = session.documents.converter(files)
    problems = Catalog(files).problems(source_of(file.relative, file.buffer))
    diagnostics = [convert.problem(problem) for problem in problems if problem.place.path == file.relative]
    session.publisher.replace(file.uri, {file.uri: diagnostics}, always=[file.uri] if always else [])
