"""A program as a list of tokens that is the same however it is formatted.

The hashers of `testing.source` are too lenient for this. They take `[,]` for `[]`, and Ruby's `name()` for `name`.
Here everything counts unless a rule says that it does not.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from tree_sitter import Node

from pcheck.testing.source.syntax import COMMENTS, text

Piece = Node | str
"""A string is a finished token."""
_COMMENTS = COMMENTS | {"documentation_comment"}
_CLOSERS = (")", "]", "}", ">", "|")
_LITERALS = re.compile(r"string|heredoc|regex|char|rune|symbol|subshell")


class Tokenizer:
    """The rules that suit most languages. A language overrides those that differ."""

    directive = re.compile("(?!)")
    """Finds a comment that a compiler or a runner obeys."""
    parentheses: tuple[str, ...] = ("parenthesized_expression",)
    """The shape of the tree already shows what they group."""
    unordered: tuple[str, ...] = ()
    """Nodes that a formatter sorts when they stand together."""

    def __init__(self, root: Node) -> None:
        self.root = root

    def means_the_same_as(self, other: "Tokenizer") -> bool:
        """Whether both have the same tokens. Most of two versions is the same text, which is passed over unread."""
        if self.root.has_error or other.root.has_error:
            return False
        own: list[Piece] = [self.root]
        others: list[Piece] = [other.root]
        while own and others:
            one, another = own.pop(), others.pop()
            if isinstance(one, str) and isinstance(another, str):
                if one != another:
                    return False
            elif not self._is_same_declaration(one, another, other):
                own += [one] if isinstance(one, str) else reversed(self.pieces(one))
                others += [another] if isinstance(another, str) else reversed(other.pieces(another))
        return not own and not others

    def _is_same_declaration(self, one: Piece, another: Piece, other: "Tokenizer") -> bool:
        """What a comment means can depend on what follows it."""
        if isinstance(one, str) or isinstance(another, str) or one.type in _COMMENTS:
            return False
        are_outermost = one.parent == self.root and another.parent == other.root
        return are_outermost and (one.type, one.text) == (another.type, another.text)

    def tokens(self, start: Node) -> list[str]:
        found = []
        waiting: list[Piece] = [start]
        while waiting:
            piece = waiting.pop()
            if isinstance(piece, str):
                found.append(piece)
            else:
                waiting += reversed(self.pieces(piece))
        return found

    def pieces(self, node: Node) -> Sequence[Piece]:
        if node.type in _COMMENTS:
            return [text(node).strip()]
        if node != self.root and (not node.child_count or _LITERALS.search(node.type)):
            return [f"{node.type} {text(node)}"]
        children = self.children(node)
        if node.type in self.parentheses and len(children) == 3:
            return [children[1]]
        return self.branch(node, self._sorted(children))

    def branch(self, node: Node, children: Sequence[Piece]) -> list[Piece]:
        return [f"start of {node.type} {_text_between_children(node)}", *children, "end"]

    def children(self, node: Node) -> list[Node]:
        """The children that carry meaning."""
        children = [each for each in node.children if each.type not in _COMMENTS or self.is_obeyed(each)]
        if children and children[-1].type == ",":
            last = len(children) - 1
        elif len(children) > 2 and children[-2].type == "," and children[-1].type in _CLOSERS:
            last = len(children) - 2
        else:
            return children
        if self.is_spare_comma(node, children[:last]):
            del children[last]
        return children

    def is_obeyed(self, comment: Node) -> bool:
        return bool(self.directive.search(text(comment)))

    def is_spare_comma(self, parent: Node, before: list[Node]) -> bool:
        """Whether a comma at the end of a list means nothing."""
        return bool(before) and before[-1].is_named

    def _sorted(self, children: list[Node]) -> list[Piece]:
        found: list[Piece] = []
        for is_unordered, run in groupby(children, self.is_unordered):
            nodes = list(run)
            found += sorted(repr(self.tokens(each)) for each in nodes) if is_unordered else nodes
        return found

    def is_unordered(self, node: Node) -> bool:
        return node.type in self.unordered


def _text_between_children(node: Node) -> str:
    """A grammar may leave some tokens out of the tree."""
    if not node.child_count:
        return ""
    data, position, between = node.text or b"", 0, b""
    for child in node.children:
        between += data[position : child.start_byte - node.start_byte]
        position = child.end_byte - node.start_byte
    return b"".join((between + data[position:]).split()).decode(errors="replace")
