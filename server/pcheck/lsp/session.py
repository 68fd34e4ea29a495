"""The state of one connection to an editor."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck import api
from pcheck.lsp.convert import path_of
from pcheck.lsp.documents import Documents, OpenFile, unopened
from pcheck.lsp.jobs import Jobs
from pcheck.lsp.markup import without_links
from pcheck.lsp.publisher import Publisher

logger = logging.getLogger(__name__)
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Settings:
    trusted: bool = False
    protocol: str | None = None
    offline: bool = False
    can_store_key: bool = False

    def updated(self, values: object) -> "Settings":
        """Trust is not a setting: a repository can supply those."""
        if not isinstance(values, dict):
            return self
        protocol = values.get("protocol", self.protocol)
        return replace(
            self,
            protocol=protocol if protocol and isinstance(protocol, str) else None,
            offline=values.get("offline", self.offline) is True,
        )


class Session:
    """What every part of the server shares: the editor, its open files and settings, and the threads."""

    def __init__(self, server: LanguageServer) -> None:
        self.server = server
        self.settings = Settings()
        self.documents = Documents()
        self.publisher = Publisher(server)
        self.jobs = Jobs(server)
        self._quick = ThreadPoolExecutor(1)
        self.is_idle = threading.Event()
        """Set while the user waits for no quick pass and no board. Tracing waits for it."""
        self.is_idle.set()
        self._awaited = 0

    def start(self, options: object) -> None:
        """With the client's `initializationOptions`, the only place that can give trust."""
        given = options if isinstance(options, dict) else {}
        fixed = Settings(trusted=given.get("trusted") is True, can_store_key=given.get("canStoreKey") is True)
        self.settings = fixed.updated(given)
        self.documents.is_calm = given.get("calm") is True
        encoding = self.server.workspace.position_encoding
        self.documents.encoding = getattr(encoding, "value", encoding) or "utf-16"

    def capability(self, path: str) -> Any:
        """What the client declared at a dotted path, or None."""
        value: object = self.server.client_capabilities
        for name in path.split("."):
            value = getattr(value, name, None)
        return value

    def can(self, capability: str) -> bool:
        return bool(self.capability(capability))

    def workspace_folders(self) -> list[Path]:
        workspace = self.server.workspace
        paths = (path_of(uri) for uri in (*workspace.folders, workspace.root_uri or ""))
        return [path.resolve() for path in paths if path]

    def file_meant(self, uri: object) -> OpenFile | None:
        """The open file, else a file or folder of the workspace, else the file last used, else the first folder."""
        if file := self.documents.get(str(uri)):
            return file
        path = path_of(uri) if isinstance(uri, str) else None
        roots = [
            *map(api.find_root, self.workspace_folders()),
            *(each.root for each in self.documents.recent()),
        ]
        if path and path.exists() and any(path.resolve().is_relative_to(root) for root in roots):
            return unopened(path.resolve())
        return next(iter(self.documents.recent()), None) or next(map(unopened, roots), None)

    async def quickly(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        """Off the event loop, but never behind slow work."""
        with self.right_of_way():
            return await asyncio.get_running_loop().run_in_executor(self._quick, function, *arguments)

    @contextmanager
    def right_of_way(self) -> Iterator[None]:
        """Has tracing pause meanwhile. It is entered only on the event loop."""
        self._awaited += 1
        self.is_idle.clear()
        try:
            yield
        finally:
            self._awaited -= 1
            if not self._awaited:
                self.is_idle.set()

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        logger.info("Told the user: %s", message)
        self.server.window_show_message(types.ShowMessageParams(kind, without_links(f"pcheck: {message}")))
