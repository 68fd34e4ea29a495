"""The names that a JavaScript file declares, and the statements that change or replace them."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from pcheck.model.cached import cached_property
from pcheck.testing.source.fast_check import predicates
from pcheck.testing.source.javascript import FUNCTIONS, parse_script
from pcheck.testing.source.syntax import descendants, field, parts, text

_DECLARED_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_TYPES = ("type_alias_declaration", "interface_declaration")
_FILLING_METHODS = ("push", "unshift", "splice", "add", "set")
_EMPTY_CONTAINER = re.compile(r"(\[\]|\{\}|new (Map|Set)\b[^(]*\(\))( as .*)?", re.S)
_KEEPS_REAL_MODULE = re.compile(r"\b(importActual|requireActual|unmock|doUnmock|dontMock)\b")


class Script:
    def __init__(self, path: str, source: str) -> None:
        self.path, self.source, self.root = path, source, parse_script(path, source)
        self._scopes: dict[Node, dict[str, Node]] = {}

    @cached_property
    def predicates(self) -> list[Node]:
        spans = {each.function.byte_range for each in predicates(self.path, self.source) if each.function}
        return [node for node in self.parents if node.type in FUNCTIONS and node.byte_range in spans]

    @cached_property
    def parents(self) -> dict[Node, Node]:
        """tree-sitter finds a parent by searching from the root, which is slow for every name in a file."""
        return {child: node for node in descendants(self.root) for child in node.named_children}

    def declaration(self, name: str, place: Node) -> Node | None:
        """The import, variable, function or parameter that a name means at a place."""
        scope: Node | None = place
        while scope:
            if scope not in self._scopes:
                self._scopes[scope] = dict(_declared_in(scope))
            if name in self._scopes[scope]:
                return self._scopes[scope][name]
            scope = self.parents.get(scope)
        return None

    def outwards(self, node: Node, top: Node) -> Iterator[Node]:
        """The node and those around it, short of `top`."""
        while node != top and node in self.parents:
            yield node
            node = self.parents[node]

    def function_named(self, node: Node) -> Node | None:
        """The function of this file that a name always means, if it is called or passed on there."""
        if node.type != "identifier" or self.parents[node].type not in ("call_expression", "arguments"):
            return None
        declaration = self.declaration(text(node), node)
        if declaration is None or self.changes_to(declaration, text(node)):
            return None
        if declaration.type == "function_declaration":
            return declaration
        value = field(declaration, "value")
        return value if value and value.type in FUNCTIONS else None

    def changes_to(self, declaration: Node, name: str) -> list[Node]:
        """The assignments and calls that may give a variable its value, or add to it."""
        starts_empty = _EMPTY_CONTAINER.fullmatch(text(field(declaration, "value")))
        found = [*self._changes[name], *(self._calls_with[name] if starts_empty else ())]
        return [each for each in found if self.declaration(name, each) == declaration]

    @cached_property
    def _changes(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = defaultdict(list)
        for node in self.parents:
            if node.type.endswith("assignment_expression"):
                target = field(node, "left")
            elif text(field(field(node, "function"), "property")) in _FILLING_METHODS:
                target = field(node, "function")
            else:
                continue
            while owner := field(target, "object"):
                target = owner
            for name in _names_in(target):
                found[name].append(node)
        return found

    @cached_property
    def _calls_with(self) -> dict[str, list[Node]]:
        """For each name, the calls that have it as an argument."""
        found: dict[str, list[Node]] = defaultdict(list)
        for node, parent in self.parents.items():
            if node.type == "identifier" and parent.type == "arguments":
                found[text(node)].append(self.parents[parent])
        return found

    @cached_property
    def mocks(self) -> dict[str, Node]:
        """The modules that are replaced whole by what a function of the test makes, with that function."""
        found = {}
        for statement in () if _KEEPS_REAL_MODULE.search(self.source) else parts(self.root):
            for call in parts(statement):
                if text(field(call, "function")) not in ("vi.mock", "jest.mock"):
                    continue
                arguments = parts(field(call, "arguments"))
                # A function that takes an argument is given the real module.
                if len(arguments) == 2 and text(field(arguments[1], "parameters")) == "()":
                    found[text(arguments[0])[1:-1]] = arguments[1]
        return found


def _declared_in(scope: Node) -> Iterator[tuple[str, Node]]:
    for key in ("parameters", "parameter", *(["left"] if scope.type == "for_in_statement" else [])):
        if pattern := field(scope, key):
            yield from ((name, pattern) for name in _names_in(pattern))
    if scope.type not in ("program", "statement_block", "for_statement", "switch_case"):
        return
    for statement in parts(scope):
        node = field(statement, "declaration") or statement
        if node.type == "import_statement":
            yield from ((name, node) for name in _names_in(node))
        elif node.type in ("lexical_declaration", "variable_declaration"):
            for variable in parts(node):
                yield from ((name, variable) for name in _names_in(field(variable, "name")))
        elif node.type.endswith("_declaration") and node.type not in _TYPES:
            yield text(field(node, "name")), node


def _names_in(pattern: Node | None) -> list[str]:
    if pattern is None:
        return []
    return [text(each) for each in descendants(pattern) if each.type in _DECLARED_NAMES]


def is_inside(node: Node, outer: Node) -> bool:
    return outer.start_byte <= node.start_byte and node.end_byte <= outer.end_byte
