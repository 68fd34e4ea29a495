"""Builds the server and runs it."""

import gc
import logging
import os
from collections.abc import Generator
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method

from pcheck import __version__
from pcheck.lsp import capabilities

if TYPE_CHECKING:
    from pcheck.lsp.session import Session


class _Protocol(LanguageServerProtocol):
    _server: "Server"

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        result = yield from super().lsp_initialize(params)
        capabilities.declare(result.capabilities, params.capabilities)
        self._server.opening = params
        return result

    def handle_message(self, message: Any) -> None:
        self._server.open_session()
        is_request = hasattr(message, "id") and hasattr(message, "method")
        if is_request and self._shutdown:  # pygls would leave it unanswered.
            self._refuse(message, types.ErrorCodes.InvalidRequest, "the server has been shut down")
        elif is_request and not self._server.session and message.method != types.INITIALIZE:
            self._refuse(message, types.ErrorCodes.ServerNotInitialized, "initialize comes first")
        else:
            super().handle_message(message)

    def _refuse(self, request: Any, code: types.ErrorCodes, reason: str) -> None:
        self._send_response(request.id, error=types.ResponseError(code, reason))

    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls never drops a notification's future, so each keystroke would cost a kilobyte for good."""
        super()._handle_notification(method_name, params)
        self._request_futures = {key: each for key, each in self._request_futures.items() if not each.done()}


class Server(LanguageServer):
    def __init__(self) -> None:
        super().__init__(
            "pcheck",
            __version__,
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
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

    def shutdown(self) -> None:
        """Kills running commands, then leaves without waiting for the thread that is blocked on stdin."""
        if self.session:
            self.session.jobs.stop()
        os._exit(0 if self.protocol._shutdown else 1)


def serve() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)
    Server().start_io()
