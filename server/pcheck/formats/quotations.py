"""Finds a model's quotation in a document."""

import re

from pcheck.formats.document import Document, Part
from pcheck.model.report import Place

_MARKUP = r"[\s*_`>]*"
_QUOTES = {"'": "['‘’]", "’": "['‘’]", '"': '["“”]', "“": '["“”]', "”": '["“”]'}


def locate(quotation: str, document: Document) -> Place | None:
    """Line wrapping, emphasis and the shape of quotation marks may differ; the words may not.

    What a reader sees is searched first, so that a copy in a comment or an example is not the one marked.
    """
    pieces = re.findall(r"[^\W_]+|[^\s*_`>]", quotation[:2000])
    if not any(piece.isalnum() for piece in pieces):
        return None
    pattern = re.compile(_MARKUP.join(_QUOTES.get(piece) or re.escape(piece) for piece in pieces))
    if seen := pattern.search(document.words):
        return document.place(Part(seen.start(), seen.end(), seen.end()))
    written = pattern.search(document.text.content)
    return document.text.place(*written.span()) if written else None
