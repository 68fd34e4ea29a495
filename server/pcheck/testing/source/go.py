"""Tests in Go: test functions, fuzz tests, and the methods of a testify suite. A subtest is part of its test."""

import re

import tree_sitter_go
from tree_sitter import Node

from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.model import Group, SourceFile
from pcheck.testing.source.reader import Groups, Reader, group_at
from pcheck.testing.source.syntax import descendants, field, parse, parts, parts_of_type, text, unescaped

_TEST_NAME = re.compile(r"(?:Test|Fuzz)(?![a-z])")


def read(path: str, source: str) -> SourceFile:
    return _GoReader(path, parse(tree_sitter_go.language, source)).read()


class GoHasher(Hasher):
    punctuation = ("(", ")", ";", "\n")

    def string_value(self, node: Node) -> str | None:
        if node.type == "interpreted_string_literal":
            return unescaped(text(node)[1:-1])
        return text(node)[1:-1] if node.type == "raw_string_literal" else None


class _GoReader(Reader):
    hasher = GoHasher()

    def __init__(self, path: str, root: Node) -> None:
        super().__init__(path, root)
        for declaration in parts_of_type(root, "var_declaration", "const_declaration"):
            for each in descendants(declaration):
                value = field(each, "value") if each.type in ("var_spec", "const_spec") else None
                if value and not any(part.type == "call_expression" for part in descendants(value)):
                    self.constants[text(field(each, "name"))] = value

    def visit(self, node: Node, groups: Groups) -> Group | None:
        if node.type not in ("function_declaration", "method_declaration"):
            return None
        name, body = text(field(node, "name")), field(node, "body")
        if not _TEST_NAME.match(name) or name == "TestMain":
            return None
        for receiver in parts(field(node, "receiver")):
            groups = (group_at(node, text(field(receiver, "type")).lstrip("*")),)
        statements = parts(body)
        if statements and statements[0].type == "statement_list":
            statements = parts(statements[0])
        disabled = any(map(_is_skip, statements))
        parameters = (each for each in descendants(node) if each.type == "parameter_declaration")
        handles = [each for each in parameters if "testing." in text(each)] + parts(field(node, "receiver"))
        self.add_test(
            node,
            name,
            groups,
            statements,
            disabled=disabled,
            is_empty=not statements,
            is_checked=name.startswith("Fuzz"),  # It looks for crashes.
            handles=[text(field(each, "name")) for each in handles],
        )
        return None


def _is_skip(statement: Node) -> bool:
    if statement.type != "expression_statement":
        return False
    method = field(field(parts(statement)[0], "function"), "field")
    return text(method) in ("Skip", "Skipf", "SkipNow")
