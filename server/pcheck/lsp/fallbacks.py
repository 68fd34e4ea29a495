"""Answers in the simpler forms that a client gets unless it declares that it knows the richer ones."""

from lsprotocol import types

from pcheck.lsp.command_names import Command
from pcheck.lsp.markup import plain_text
from pcheck.lsp.offer import Offer
from pcheck.lsp.session import Session


def hover(session: Session, markdown: str) -> types.Hover:
    """The client lists the formats that it can show, the one it prefers first."""
    formats = session.capability("text_document.hover.content_format")
    if formats and formats[0] == types.MarkupKind.Markdown:
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, markdown))
    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, plain_text(markdown)))


def actions(
    session: Session, uri: str, literals: list[types.CodeAction]
) -> list[types.CodeAction] | list[types.Command]:
    if session.can("text_document.code_action.code_action_literal_support"):
        return literals
    commands = []
    for action in literals:
        if action.command:
            commands.append(action.command)
        elif action.diagnostics and session.can("workspace.apply_edit"):
            start = action.diagnostics[0].range.start
            commands.append(
                Offer(action.title, Command.CORRECT, uri, {"at": [start.line, start.character]}).command
            )
    return commands


def outline(
    session: Session, uri: str, symbols: list[types.DocumentSymbol]
) -> list[types.DocumentSymbol] | list[types.SymbolInformation]:
    if session.can("text_document.document_symbol.hierarchical_document_symbol_support"):
        return symbols
    return [
        types.SymbolInformation(
            name=symbol.name, kind=symbol.kind, location=types.Location(uri, symbol.range)
        )
        for symbol in symbols
    ]
