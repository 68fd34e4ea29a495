"""Parsing with tree-sitter, and the ways of looking at a syntax tree that every language needs."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Language, Node, Parser

COMMENTS = frozenset({"comment", "line_comment", "block_comment", "html_comment"})
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.)", re.S)
_SIMPLE_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\n": "", **{char: char for char in "\\'\"`$#/"}}
_OTHER_ESCAPE = "\ue000"
"""Marks an escape whose meaning depends on the language, so that it equals no other text."""


def encoded(source: str) -> bytes:
    return source.encode("utf-8", "replace")


def parse(grammar: Callable[[], object], source: str) -> Node:
    """`grammar` is the `language` function of a grammar's package. Errors become nodes in the tree."""
    return Parser(Language(grammar())).parse(encoded(source)).root_node


def text(node: Node | None) -> str:
    if node is None or node.text is None:
        return ""
    return node.text.decode("utf-8", "replace").replace("\r\n", "\n")


def field(node: Node | None, name: str) -> Node | None:
    return node.child_by_field_name(name) if node else None


def parts(node: Node | None) -> list[Node]:
    """The children, without punctuation, keywords and comments."""
    return [child for child in node.named_children if child.type not in COMMENTS] if node else []


def parts_of_type(node: Node | None, *types: str) -> list[Node]:
    return [child for child in parts(node) if child.type in types]


def descendants(root: Node) -> Iterator[Node]:
    """The node and all the named nodes in it, in source order. A deep tree would overflow a recursive walk."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(node.named_children)


def first_line(node: Node) -> int:
    return node.start_point[0] + 1


def last_line(node: Node) -> int:
    """A node that ends with a line break does not reach into the next line."""
    row, column = node.end_point
    return max(row + 1 if column else row, first_line(node))


def unescaped(content: str) -> str:
    """The value of a string literal, from what stands between its quotes."""

    def value(match: re.Match[str]) -> str:
        escape = match[1]
        if len(escape) > 1:
            return chr(int(escape[1:], 16))
        return _SIMPLE_ESCAPES.get(escape, _OTHER_ESCAPE + escape)

    return _ESCAPE.sub(value, content)


def as_title(value: str) -> str:
    """A string's value as a runner would print it. Two escapes may together spell one character."""
    plain = value.replace(_OTHER_ESCAPE, "")
    return plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
