"""Where a cursor stands in YAML that is half typed. It goes by indentation and brackets, and needs no parse."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

_LINE = re.compile(
    r"""(?P<indent> *)(?P<dashes>(?:- +|-$)*)(?:["']?(?P<key>[^\s:#"'\[{][^:"']*)["']? *:(?: +|$))?"""
)
_FLOW = re.compile(
    r""""(?:[^"\\]|\\.)*"|'[^']*'|(?<!\w)'[^']*$|"""  # The last is a quotation that the cursor is in.
    r"""\{(?:project|test_command)\}|[\[\]{},]|(?P<key>[\w.-]+):(?=\s|$)| #.*"""
)
_WORD = re.compile(r"""(?:\{\w*\}?|[^\s,\[\]{}"'])*$""")


@dataclass
class Cursor:
    path: list[str]
    """The keys that lead to the cursor."""
    maps: list[dict[str, str]]
    """For the top and for each key of the path, the keys beside the next one, with their values as written."""
    after_key: bool = False
    """The cursor follows its key's colon on the same line."""
    in_flow: bool = False
    word: str = ""
    """What has been typed of the word at the cursor."""
    before: str = ""
    """Its line, up to that word."""


@dataclass
class _Line:
    column: int
    dash: int | None
    key: str | None
    value: str


@dataclass
class _Bracket:
    is_map: bool
    key: str | None = None
    keys: dict[str, str] = field(default_factory=dict)


def _read(line: str) -> _Line:
    match = _LINE.match(line)
    assert match
    dash = match.end("indent") if match["dashes"] else None
    return _Line(match.end("dashes"), dash, match["key"] and match["key"].rstrip(), line[match.end() :])


def _is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def _keys_at(column: int, lines: Iterable[str], *, upward: bool) -> dict[str, str]:
    """The keys of one mapping, reading away from a line of it."""
    keys = {}
    deeper = " " * (column + 1)
    for text in lines:
        if text.startswith(deeper) or _is_blank(text):
            continue
        line = _read(text)
        starts_item = line.dash is not None and line.dash < column
        if line.column == column and line.key and (upward or not starts_item):
            keys[line.key] = line.value.partition(" #")[0].strip(" \"'")
        if starts_item or line.column < column:
            break
    return keys


def _beside(lines: list[str], row: int, line: _Line) -> dict[str, str]:
    above = {} if line.dash is not None else _keys_at(line.column, reversed(lines[:row]), upward=True)
    return above | _keys_at(line.column, lines[row + 1 :], upward=False)


def children(lines: list[str], key: str) -> list[str]:
    """The keys under a top-level key."""
    row = next((row for row, line in enumerate(lines) if line.startswith(f"{key}:")), len(lines))
    first = next((line for line in lines[row + 1 :] if not _is_blank(line)), "")
    column = _read(first).column
    return list(_keys_at(column, lines[row + 1 :], upward=False)) if column else []


def cursor_at(lines: list[str], row: int, column: int) -> Cursor | None:
    """None in a comment or a block of text."""
    before = lines[row][:column]
    if re.search(r"(?:^|\s)#", re.sub(r"\"[^\"]*\"?|'[^']*'?", "", before)):
        return None
    chain = [(row, _read(before))]
    for above in range(row - 1, -1, -1):
        inner = chain[0][1]
        limit = inner.column if inner.dash is None else inner.dash + 1
        if not limit:
            break
        if not lines[above].startswith(" " * limit) and not _is_blank(lines[above]):
            line = _read(lines[above])
            if line.column < limit and (line.key or line.value.startswith(("{", "["))):
                chain.insert(0, (above, line))
    word = _WORD.search(before[-200:])
    typed = word[0] if word and not word[0].endswith(":") else ""
    cursor = Cursor([], [], word=typed, before=before.removesuffix(typed))
    for at, line in chain:
        if line.value.startswith(("|", ">")):
            return None
        if line.key or not line.value.startswith(("{", "[")):
            cursor.maps.append(_beside(lines, at, line))
        if line.key:
            cursor.path.append(line.key)
        cursor.after_key = bool(line.key)
        if line.value.startswith(("{", "[")) and not line.value.startswith(("{project}", "{test_command}")):
            return _in_brackets(cursor, "\n".join([line.value, *lines[at + 1 : row], before][: row - at + 1]))
    return cursor


def _in_brackets(cursor: Cursor, text: str) -> Cursor | None:
    brackets: list[_Bracket] = []
    for token in _FLOW.finditer(text):
        if token[0] in ("{", "["):
            brackets.append(_Bracket(token[0] == "{"))
        elif not brackets:
            continue
        elif token[0] in ("}", "]"):
            brackets.pop()
        elif token[0] == ",":
            brackets[-1].key = None
        elif token["key"]:
            brackets[-1].key = token["key"]
            brackets[-1].keys[token["key"]] = "".join(re.findall(r"^ *([\w-]+)", text[token.end() :]))
    if not brackets:
        return None
    for bracket in brackets:
        cursor.maps += [bracket.keys] if bracket.is_map else []
        cursor.path += [bracket.key] if bracket.key else []
    cursor.after_key = bool(brackets[-1].key) or not brackets[-1].is_map
    cursor.in_flow = True
    cursor.word = cursor.word if cursor.after_key else cursor.word.lstrip("{")
    return cursor
