"""Code actions on specs, plans and tests."""

from lsprotocol import types

from pcheck.engine.view import View
from pcheck.lsp.commands import SCAFFOLD
from pcheck.lsp.convert import Converter
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offers import NEXT, Offer, offers

KIND = types.CodeActionKind.QuickFix


def document_actions(view: View, file: OpenFile, lines: range, convert: Converter) -> list[types.CodeAction]:
    actions = [
        types.CodeAction(offer.title, KIND, command=offer.command, is_preferred=offer.name == NEXT or None)
        for offer in offers(view, file)
    ]
    for note in view.notes:
        place, scaffold = note.finding.place, note.finding.scaffold
        if scaffold and place.path == file.relative and place.line in lines:
            title = f'Add the "{scaffold.section}" section' if scaffold.section else f"Create {scaffold.path}"
            offer = Offer(title, SCAFFOLD, file.uri, {"path": scaffold.path, "section": scaffold.section})
            actions.append(types.CodeAction(title, KIND, [convert.note(note)], command=offer.command))
    return actions
