"""The state of one connection to an editor."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck.lsp.convert import path_of
from pcheck.lsp.documents import Documents, OpenFile
from pcheck.lsp.folder import Folder
from pcheck.lsp.jobs import Jobs
from pcheck.lsp.markup import without_links
from pcheck.lsp.publisher import Publisher
from pcheck.lsp.status import status_json

STATUS = "pcheck/status"
_POLL_SECONDS = 0.75
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Settings:
    trusted: bool = False
    protocol: str | None = None
    offline: bool = False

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
    def __init__(self, server: LanguageServer, options: object) -> None:
        self.server = server
        self.settings = Settings(isinstance(options, dict) and options.get("trusted") is True).updated(
            options
        )
        encoding = server.workspace.position_encoding
        self.documents = Documents(getattr(encoding, "value", encoding) or "utf-16")
        self.publisher = Publisher(server)
        self.jobs = Jobs(server)
        self._folders: dict[Path, Folder] = {}
        self._quick = ThreadPoolExecutor(1)
        self._polling: asyncio.Task[None] | None = None
        self._awaiting_status: dict[str, OpenFile] = {}

    def folder(self, root: Path) -> Folder:
        if root not in self._folders:
            self._folders[root] = Folder(self, root)
        self._polling = self._polling or asyncio.create_task(self._poll())
        return self._folders[root]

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

    def refresh(self) -> None:
        for folder in self._folders.values():
            folder.refresh()

    def relocate(self, file: OpenFile) -> None:
        """A new checks.yaml or `.git` can give a file another root."""
        old = file.root
        file.locate()
        if file.root != old:
            self.folder(old).refresh()

    async def quickly(self, function: Callable[..., _Value], *arguments: Any) -> _Value:
        """Off the event loop, but never behind slow work."""
        return await asyncio.get_running_loop().run_in_executor(self._quick, function, *arguments)

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.server.window_show_message(types.ShowMessageParams(kind, without_links(f"pcheck: {message}")))

    def report(self, folder: Folder, touched: Iterable[OpenFile] = ()) -> None:
        """Sends a status for each file that was opened or saved, else for the one in use."""
        self._awaiting_status |= {file.uri: file for file in touched}
        owed = [file for file in self._awaiting_status.values() if file.root == folder.root]
        for file in owed or self.documents.recent(folder.root)[:1]:
            self.server.protocol.notify(STATUS, status_json(folder.view, file, busy=folder.busy))
            if not folder.busy:
                self._awaiting_status.pop(file.uri, None)

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for root, folder in list(self._folders.items()):
                if self.documents.recent(root):
                    await folder.notice_outside_changes()
                elif not folder.busy:
                    del self._folders[root]
