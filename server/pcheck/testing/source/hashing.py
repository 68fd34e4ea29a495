"""Hashes code by its syntax tree, so that what a formatter changes makes no difference and all else does."""

from collections.abc import Iterable, Mapping

from tree_sitter import Node

from pcheck.formats.text import digest
from pcheck.testing.source.syntax import COMMENTS, text

_CLOSERS = (")", "]", "}", ">", "|")
_LOOP_HEADS = ("for_statement", "for_clause")
_END = "end of node"


class Hasher:
    """The rules that suit most languages. A language's module overrides those that differ."""

    wrappers: tuple[str, ...] = ("parenthesized_expression",)
    """Nodes that add nothing to a single child. The shape of the tree already shows what parentheses group."""
    punctuation: tuple[str, ...] = ("(", ")", ";")
    synonyms: Mapping[str, str] = {}
    """Types of node that are two ways to write the same thing."""

    def string_value(self, node: Node) -> str | None:
        """The value of a string literal that holds no code, whatever its quotes. None for any other node."""
        return None

    def children(self, node: Node) -> list[Node]:
        """The children that carry meaning."""
        children = [child for child in node.children if child.type not in COMMENTS]
        if children and children[-1].type == ",":
            del children[-1]
        elif len(children) > 1 and children[-2].type == "," and children[-1].type in _CLOSERS:
            del children[-2]
        if node.type in _LOOP_HEADS:  # Here a semicolon says which part is left out.
            return children
        return [child for child in children if child.is_named or child.type not in self.punctuation]

    def hashes(self, nodes: Iterable[Node], own_name: str | None = None) -> tuple[str, str]:
        """A hash of the code, and one of its outline, in which every name is the same.

        `own_name` is left out of both, so that a function which calls itself can be renamed.
        """
        code: list[str] = []
        outline: list[str] = []
        waiting: list[Node | None] = [*reversed(list(nodes))]
        while waiting:
            node = waiting.pop()
            is_name = False
            if node is None:
                token = _END
            elif (value := self.string_value(node)) is not None:
                token = f"string {value!r}"
            elif not node.child_count:
                token = text(node)
                is_name = node.type.endswith("identifier") or node.type == "constant"
                if token == own_name:
                    token = "its own name"
            else:
                children = self.children(node)
                if node.type in self.wrappers and len(children) == 1:
                    waiting += children
                    continue
                token = f"start of {self.synonyms.get(node.type, node.type)}"
                waiting += [None, *reversed(children)]
            code.append(token)
            outline.append("a name" if is_name else token)
        return digest(*code), digest(*outline)
