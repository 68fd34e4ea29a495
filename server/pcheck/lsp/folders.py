"""The roots that have open files, and the polling that notices what changes in them outside the editor."""

import asyncio
from pathlib import Path

from pcheck.lsp.documents import OpenFile
from pcheck.lsp.folder import Folder
from pcheck.lsp.session import Session

_POLL_SECONDS = 0.75


class Folders:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._by_root: dict[Path, Folder] = {}
        self._polling: asyncio.Task[None] | None = None

    def of(self, root: Path) -> Folder:
        if root not in self._by_root:
            self._by_root[root] = Folder(self._session, root)
        self._polling = self._polling or asyncio.create_task(self._poll())
        return self._by_root[root]

    def refresh(self) -> None:
        for folder in self._by_root.values():
            folder.refresh()

    def relocate(self, file: OpenFile) -> None:
        """A new checks.yaml or `.git` can give a file another root."""
        old = file.root
        file.locate()
        if file.root != old:
            self.of(old).refresh()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            for root, folder in list(self._by_root.items()):
                if folder.files_in_use():
                    await folder.notice_outside_changes()
                elif not folder.busy:
                    del self._by_root[root]
