"""One command that the user chose, with what it may need: the view, trust, a choice, a place to go."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from lsprotocol import types

from pcheck.engine.view import UNTRUSTED, Standing, View
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.folder import Folder
from pcheck.lsp.session import Session
from pcheck.model.errors import CancelledError, PcheckError
from pcheck.model.report import Place


@dataclass(frozen=True)
class Call:
    session: Session
    folder: Folder
    view: View
    file: OpenFile
    details: Mapping[str, Any]

    @property
    def standing(self) -> Standing:
        if standing := self.view.standings.get(self.file.relative):
            return standing
        raise PcheckError(
            next(iter(self.view.errors), "no protocol applies here; run `pcheck init` to start one")
        )

    def text(self, name: str) -> str | None:
        value = self.details.get(name)
        return value if isinstance(value, str) and value.strip() else None

    async def choice(self, name: str, question: str, choices: list[str]) -> str:
        """A detail that the client gave, else the one that the user picks."""
        if given := self.text(name):
            return given
        items = [types.MessageActionItem(choice) for choice in choices]
        params = types.ShowMessageRequestParams(types.MessageType.Info, f"pcheck: {question}", items)
        if picked := await self.session.server.window_show_message_request_async(params):
            return picked.title
        raise CancelledError

    def require_trust(self) -> None:
        if not self.view.trusted:
            raise PcheckError(f"{UNTRUSTED}. Trust it with the code action, or with `pcheck trust`.")

    async def refreshed(self) -> View:
        self.folder.touch(self.file)
        return await self.folder.current()

    async def show(self, place: Place) -> None:
        if not self.session.can("window.show_document.support"):
            self.session.tell(f"go to {place}")
            return
        documents = self.session.documents
        location = documents.converter(documents.live(self.folder.root)).location(place)
        params = types.ShowDocumentParams(location.uri, take_focus=True, selection=location.range)
        await self.session.server.window_show_document_async(params)
