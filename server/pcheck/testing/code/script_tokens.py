"""JavaScript and TypeScript as tokens that prettier leaves unchanged."""

import re
from collections.abc import Sequence
from itertools import groupby

from tree_sitter import Node

from pcheck.testing.code.tokens import Piece, Tokenizer
from pcheck.testing.source.javascript import parse_script
from pcheck.testing.source.syntax import COMMENTS, descendants, field, parts, text

_DIRECTIVES = (
    r"@(?:jsx|ts-|flow|vitest-|jest-|vite-ignore|module-tag)",
    r"\A///\s*<",
    r"webpack[A-Z]\w+:",
    r"__PURE__|__NO_SIDE_EFFECTS__|sourceMappingURL",
)
_STATEMENT_LISTS = ("program", "statement_block", "switch_case", "switch_default")
_MEMBER_LISTS = ("object_type", "interface_body")
_KEYED = ("pair", "pair_pattern", "property_signature", "enum_assignment")
_CHAINS = ("member_expression", "subscript_expression", "call_expression", "non_null_expression")
_ENDED_BY_A_LINE_BREAK = ("return", "throw", "yield", "break", "continue", "async")


def script_tokenizer(path: str, source: str) -> Tokenizer:
    return _Script(parse_script(path, source))


class _Script(Tokenizer):
    directive = re.compile("|".join(_DIRECTIVES))
    parentheses = ("parenthesized_expression", "parenthesized_type")

    def pieces(self, node: Node) -> Sequence[Piece]:
        if node.type in COMMENTS and re.search("@ts-(?:expect-error|ignore)", text(node)):
            return [text(node), self._line_after(node)]  # It covers that line and no more.
        if node.type == "string":
            return [_string(node)]
        if node.type == "property_identifier" and node.parent and node.parent.type in _KEYED:
            return [f"string {text(node)}"]  # A key is the same with or without quotes.
        if node.type == "number" and re.fullmatch(r"\d*\.\d*", text(node)):
            return [f"number {text(node).rstrip('0').rstrip('.').lstrip('0')}"]
        if node.type == "number":
            return [f"number {text(node).lower()}"]
        if node.type == "template_string":
            return self.branch(node, node.children)
        if node.type == "jsx_element":
            return ["start of an element", *self._jsx_content(node), "end"]
        if node.type == "parenthesized_expression" and _needs_parentheses(node):
            return self.branch(node, self.children(node))
        if node.type in ("formal_parameters", "required_parameter", "union_type", "intersection_type"):
            # `(a) => b` is `a => b`, and a union may start with a bar.
            inner = [each for each in self.children(node) if each.type not in ("(", ")", "|", "&")]
            if len(inner) == 1:
                return inner
        return super().pieces(node)

    def children(self, node: Node) -> list[Node]:
        children = super().children(node)
        if node.type == "for_statement":  # Here a semicolon says which part is left out.
            return children
        spare = {";"}
        if node.type in _STATEMENT_LISTS:
            spare.add("empty_statement")
        elif node.type in _MEMBER_LISTS:
            spare.add(",")
        elif node.type == "new_expression" and not parts(field(node, "arguments")):
            spare.add("arguments")
        return [each for each in children if each.type not in spare]

    def is_obeyed(self, comment: Node) -> bool:
        """A line break in a comment ends a statement, just as any other does."""
        before = comment.prev_sibling
        if before and before.type in _ENDED_BY_A_LINE_BREAK and "\n" in text(comment):
            return True
        return super().is_obeyed(comment)

    def _line_after(self, comment: Node) -> str:
        below = (self.root.text or b"")[comment.end_byte - self.root.start_byte :].partition(b"\n")[2]
        return " ".join(re.findall(r"\w+", below.lstrip().partition(b"\n")[0].decode(errors="replace")))

    def _jsx_content(self, element: Node) -> list[Piece]:
        """Tags, expressions and the text that would be shown between them."""
        data, position = element.text or b"", 0
        content: list[Piece] = []
        for child in element.children:
            if child.type in ("jsx_text", "html_character_reference"):
                continue
            content.append(_shown(data[position : child.start_byte - element.start_byte].decode()))
            position = child.end_byte - element.start_byte
            if text(child) in ('{" "}', "{' '}"):
                content.append(" ")
            elif child.type != "jsx_expression" or len(self.children(child)) > 2:
                content.append(child)
        joined: list[Piece] = []
        for is_text, run in groupby(filter(None, content), lambda piece: isinstance(piece, str)):
            pieces = list(run)
            joined += ["text " + "".join(map(str, pieces))] if is_text else pieces
        return joined


def _shown(written: str) -> str:
    """JSX drops the blank space around a line break, and joins the lines that are left with one space."""
    return " ".join(filter(None, re.split(r"[ \t]*\n[ \t]*", written)))


def _string(node: Node) -> str:
    content = text(node)[1:-1]
    if node.parent and node.parent.type == "jsx_attribute":  # A backslash escapes nothing here.
        return f"string {content}"
    return "string " + re.sub(r"""\\(['"])|(\\.)""", r"\1\2", content, flags=re.S)


def _needs_parentheses(node: Node) -> bool:
    """`(a?.b).c` throws where `a?.b.c` does not, and `("use strict")` is no directive."""
    if node.parent is None:
        return False
    if node.parent.type == "expression_statement":
        return parts(node)[0].type == "string"
    is_chained = node.parent.type in _CHAINS and node.parent.start_byte == node.start_byte
    return is_chained and any("?." in text(each) for each in descendants(node) if each.type in _CHAINS)
