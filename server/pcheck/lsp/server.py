"""Builds the server and runs it."""

import gc
import logging
import os
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import FeatureRequestError, JsonRpcException
from pygls.lsp.server import LanguageServer

from pcheck import __version__
from pcheck.host.temporary import remove_temporary_folders
from pcheck.lsp.connection import Connection

if TYPE_CHECKING:
    from pcheck.lsp.session import Session


class Server(LanguageServer):
    protocol: Connection

    def __init__(self) -> None:
        super().__init__(
            "pcheck",
            __version__,
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=Connection,
        )
        self.opening: types.InitializeParams | None = None
        self.session: Session | None = None

    def open_session(self) -> None:
        """The engine is loaded after `initialize` is answered, since an editor holds up its own start until then."""
        if self.session or not self.opening:
            return
        from pcheck.lsp import dispatch, features, lifecycle
        from pcheck.lsp.session import Session

        self.session = Session(self, self.opening.initialization_options)
        for handlers in (lifecycle, features, dispatch):
            handlers.register(self, self.session)
        gc.freeze()
        gc.set_threshold(2000)  # From here on, memory matters more than start-up.

    def report_server_error(self, error: Exception, source: Any) -> None:
        """A request's error is in its response already."""
        if source is JsonRpcException and isinstance(error, ValueError | RecursionError):
            self.protocol.refuse(None, types.ErrorCodes.ParseError, f"the message is not valid JSON: {error}")
        elif self.session and source is not FeatureRequestError:
            self.session.tell(f"internal error: {error}", types.MessageType.Error)

    def shutdown(self) -> None:
        """Kills running commands, then leaves without waiting for the thread that is blocked on stdin."""
        if self.session:
            self.session.jobs.stop()
        remove_temporary_folders()
        os._exit(0 if self.protocol._shutdown else 1)


def serve() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)
    Server().start_io()
