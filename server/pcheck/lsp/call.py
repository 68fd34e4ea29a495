"""One command that the user chose, with what it may need: the view, trust, a choice, a place to go."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from pcheck.api.editor import (
    UNTRUSTED,
    FileReport,
    View,
)
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.folder import Folder
from pcheck.lsp.jobs import Work
from pcheck.lsp.markup import as_label, without_links
from pcheck.lsp.offer import described
from pcheck.lsp.session import Session
from pcheck.model.errors import CancelledError, PcheckError
from pcheck.model.report import Place

CANCEL = "Cancel"


@dataclass(frozen=True)
class Call:
    session: Session
    folder: Folder
    view: View
    file: OpenFile
    details: Mapping[str, Any]

    @property
    def file_report(self) -> FileReport:
        if file_report := self.view.file_reports.get(self.file.relative):
            return file_report
        raise PcheckError(
            next(iter(self.view.errors), "there is no spec here yet; start one with the command New Spec")
        )

    @property
    def is_interactive(self) -> bool:
        """The client says that a person is there, who can be offered more than was asked for."""
        return self.details.get("interactive") is True

    def text(self, name: str) -> str | None:
        value = self.details.get(name)
        return value if isinstance(value, str) and value.strip() else None

    async def choice(self, name: str, question: str, choices: list[str] | Mapping[str, str | None]) -> str:
        """A detail that the client gave, else the one that the user picks. Ids come with their descriptions."""
        if given := self.text(name):
            return given
        descriptions = choices if isinstance(choices, Mapping) else dict.fromkeys(choices)
        by_label = {as_label(described(choice, words)): choice for choice, words in descriptions.items()}
        items = [types.MessageActionItem(label) for label in by_label]
        message = without_links(f"pcheck: {question}")
        params = types.ShowMessageRequestParams(types.MessageType.Info, message, items)
        if picked := await self.session.server.window_show_message_request_async(params):
            return by_label.get(picked.title, picked.title)
        raise CancelledError

    async def agrees(self, question: str, answer: str, *, discards: bool = False) -> bool:
        """Where it `discards` something, declining comes first, so that one Enter does no harm."""
        return (
            await self.choice("answer", question, [CANCEL, answer] if discards else [answer, CANCEL])
            == answer
        )

    async def confirm(self, question: str, answer: str, *, discards: bool = False) -> None:
        """An offer that a person picks carries `confirm`. A program that sends the command has decided already."""
        if self.details.get("confirm") is True and not await self.agrees(question, answer, discards=discards):
            raise CancelledError

    def require_saved(self, why: str, paths: Container[str] | None = None) -> None:
        unsaved = self.session.documents.unsaved(self.folder.root)
        if first := next((path for path in unsaved if paths is None or path in paths), None):
            raise PcheckError(f"save {first} first: {why}")

    def require_trust(self) -> None:
        if not self.view.trusted:
            raise PcheckError(f"{UNTRUSTED}. Trust it with the code action, or with `pcheck trust`.")

    async def in_background(self, name: str, title: str, work: Work) -> None:
        """Returns once the work is done and the view shows its result."""
        job = self.session.jobs.start(self.folder.root, name, title, work, self.folder.refresh)
        self.folder.send_status()
        await self.session.jobs.wait([job])
        await self.folder.current()

    async def refreshed(self) -> View:
        self.folder.touch(self.file)
        return await self.folder.current()

    async def apply(self, edit: types.WorkspaceEdit, label: str | None, *, by_hand: str) -> None:
        """`by_hand` says how to make the same change, should the editor not make it."""
        if not self.session.can("workspace.apply_edit"):
            raise PcheckError(f"this editor does not let a server edit files. {by_hand}")
        params = types.ApplyWorkspaceEditParams(edit, label and as_label(label))
        try:
            result = await self.session.server.workspace_apply_edit_async(params)
        except JsonRpcException as error:
            result = types.ApplyWorkspaceEditResult(applied=False, failure_reason=error.message)
        if not result.applied:
            reason = f" ({result.failure_reason})" if result.failure_reason else ""
            raise PcheckError(f"the editor did not apply the edit{reason}. {by_hand}")

    async def show(self, place: Place) -> None:
        if not self.session.can("window.show_document.support"):
            self.session.tell(f"go to {place}")
            return
        documents = self.session.documents
        location = documents.converter(documents.live(self.folder.root)).location(place)
        params = types.ShowDocumentParams(location.uri, take_focus=True, selection=location.range)
        await self.session.server.window_show_document_async(params)
