"""Boxes that people write and Markdown's grammar does not know."""

import re

from pcheck.formats.document import Document, between

# `[?]`, `[]` and `[x]text`. A label such as `[P]` or `[1]` is no box.
_ODD_BOX = re.compile(r" *\[( *[^\w\]\n]?\ufe0f? *| *[xX] *)\](?![(\[:])")
_CELL_BOX = re.compile(r"\s*(?:\[([ xX])\]|([☐☑☒])\ufe0f?)\s*")


def mark_odd_boxes(document: Document) -> None:
    """Only an `x` ticks a list item's box. A table row has a box if one of its cells holds nothing else."""
    for item in document.items:
        if item.ticked is not None:
            continue
        if cells := between(document.cells, item.start, item.end):
            boxes = [
                box for cell in cells if (box := _CELL_BOX.fullmatch(document.prose, cell.start, cell.end))
            ]
            if boxes:
                item.ticked = all((box[1] or box[2]) not in " ☐" for box in boxes)
        elif box := _ODD_BOX.match(document.prose, item.start, item.head):
            item.ticked = box[1].strip() in ("x", "X")
