"""Tests in Java: JUnit 4 and 5, and TestNG's `@Test` methods."""

import re
from textwrap import dedent

import tree_sitter_java
from tree_sitter import Node

from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.model import ANY_TEXT, Group, SourceFile
from pcheck.testing.source.reader import Groups, Reader, group_at
from pcheck.testing.source.syntax import (
    as_title,
    descendants,
    field,
    parse,
    parts,
    parts_of_type,
    text,
    unescaped,
)

_TESTS = {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "Theory", "Property"}
_LABELS = ("DisplayName", "Tag", "SuppressWarnings", "Order")
_DISABLING = ("Disabled", "Enabled", "Ignore")
"""These also begin the names of conditions, such as `@DisabledOnOs`."""
_DEFAULT_TITLES = {"ParameterizedTest": "[{index}] {arguments}", "RepeatedTest": "repetition {n} of {total}"}


def read(path: str, source: str) -> SourceFile:
    return _JavaReader(path, parse(tree_sitter_java.language, source)).read()


class JavaHasher(Hasher):
    wrappers = ("parenthesized_expression", "inferred_parameters")

    def string_value(self, node: Node) -> str | None:
        if node.type != "string_literal":
            return None
        written = text(node)
        return unescaped(dedent(written[3:-3]) if written.startswith('"""') else written[1:-1])


class _JavaReader(Reader):
    hasher = JavaHasher()

    def __init__(self, path: str, root: Node) -> None:
        super().__init__(path, root)
        methods = (node for node in descendants(root) if node.type == "method_declaration")
        self._providers = {text(field(each, "name")): each for each in methods if not _is_test(each)}
        """The methods that a `@MethodSource` could name. Their cases are a part of the test."""

    def visit(self, node: Node, groups: Groups) -> Group | None:
        if node.type == "package_declaration":
            self.namespace = text(parts(node)[-1]) if parts(node) else ""
        elif node.type in ("class_declaration", "interface_declaration", "record_declaration"):
            name = text(field(node, "name"))
            return group_at(node, name, disabled=_is_disabled(node), description=self._display_name(node))
        elif node.type == "method_declaration" and _is_test(node):
            self._add(node, groups)
        return None

    def _add(self, node: Node, groups: Groups) -> None:
        name, body, shown = text(field(node, "name")), field(node, "body"), self._display_name(node)
        code: list[Node | None] = []
        aliases = [shown] if shown else []
        for annotation in _annotations(node):
            kind, settings = _name(annotation), _settings(annotation)
            if kind in _DEFAULT_TITLES:  # Gradle reports each run under this title alone.
                title = "".join(self._strings(settings.pop("name", None))) or _DEFAULT_TITLES[kind]
                aliases.append(re.sub(r"\{\w+\}", ANY_TEXT, title))
            if kind == "MethodSource":
                code += map(self._providers.get, self._strings(annotation) or [name])
            if kind in _TESTS:
                code += settings.values()
            elif kind not in _LABELS:
                code.append(annotation)
        self.add_test(
            node,
            name,
            groups,
            [*code, field(node, "parameters"), body],
            disabled=_is_disabled(node),
            is_empty=not parts(body),
            is_checked=text(field(node, "type")) != "void"
            or any(key.startswith("expected") for each in _annotations(node) for key in _settings(each)),
            description=shown,
            aliases=aliases,
        )

    def _strings(self, node: Node | None) -> list[str]:
        values = map(self.hasher.string_value, descendants(node)) if node else ()
        return [as_title(value) for value in values if value is not None]

    def _display_name(self, node: Node) -> str:
        labels = (each for each in _annotations(node) if _name(each) == "DisplayName")
        return "".join(value for label in labels for value in self._strings(label))


def _annotations(node: Node) -> list[Node]:
    return [
        annotation
        for modifiers in parts_of_type(node, "modifiers")
        for annotation in parts_of_type(modifiers, "annotation", "marker_annotation")
    ]


def _name(annotation: Node) -> str:
    return text(field(annotation, "name")).rpartition(".")[2]


def _settings(annotation: Node) -> dict[str, Node]:
    """An annotation's arguments, by their keys."""
    return {text(field(each, "key")) or "value": each for each in parts(field(annotation, "arguments"))}


def _is_test(method: Node) -> bool:
    return any(_name(annotation) in _TESTS for annotation in _annotations(method))


def _is_disabled(node: Node) -> bool:
    return any(
        _name(each).startswith(_DISABLING) or text(field(_settings(each).get("enabled"), "value")) == "false"
        for each in _annotations(node)
    )
