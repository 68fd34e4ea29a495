"""Tests that are written in the same file as the code: Python's doctests, and Rust's unit tests."""

import re
from dataclasses import dataclass, field

import tree_sitter_rust
from tree_sitter import Node

from pcheck.testing.code.cosmetic import is_cosmetic
from pcheck.testing.code.doctests import doctests, with_doctests_of
from pcheck.testing.source.rust import is_test_attribute
from pcheck.testing.source.syntax import COMMENTS, encoded, parse, parts, text

_ONLY_IN_TESTS = re.compile(r"cfg\((?:test|all\((?:(?:[^()]|\([^()]*\))*,)?test(?:,.*)?\))\)")


def has_same_inline_tests(path: str, one: str, other: str) -> bool:
    """Prose, comments and layout make no difference."""
    if path.endswith(".py"):
        return doctests(one) == doctests(other)
    if path.endswith(".rs"):
        ours, theirs = _RustFile(one).tests_by_module(), _RustFile(other).tests_by_module()
        return ours.keys() == theirs.keys() and all(is_cosmetic(path, ours[key], theirs[key]) for key in ours)
    return True


def with_tests_of(path: str, code: str, tests: str) -> str:
    """`code`, with the inline tests of `tests`, another version of the file, in place of its own.

    A test is left out if `code` lacks the function or the module that it would be in.
    """
    if has_same_inline_tests(path, code, tests):
        return code
    if path.endswith(".py"):
        return with_doctests_of(code, tests)
    return _RustFile(code).with_tests(_RustFile(tests).tests_by_module())


@dataclass
class _Module:
    end: int
    tests: list[tuple[int, int]] = field(default_factory=list)
    """Where each item that only tests have starts and ends, with its attributes."""


class _RustFile:
    def __init__(self, source: str) -> None:
        self._data = encoded(source)
        self._modules: dict[str, _Module] = {}
        self._read("crate", parse(tree_sitter_rust.language, source), len(self._data))

    def _read(self, name: str, body: Node, end: int) -> None:
        while name in self._modules:  # Each platform may have its own module of one name.
            name += " again"
        module = self._modules[name] = _Module(end)
        leading: list[Node] = []
        for node in body.named_children:
            if node.type == "attribute_item" or node.child_by_field_name("outer"):
                leading.append(node)
            elif node.type not in COMMENTS:
                inner = node.child_by_field_name("body")
                if any(map(_marks_a_test, leading)):
                    module.tests.append((leading[0].start_byte, node.end_byte))
                elif node.type == "mod_item" and inner:
                    self._read(f"{name}::{text(node.child_by_field_name('name'))}", inner, inner.end_byte - 1)
                leading = []

    def tests_by_module(self) -> dict[str, str]:
        return {
            name: "\n".join(self._data[start:end].decode() for start, end in module.tests)
            for name, module in self._modules.items()
            if module.tests
        }

    def with_tests(self, tests_by_module: dict[str, str]) -> str:
        """They go to the end of their modules, and blank lines keep the code at the top level on its lines."""
        edits = []
        for name, module in self._modules.items():
            edits += [
                (start, end, b"\n" * self._data.count(b"\n", start, end)) for start, end in module.tests
            ]
            if name in tests_by_module:
                edits.append((module.end, module.end, encoded(f"\n{tests_by_module[name]}\n")))
        data = self._data
        for start, end, written in sorted(edits, reverse=True):
            data = data[:start] + written + data[end:]
        return data.decode()


def _marks_a_test(node: Node) -> bool:
    if node.type != "attribute_item":
        return False
    return any(
        is_test_attribute(each) or _ONLY_IN_TESTS.fullmatch("".join(text(each).split()))
        for each in parts(node)
    )
