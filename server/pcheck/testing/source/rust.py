"""Tests in Rust: functions with `#[test]`, or an attribute like it such as `#[tokio::test]` or `#[rstest]`."""

import tree_sitter_rust
from tree_sitter import Node

from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.model import ANY_TEXT, Group, SourceFile
from pcheck.testing.source.reader import Groups, Reader
from pcheck.testing.source.syntax import field, first_line, last_line, parse, parts, text, unescaped

_TEST_ATTRIBUTES = ("test", "rstest", "test_case", "test_matrix", "quickcheck", "wasm_bindgen_test")
_ATTRIBUTES_WITH_CASES = ("rstest", "test_case", "test_matrix", "case", "should_panic")


def read(path: str, source: str) -> SourceFile:
    return _RustReader(path, parse(tree_sitter_rust.language, source)).read()


class RustHasher(Hasher):
    punctuation = ("(", ")")

    def string_value(self, node: Node) -> str | None:
        if node.type == "string_literal" and text(node).startswith('"'):
            return unescaped(text(node)[1:-1])
        if node.type == "raw_string_literal":
            written = text(node)
            return written[1:].strip("#")[1:-1] if written.startswith("r") else written
        return None

    def children(self, node: Node) -> list[Node]:
        """A macro's arguments are only tokens to the grammar. Most are expressions, and are read as such."""
        children = super().children(node)
        if node.type == "macro_invocation" and children[-1].type == "token_tree":
            root = parse(tree_sitter_rust.language, f"f({text(children[-1])[1:-1]}\n);")
            if not root.has_error and (arguments := field(parts(parts(root)[0])[0], "arguments")):
                children[-1] = arguments
        return children


class _RustReader(Reader):
    hasher = RustHasher()

    def __init__(self, path: str, root: Node) -> None:
        super().__init__(path, root)
        self._waiting: list[Node] = []
        """An attribute stands before its item in the tree, not inside it."""

    def visit(self, node: Node, groups: Groups) -> Group | None:
        if node.type == "attribute_item":
            self._waiting += parts(node)
            return None
        if self._waiting and node.start_byte < self._waiting[-1].end_byte:
            return None
        attributes, self._waiting = self._waiting, []
        name = text(field(node, "name"))
        if node.type == "mod_item":
            start = attributes[0] if attributes else node
            return Group(name, first_line(start), last_line(node), any(map(_is_disabling, attributes)))
        if node.type == "function_item" and any(map(is_test_attribute, attributes)):
            cases = [each for each in attributes if _name(each) in _ATTRIBUTES_WITH_CASES]
            body = field(node, "body")
            self.add_test(
                node,
                name,
                groups,
                [*cases, field(node, "parameters"), body],
                disabled=any(map(_is_disabling, attributes)),
                is_empty=not parts(body),
                is_checked=field(node, "return_type") is not None,
                start=attributes[0],
                # Each case is reported as a test in a module of this name.
                aliases=[f"{ANY_TEXT}{name}::{ANY_TEXT}"] if cases else [],
            )
        return None


def is_test_attribute(attribute: Node) -> bool:
    return _name(attribute) in _TEST_ATTRIBUTES


def _name(attribute: Node) -> str:
    """`test`, of `#[tokio::test(flavor = "…")]`."""
    return "".join(map(text, parts(attribute)[:1])).rpartition("::")[2]


def _is_disabling(attribute: Node) -> bool:
    """`#[should_panic]` counts, since adding it turns a failure into a pass."""
    if _name(attribute) == "cfg_attr":
        return "ignore" in map(text, parts(field(attribute, "arguments")))
    return _name(attribute) in ("ignore", "should_panic")
