"""The handlers that change state: the connection, its settings, and opening, editing and saving."""

import logging
import threading
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck import __version__
from pcheck.api import editor
from pcheck.api.editor import (
    ProtocolFile,
)
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.folders import Folders
from pcheck.lsp.session import Session
from pcheck.lsp.status import STATUS, status_json

logger = logging.getLogger(__name__)
FOCUS = "pcheck/focus"


def register(server: LanguageServer, session: Session, folders: Folders) -> None:
    documents = session.documents

    @server.feature(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> None:
        session.start(params.initialization_options)
        client = params.client_info.name if params.client_info else "an editor"
        logger.info("pcheck %s serves %s, with %s", __version__, client, session.settings)

    @server.feature(types.INITIALIZED)
    def initialized(_params: types.InitializedParams) -> None:
        if not session.settings.offline:
            threading.Thread(target=editor.load_model_library, daemon=True).start()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def configure(params: types.DidChangeConfigurationParams) -> None:
        if isinstance(params.settings, dict):
            session.settings = session.settings.updated(params.settings.get("pcheck"))
            folders.refresh()

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        if file := documents.open(params.text_document.uri, params.text_document.text):
            _validate(session, file)
            folders.of(file.root).touch(file)
        else:
            server.protocol.notify(STATUS, status_json(None, None, busy=False))

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if (file := documents.get(params.text_document.uri)) and params.content_changes:
            file.edit(params.content_changes[-1].text)
            _validate(session, file)
            folders.of(file.root).follow_typing(file)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        if file := documents.get(params.text_document.uri):
            documents.focus(file)
            folders.relocate(file)
            for other in documents.recent(file.root):
                _validate(session, other, always=False)  # One protocol may extend the one just saved.
            folders.of(file.root).touch(file, saved=True)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        if file := documents.close(params.text_document.uri):
            session.publisher.replace(file.uri, {})
            folders.of(file.root).refresh()

    @server.feature(FOCUS)
    def focus(params: Any) -> None:
        if file := documents.get(getattr(params, "uri", None)):
            documents.focus(file)
            folders.of(file.root).send_status()
        elif (file := session.file_meant(getattr(params, "uri", None))) and file.path == file.root:
            folder = folders.of(file.root)
            folder.stand_in = file
            folder.touch(file)

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(_params: types.DidChangeWatchedFilesParams) -> None:
        folders.refresh()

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
    problems = ProtocolFile(files, file.relative, file.buffer).problems()
    diagnostics = [convert.problem(problem) for problem in problems]
    session.publisher.replace(file.uri, {file.uri: diagnostics}, always=[file.uri] if always else [])
