"""The handlers that only answer: they read the session and change nothing."""

from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck.lsp.actions import KIND, document_actions
from pcheck.lsp.commands import COMMANDS, execute
from pcheck.lsp.session import Session


def register(server: LanguageServer, session: Session) -> None:
    documents = session.documents

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([KIND]))
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        file = documents.get(params.text_document.uri)
        if not file:
            return []
        view = await session.folder(file.root).current()
        lines = range(params.range.start.line + 1, params.range.end.line + 2)
        return document_actions(view, file, lines, documents.converter(view.workspace.files))

    for name in COMMANDS:
        _register_command(server, session, name)


def _register_command(server: LanguageServer, session: Session, name: str) -> None:
    @server.command(name)
    async def command(*arguments: Any) -> Any:
        return await execute(session, name, next(iter(arguments), None))
