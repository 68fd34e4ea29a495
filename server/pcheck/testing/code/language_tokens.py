"""What a formatter may change, and which comments count, in Go, Rust, Java, Ruby and C#."""

import re
from collections.abc import Sequence
from importlib import import_module

from tree_sitter import Node

from pcheck.testing.code.tokens import Piece, Tokenizer
from pcheck.testing.source.syntax import COMMENTS, descendants, field, parse, parts, parts_of_type, text


class _Go(Tokenizer):
    directive = re.compile(r"\A//(?:go:|export |extern |line |\s*\+build )")
    unordered = ("import_spec",)

    def __init__(self, root: Node) -> None:
        super().__init__(root)
        imports = (each for node in parts_of_type(root, "import_declaration") for each in descendants(node))
        paths = (field(each, "path") for each in imports if each.type == "import_spec")
        self._uses_c = '"C"' in map(text, paths)

    def pieces(self, node: Node) -> Sequence[Piece]:
        if node.type in COMMENTS and (following := node.next_named_sibling):
            # A blank line parts a comment from the declaration that it would apply to.
            return [text(node).strip(), str(following.start_point[0] - node.end_point[0] > 1)]
        return super().pieces(node)

    def children(self, node: Node) -> list[Node]:
        children = super().children(node)
        if node.type == "for_clause":
            return children
        return [each for each in children if each.type.strip("\0\n;")]

    def is_obeyed(self, comment: Node) -> bool:
        return self._uses_c or super().is_obeyed(comment) or self._is_in_example(comment)

    def _is_in_example(self, comment: Node) -> bool:
        """Its last comment is the expected output, so even a new comment can turn the test off."""
        outer = self.root.child_with_descendant(comment)
        is_example = text(field(outer, "name")).startswith("Example")
        return is_example and "output:" in text(outer).lower()


class _Rust(Tokenizer):
    unordered = ("use_declaration", "mod_item")

    def __init__(self, root: Node) -> None:
        super().__init__(root)
        self._doctests = _rust_doctest_comments(root)

    def is_obeyed(self, comment: Node) -> bool:
        return comment.start_byte in self._doctests

    def is_unordered(self, node: Node) -> bool:
        """An attribute belongs to the item after it, which therefore may not move."""
        if node.type not in self.unordered or field(node, "body"):
            return False
        before = node.prev_named_sibling
        while before and before.type in COMMENTS:
            before = before.prev_named_sibling
        return not before or before.type != "attribute_item"

    def pieces(self, node: Node) -> Sequence[Piece]:
        if node.type == "use_list":
            return self.branch(node, sorted(repr(self.tokens(each)) for each in parts(node)))
        if node.type == "block" and node.parent and node.parent.type in ("match_arm", "closure_expression"):
            inner = self.children(node)[1:-1]
            if len(inner) == 1 and not text(inner[0]).endswith(";"):  # rustfmt puts a long body in braces.
                return parts(inner[0]) if inner[0].type == "expression_statement" else inner
        return super().pieces(node)

    def is_spare_comma(self, parent: Node, before: list[Node]) -> bool:
        """`(a,)` is a tuple, and `(a)` is not."""
        if parent.type.startswith(("token_tree_pattern", "token_repetition")):
            return False
        if any(each.type == "," for each in before) or not before or before[0].type != "(":
            return True
        if parent.type == "token_tree":
            return parent.parent is not None and parent.parent.type in ("macro_invocation", "attribute")
        return parent.type not in ("tuple_expression", "tuple_type", "tuple_pattern")


def _rust_doctest_comments(root: Node) -> set[int]:
    """Where the doc comments start that are part of a code block, whether fenced or indented."""
    found, fence = set(), ""
    for node in descendants(root):
        if node.type.endswith("_item") and "attribute" not in node.type:
            fence = ""
        if node.type not in COMMENTS or not field(node, "doc"):
            continue
        line = text(field(node, "doc"))
        marks = re.search(r"`{3,}|~{3,}", line)
        if fence or marks or re.search(r"(?: {4}|\t)\s*\S", line):
            found.add(node.start_byte)
        if marks and node.type == "line_comment":
            if not fence and marks[0] not in line[marks.end() :]:
                fence = marks[0]
            elif line.strip().startswith(fence) and line.strip() == marks[0]:
                fence = ""
    return found


class _Java(Tokenizer):
    directive = re.compile(r"\\u+000[aAdD]|\\u+002[aAfF]")  # The compiler ends the comment at such an escape.
    unordered = ("import_declaration",)


class _Ruby(Tokenizer):
    directive = re.compile(r"frozen.string.literal|coding\s*[:=]|shareable.constant.value|warn.indent", re.I)
    parentheses = ("parenthesized_statements",)

    def pieces(self, node: Node) -> Sequence[Piece]:
        if node.type == "string" and re.fullmatch(r"""(['"])[^\\#'"]*\1""", text(node)):
            return [f"plain string {text(node)[1:-1]}"]
        return super().pieces(node)

    def children(self, node: Node) -> list[Node]:
        return [each for each in super().children(node) if each.type != ";"]

    def is_spare_comma(self, parent: Node, before: list[Node]) -> bool:
        """`|a,|` and `a, = pair` take a list apart."""
        return parent.type in ("array", "hash", "argument_list")


_LANGUAGES = {
    ".go": ("tree_sitter_go", _Go),
    ".rs": ("tree_sitter_rust", _Rust),
    ".java": ("tree_sitter_java", _Java),
    ".rb": ("tree_sitter_ruby", _Ruby),
    ".cs": ("tree_sitter_c_sharp", Tokenizer),
}


def tokenizer_of(suffix: str, source: str) -> Tokenizer | None:
    """None for another language."""
    if suffix not in _LANGUAGES:
        return None
    grammar, tokenizer = _LANGUAGES[suffix]
    return tokenizer(parse(import_module(grammar).language, source))
