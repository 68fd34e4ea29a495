"""Builds the server and runs it."""

import gc
import os
from typing import Any

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException
from pygls.lsp.server import LanguageServer

from pcheck import __version__
from pcheck.api import editor
from pcheck.lsp import dispatch, features, lifecycle
from pcheck.lsp.connection import Connection
from pcheck.lsp.folders import Folders
from pcheck.lsp.session import Session


class Server(LanguageServer):
    protocol: Connection

    def __init__(self) -> None:
        super().__init__(
            "pcheck",
            __version__,
            # pygls ends a line at a form feed or U+2028, which would corrupt incremental edits.
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=Connection,
        )
        self.session = Session(self)
        folders = Folders(self.session)
        for handlers in (lifecycle, features, dispatch):
            handlers.register(self, self.session, folders)

    def report_server_error(self, error: Exception, source: Any) -> None:
        """A request's error is in its response already."""
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, types.ErrorCodes.ParseError, f"the message is not valid JSON: {error}")
        elif self.protocol.is_initialized and source is not FeatureRequestError:
            self.session.tell(f"internal error: {error}", types.MessageType.Error)

    def shutdown(self) -> None:
        """Kills running commands, then leaves without waiting for the thread that is blocked on stdin."""
        self.session.jobs.stop()
        editor.remove_temporary_folders()
        os._exit(0 if self.protocol._shutdown else 1)


def serve() -> None:
    gc.set_threshold(2000)  # The program collects rarely, for a quick start. A server's memory matters more.
    Server().start_io()
