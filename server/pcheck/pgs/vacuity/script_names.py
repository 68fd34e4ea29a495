"""Follows the names in a JavaScript test file, through its helpers, to see whether they lead to the code."""

import posixpath
import re
from itertools import islice

from tree_sitter import Node

from pcheck.pgs.vacuity.model import Dependence
from pcheck.pgs.vacuity.script import Script, is_inside
from pcheck.pgs.vacuity.sources import Sources
from pcheck.testing.source import JAVASCRIPT
from pcheck.testing.source.syntax import descendants, field, parts, text

_NAMES = ("identifier", "shorthand_property_identifier")
_SELF_CONTAINED = re.compile(
    r"fast-check|@fast-check/\w+|vitest|@jest/globals|chai|(node:)?assert(/strict)?|@testing-library/jest-dom.*"
)
# These only compute with what they are given. Any other global, such as `document` or `fetch`, may lead to the code.
_PLAIN_GLOBALS = {
    *("describe", "it", "test", "expect", "assert", "vi", "jest", "console", "require"),
    *("beforeEach", "afterEach", "beforeAll", "afterAll", "setTimeout", "structuredClone", "performance"),
    *(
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
        "Function",
    ),
    *("Map", "Set", "WeakMap", "WeakSet", "RegExp", "Promise", "Error", "TypeError", "RangeError", "Reflect"),
    *("Buffer", "Uint8Array", "Int32Array", "Float64Array", "TextEncoder", "TextDecoder", "Intl", "URL"),
    *("NaN", "Infinity", "parseInt", "parseFloat", "isNaN", "isFinite", "btoa", "atob"),
    *("encodeURIComponent", "decodeURIComponent", "encodeURI", "decodeURI"),
}
_LOADER = re.compile(r"import|require|(vi|jest)\.(import|require)(Actual|Mock)")
_ONLY_EXISTS = re.compile(
    r"""typeof \w+ [=!]==? ["']function["']|expect\(typeof \w+\)\.toBe\(["']function["']\)"""
    r"|expect\(\w+\)\.(toBeDefined\(\)|toBeInstanceOf\(Function\))"
)
_DEEPEST_LOOK = 6
"""How many nodes lie between the name and the whole of such an expression."""
_Seen = set[tuple[str, Node]]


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
        if node.type not in _NAMES:
            return Dependence.NONE
        name = text(node)
        declaration = script.declaration(name, node)
        if declaration is None:
            return Dependence.NONE if name in _PLAIN_GLOBALS else Dependence.POSSIBLE
        if is_inside(declaration, within):
            return Dependence.NONE
        if declaration.type == "import_statement" and _is_only_looked_for(node, script):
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
        if not declaration.type.endswith(("_declaration", "_declarator")):  # It is a parameter.
            return Dependence.POSSIBLE
        return max(
            self.of_all(script, each, seen) for each in (declaration, *script.changes_to(declaration, name))
        )

    def _of_module(self, script: Script, module: str, name: str | None, seen: _Seen) -> Dependence:
        if _SELF_CONTAINED.fullmatch(module):
            return Dependence.NONE
        if factory := script.mocks.get(module):
            is_new = (script.path, factory) not in seen
            seen.add((script.path, factory))
            return self.of_all(script, factory, seen) if is_new else Dependence.NONE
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


def _is_only_looked_for(name: Node, script: Script) -> bool:
    """That an import exists is known before the property runs."""
    around = islice(script.outwards(name, script.root), _DEEPEST_LOOK)
    return any(_ONLY_EXISTS.fullmatch(text(each)) for each in around)
