"""Builds the server and runs it."""

import gc
import logging
import os
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol

from pcheck.lsp import dispatch, features, lifecycle
from pcheck.lsp.session import Session


class _Protocol(LanguageServerProtocol):
    def _handle_notification(self, method_name: str, params: Any) -> None:
        """pygls never drops a notification's future, so each keystroke would cost a kilobyte for good."""
        super()._handle_notification(method_name, params)
        self._request_futures = {key: each for key, each in self._request_futures.items() if not each.done()}


class Server(LanguageServer):
    def __init__(self) -> None:
        # Full sync: pygls ends a line at a form feed or U+2028, which would corrupt incremental edits.
        super().__init__(
            "pcheck",
            version("pcheck-lsp"),
            text_document_sync_kind=types.TextDocumentSyncKind.Full,
            protocol_cls=_Protocol,
        )
        self.session = Session(self)
        lifecycle.register(self, self.session)
        features.register(self, self.session)
        dispatch.register(self, self.session)

    def shutdown(self) -> None:
        """Kills running commands, then leaves without waiting for the thread that is blocked on stdin."""
        self.session.jobs.stop()
        os._exit(0 if self.protocol._shutdown else 1)


def serve() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.ERROR)
    server = Server()
    gc.freeze()
    gc.set_threshold(2000)  # From here on, memory matters more than start-up.
    server.start_io()
