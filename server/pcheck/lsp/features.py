"""The handlers that only answer: they read the session and change nothing."""

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from pcheck.lsp import fallbacks
from pcheck.lsp.authoring import ProtocolPage
from pcheck.lsp.folders import Folders
from pcheck.lsp.markup import without_links
from pcheck.lsp.page import QUICK_FIX, Page
from pcheck.lsp.session import Session
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place


def _page(session: Session, folders: Folders, document: types.TextDocumentIdentifier) -> Page | None:
    file = session.documents.get(document.uri)
    if not file:
        return None
    files = session.documents.live(file.root)
    try:
        kind = ProtocolPage if file.is_protocol else Page
        folder = folders.of(file.root)
        convert, trace = session.documents.converter(files), folder.tracing.of(file.relative)
        return kind(
            file,
            folder.view,
            files,
            convert,
            trace,
            session.settings.can_store_key,
            session.documents.is_calm,
        )
    except PcheckError:
        return None  # The file cannot be read, which its diagnostics say.


async def _settled_page(
    session: Session, folders: Folders, document: types.TextDocumentIdentifier
) -> Page | None:
    if file := session.documents.get(document.uri):
        await folders.of(file.root).current()
    return _page(session, folders, document)


def register(server: LanguageServer, session: Session, folders: Folders) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([QUICK_FIX]))
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | list[types.Command]:
        # Every action is a quick fix. The empty kind is the one above all others.
        if params.context.only and not any(kind in (QUICK_FIX, "") for kind in params.context.only):
            return []
        if not (page := await _settled_page(session, folders, params.text_document)):
            return []
        return fallbacks.actions(session, page.file.uri, page.actions(params.range))

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    async def code_lens(params: types.CodeLensParams) -> list[types.CodeLens]:
        page = await _settled_page(session, folders, params.text_document)
        return page.lenses() if page else []

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        page = _page(session, folders, params.text_document)
        text = page and page.hover(page.point(params.position))
        return fallbacks.hover(session, text) if text else None

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> list[types.Location]:
        page = _page(session, folders, params.text_document)
        return list(map(page.convert.location, page.definitions(page.point(params.position)))) if page else []

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location]:
        if not (page := _page(session, folders, params.text_document)):
            return []
        places = page.references(page.point(params.position), declaration=params.context.include_declaration)
        return list(map(page.convert.location, places))

    _register_authoring(server, session, folders)


def _register_authoring(server: LanguageServer, session: Session, folders: Folders) -> None:
    @server.feature(
        types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=["{", "/", "[", "-"])
    )
    def completion(params: types.CompletionParams) -> list[types.CompletionItem]:
        page = _page(session, folders, params.text_document)
        if not page:
            return []
        snippets = session.can("text_document.completion.completion_item.snippet_support")
        trigger = params.context.trigger_character if params.context else None
        return page.completions(page.point(params.position), snippets=snippets, trigger=trigger)

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
    def outline(
        params: types.DocumentSymbolParams,
    ) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
        page = _page(session, folders, params.text_document)
        if not isinstance(page, ProtocolPage):
            return None
        return fallbacks.outline(session, page.file.uri, page.outline())

    def renaming(page: ProtocolPage, position: types.Position, name: str | None) -> list[Place]:
        try:
            return page.protocol.places_to_rename(page.point(position), name)
        except PcheckError as error:
            raise JsonRpcException(without_links(str(error)), types.LSPErrorCodes.RequestFailed) from None

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
        page = _page(session, folders, params.text_document)
        if not isinstance(page, ProtocolPage):
            return None
        places = renaming(page, params.position, None)
        return next(
            (page.convert.range(each) for each in places if each.holds(page.point(params.position))), None
        )

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        page = _page(session, folders, params.text_document)
        if not isinstance(page, ProtocolPage):
            return None
        return page.convert.edit(
            *((place, params.new_name) for place in renaming(page, params.position, params.new_name))
        )
