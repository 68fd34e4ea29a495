"""The handlers that only answer: they read the session and change nothing."""

from typing import Any, NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck.engine.view import View
from pcheck.host.files import Files
from pcheck.lsp import navigation
from pcheck.lsp.actions import KIND, document_actions
from pcheck.lsp.commands import COMMANDS, execute
from pcheck.lsp.convert import Converter
from pcheck.lsp.session import Session
from pcheck.model.report import Place


class _Spot(NamedTuple):
    view: View
    files: Files
    point: Place
    convert: Converter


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

    def at(params: types.HoverParams | types.DefinitionParams | types.ReferenceParams) -> _Spot | None:
        file = documents.get(params.text_document.uri)
        if not file:
            return None
        files = documents.live(file.root)
        convert = documents.converter(files)
        return _Spot(
            session.folder(file.root).view, files, convert.point(file.relative, params.position), convert
        )

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        text = navigation.hover(*spot[:3]) if (spot := at(params)) else None
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        return (
            list(map(spot.convert.location, navigation.definitions(*spot[:3])))
            if (spot := at(params))
            else []
        )

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        if not (spot := at(params)):
            return []
        places = navigation.references(*spot[:3], declaration=params.context.include_declaration)
        return list(map(spot.convert.location, places))

    for name in COMMANDS:
        _register_command(server, session, name)


def _register_command(server: LanguageServer, session: Session, name: str) -> None:
    @server.command(name)
    async def command(*arguments: Any) -> Any:
        return await execute(session, name, next(iter(arguments), None))
