"""Refuses Markdown that would take too much memory to read, before the parser is given it.

Time and memory go by the number of elements, which a small file can have millions of.
"""

import re

from pcheck.model.errors import UnreadableError

MOST_MARKS = 250_000
MOST_CELLS = 250_000
MOST_LIST_LEVELS = 100
"""An item's text includes the items under it, so each level reads the innermost words again."""
_MARKS = "\n[]*_`|<>~&\\"
_LIST_MARKER = r"[ \t>]*+(?:[-+*]|\d{1,9}[.)])(?![^ \t\n])"
_LISTS_ON_ONE_LINE = re.compile(rf"^{_LIST_MARKER}((?:{_LIST_MARKER})++)", re.M)
_DELIMITER_ROW = re.compile(r"(?=.*\|)[ \t>]*+[|:-][ \t|:-]*")


def check_size(path: str, content: str) -> None:
    if len(content) > MOST_MARKS and _marks(content) > MOST_MARKS:
        raise UnreadableError(
            f"{path} is over the limit of {MOST_MARKS:,} lines and markup characters; split it"
        )
    if content.count("|") * content.count("\n") > MOST_CELLS and _cells(content) > MOST_CELLS:
        raise UnreadableError(
            f"{path} is over the limit of {MOST_CELLS:,} table cells, "
            "counting each row as wide as its table's header; split it"
        )


def too_deep(path: str, line: int) -> UnreadableError:
    return UnreadableError(
        f"{path} is over the limit of {MOST_LIST_LEVELS} lists inside one another on line {line}; flatten them"
    )


def _marks(content: str) -> int:
    """A line's first list marker is counted by its line end, and each further one opens a list and an item."""
    inner_lists = sum(len(match[1].split()) for match in _LISTS_ON_ONE_LINE.finditer(content))
    return sum(map(content.count, _MARKS)) + 2 * inner_lists


def _cells(content: str) -> int:
    """The parser fills a short row with empty cells, so two characters can stand for thousands."""
    cells = columns = 0
    for line in content.split("\n"):
        if not line.strip(" \t"):
            columns = 0
        elif _DELIMITER_ROW.fullmatch(line):
            columns = max(columns, sum("-" in cell for cell in line.split("|")))
        cells += columns
    return cells
