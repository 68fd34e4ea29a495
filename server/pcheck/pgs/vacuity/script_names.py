"""Follows the names in a JavaScript test file, through its helpers, to see whether they lead to the code."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from pcheck.pgs.vacuity.model import Dependence
from pcheck.pgs.vacuity.sources import Sources
from pcheck.testing.source import JAVASCRIPT
from pcheck.testing.source.fast_check import predicates
from pcheck.testing.source.javascript import parse_script
from pcheck.testing.source.syntax import descendants, field, parts, text

NAMES = ("identifier", "shorthand_property_identifier")
_SELF_CONTAINED = re.compile(
    r"fast-check|@fast-check/\w+|vitest|@jest/globals|chai|(node:)?assert(/strict)?|@testing-library/jest-dom.*"
)
# These only compute with what they are given. Any other global, such as `document` or `fetch`, may lead to the code.
_PLAIN_GLOBALS = {"describe", "it", "test", "expect", "assert", "vi", "jest", "console", "require"}
_PLAIN_GLOBALS |= {"beforeEach", "afterEach", "beforeAll", "afterAll", "setTimeout", "structuredClone"}
_PLAIN_GLOBALS |= {
    "Math",
    "JSON",
    "Array",
    "Object",
    "String",
    "Number",
    "Boolean",
    "BigInt",
    "Symbol",
    "Date",
}
_PLAIN_GLOBALS |= {"Map", "Set", "RegExp", "Promise", "Error", "TypeError", "RangeError", "NaN", "Infinity"}
_PLAIN_GLOBALS |= {"parseInt", "parseFloat", "isNaN", "isFinite", "encodeURIComponent", "decodeURIComponent"}
_LOADER = re.compile(r"import|require|(vi|jest)\.(import|require)(Actual|Mock)")
_DECLARED_NAMES = ("identifier", "shorthand_property_identifier_pattern")
_TYPES = ("type_alias_declaration", "interface_declaration")
_Seen = set[tuple[str, Node]]


class Script:
    def __init__(self, path: str, source: str) -> None:
        self.path, self.source, self.root = path, source, parse_script(path, source)
        self._scopes: dict[Node, dict[str, Node]] = {}

    @cached_property
    def predicate_spans(self) -> set[tuple[int, int]]:
        return {each.function.byte_range for each in predicates(self.path, self.source) if each.function}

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


class ScriptNames:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._scripts: dict[str, Script] = {}
        self._known: dict[tuple[str, Node, str], Dependence] = {}

    def script(self, path: str) -> Script:
        if path not in self._scripts:
            self._scripts[path] = Script(path, self._sources.read(path) or "")
        return self._scripts[path]

    def of_all(self, script: Script, top: Node, seen: _Seen | None = None) -> Dependence:
        """That of a node with all that it holds."""
        found = Dependence.NONE
        for node in descendants(top):
            found = max(found, self.of_one(script, node, top, seen))
            if found is Dependence.CERTAIN:
                break
        return found

    def of_one(self, script: Script, node: Node, within: Node, seen: _Seen | None = None) -> Dependence:
        """That of a node alone. A name declared `within` adds nothing, since its declaration is looked at too."""
        if node.type == "call_expression" and _LOADER.fullmatch(text(field(node, "function"))):
            module = next(iter(parts(field(node, "arguments"))), None)
            return self._of_module(script, text(module)[1:-1], None, seen or set())
        if node.type in ("import_statement", "export_statement") and field(node, "source"):
            return self._of_module(script, text(field(node, "source"))[1:-1], None, seen or set())
        if node.type == "meta_property" or (node.type == "this" and within.type != "class_declaration"):
            return Dependence.POSSIBLE
        if node.type not in NAMES:
            return Dependence.NONE
        name = text(node)
        declaration = script.declaration(name, node)
        if declaration is None:
            return Dependence.NONE if name in _PLAIN_GLOBALS else Dependence.POSSIBLE
        if is_inside(declaration, within):
            return Dependence.NONE
        if seen is not None:
            return self._of_declaration(script, declaration, name, seen)
        key = script.path, declaration, name
        if key not in self._known:
            self._known[key] = self._of_declaration(script, declaration, name, set())
        return self._known[key]

    def _of_declaration(self, script: Script, declaration: Node, name: str, seen: _Seen) -> Dependence:
        if declaration.type == "import_statement":
            named = (each for each in descendants(declaration) if each.type == "import_specifier")
            exported = {
                text(field(each, "alias") or field(each, "name")): text(field(each, "name")) for each in named
            }
            return self._of_module(script, text(field(declaration, "source"))[1:-1], exported.get(name), seen)
        if (script.path, declaration) in seen:
            return Dependence.NONE
        seen.add((script.path, declaration))
        if declaration.type != "variable_declarator":
            is_parameter = not declaration.type.endswith("_declaration")
            return Dependence.POSSIBLE if is_parameter else self.of_all(script, declaration, seen)
        found = [self.of_all(script, declaration, seen)]
        statement = declaration.parent
        if statement and statement.parent and not text(statement).startswith("const"):
            for node in descendants(statement.parent):
                if node.type.endswith("assignment_expression") and name in _names_in(field(node, "left")):
                    found.append(self.of_all(script, node, seen))
        return max(found)

    def _of_module(self, script: Script, module: str, name: str | None, seen: _Seen) -> Dependence:
        if _SELF_CONTAINED.fullmatch(module):
            return Dependence.NONE
        if not module.startswith("."):
            return Dependence.CERTAIN if module.startswith(("@/", "~/", "#", "src/")) else Dependence.POSSIBLE
        written = posixpath.normpath(posixpath.join(posixpath.dirname(script.path), module))
        stem = re.sub(r"\.[cm]?jsx?$", "", written)
        candidates = [written, *(f"{stem}{index}{end}" for index in ("", "/index") for end in JAVASCRIPT)]
        path = next((each for each in candidates if each in self._sources.paths), None)
        if path is None or not self._sources.is_helper(path, script.path):
            return Dependence.CERTAIN
        helper = self.script(path)
        declaration = helper.declaration(name, helper.root) if name else None
        if name and declaration and declaration.type != "import_statement":
            return self._of_declaration(helper, declaration, name, seen)
        if (path, helper.root) in seen:
            return Dependence.NONE
        seen.add((path, helper.root))
        return self.of_all(helper, helper.root, seen)
