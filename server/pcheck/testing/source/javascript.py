"""Tests in JavaScript and TypeScript: jest, vitest, mocha, node:test and Playwright."""

import re
from collections import ChainMap
from dataclasses import dataclass
from functools import lru_cache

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

FUNCTIONS = ("arrow_function", "function_expression", "generator_function")
_STRINGS = ("string", "template_string")
_TESTS = {"it", "test", "specify", "xit", "xtest", "xspecify", "fit"}
_GROUPS = {"describe", "suite", "context", "xdescribe", "xcontext", "fdescribe"}
_FOCUSING = {"only", "fit", "fdescribe"}
_DISABLING = {"skip", "skipIf", "runIf", "todo", "fails", "failing", "fail", "fixme"}
_DISABLING |= {"xit", "xtest", "xspecify", "xdescribe", "xcontext"}
_MODIFIERS = {"each", "for", "prop", "concurrent", "sequential", "serial", "parallel", "shuffle", "describe"}
_MODIFIERS |= _FOCUSING | _DISABLING
# What a runner fills in when it makes a title from a row of a table: `%s`, `$name`, `$row.name`.
_PLACEHOLDER = re.compile(r"%[sdifjoOp#$]|\$[\w#]+(?:\.\w+)*")


@lru_cache(maxsize=2)
def parse_script(path: str, source: str) -> Node:
    if not path.endswith((".ts", ".tsx", ".mts", ".cts")):
        import tree_sitter_javascript

        root = parse(tree_sitter_javascript.language, source)
        if not root.has_error:  # Otherwise it may have type annotations, as with Flow.
            return root
    import tree_sitter_typescript as typescript

    is_plain = path.endswith((".ts", ".mts", ".cts"))
    return parse(typescript.language_typescript if is_plain else typescript.language_tsx, source)


def read(path: str, source: str) -> SourceFile:
    return _ScriptReader(path, parse_script(path, source)).read()


@dataclass(frozen=True)
class RunnerCall:
    """`test.skip.each(TABLE)(TITLE, ARGUMENTS…)`."""

    words: set[str]
    tables: list[Node]
    title: Node
    arguments: list[Node]

    @property
    def function(self) -> Node | None:
        return next((each for each in self.arguments if each.type in FUNCTIONS), None)


def runner_call(node: Node) -> RunnerCall | None:
    """The parts of a call that defines a test or a group."""
    if node.type != "call_expression":
        return None
    words: set[str] = set()
    tables: list[Node] = []
    callee = field(node, "function")
    while callee and callee.type in ("call_expression", "member_expression"):
        if callee.type == "member_expression":
            words.add(text(field(callee, "property")))
            callee = field(callee, "object")
        else:
            tables += filter(None, [field(callee, "arguments")])
            callee = field(callee, "function")
    name = text(callee)
    if "prop" in words and tables and name not in _TESTS:
        name = "test"  # fast-check's is often imported under another name, to stand beside the runner's own.
    if not words <= _MODIFIERS or name not in _TESTS | _GROUPS:
        return None
    arguments = parts(field(node, "arguments"))
    if not arguments:
        return None
    call = RunnerCall({name, *words}, tables, arguments[0], arguments[1:])
    is_only_table = bool(words & {"each", "for", "prop", "skipIf", "runIf"}) and not tables
    if is_only_table or not (call.title.type in _STRINGS or call.function):
        return None
    return call


def _is_inline_snapshot(call: Node | None) -> bool:
    return text(field(field(call, "function"), "property")).endswith("InlineSnapshot")


class ScriptHasher(Hasher):
    wrappers = ("parenthesized_expression", "parenthesized_type", "formal_parameters", "required_parameter")

    def string_value(self, node: Node) -> str | None:
        if node.type in _STRINGS and not parts_of_type(node, "template_substitution"):
            return unescaped(text(node)[1:-1])
        if node.type == "jsx_text":
            return " ".join(text(node).split())
        if node.type == "property_identifier" and node.parent and node.parent.type == "pair":
            return text(node)  # A key is the same with or without quotes.
        return None

    def children(self, node: Node) -> list[Node]:
        children = super().children(node)
        if node.type == "arguments" and _is_inline_snapshot(node.parent):  # The runner writes it itself.
            return [child for child in children if child.is_named and child.type not in _STRINGS]
        if node.type == "object_type":
            return [child for child in children if child.type != ","]
        return [child for child in children if child.type != "empty_statement"]


class _ScriptReader(Reader):
    hasher = ScriptHasher()

    def __init__(self, path: str, root: Node) -> None:
        super().__init__(path, root)
        self._tables: dict[Group, list[Node]] = {}
        self._constants: dict[Group | None, dict[str, Node]] = {None: _constants(root)}

    def visit(self, node: Node, groups: Groups) -> Group | None:
        call = runner_call(node)
        if not call:
            return None
        marks = call.words | _options(call)
        self.has_focus |= bool(marks & _FOCUSING)
        name, alias = self._title(call.title)
        body = field(call.function, "body")
        disabled = bool(marks & _DISABLING) or _skips_itself(body)
        if call.words & _GROUPS:
            group = group_at(node, name, disabled=disabled)
            self._tables[group], self._constants[group] = call.tables, _constants(body)
            return group
        if call.tables:
            alias = _PLACEHOLDER.sub(ANY_TEXT, alias).replace("%%", "%")
        if "prop" in call.words:
            alias += f" (with seed={ANY_TEXT})"
        self.constants = ChainMap(*(self._constants[scope] for scope in (*reversed(groups), None)))
        outer_tables = [table for group in groups for table in self._tables[group]]
        self.add_test(
            node,
            name,
            groups,
            [*outer_tables, *call.tables, *call.arguments],
            disabled=disabled or not call.arguments,
            is_empty=bool(body and body.type == "statement_block" and not parts(body)),
            # A property returns its verdict, and a function that is only named here cannot be looked into.
            is_checked="prop" in call.words or not call.function,
            handles=[] if call.tables else _parameter_names(call.function),
            # jest-junit puts the groups before the title, with only a space between.
            aliases=[alias, " ".join([*(group.name for group in groups), alias])],
        )
        return None

    def _title(self, node: Node) -> tuple[str, str]:
        """The title as it is written, and as an alias."""
        if node.type not in _STRINGS:
            return f"${{{text(node)}}}", ANY_TEXT
        written = alias = text(node)[1:-1]
        for substitution in parts_of_type(node, "template_substitution"):
            alias = alias.replace(text(substitution), ANY_TEXT)
        return as_title(unescaped(written)), as_title(unescaped(alias))


def _parameter_names(function: Node | None) -> list[str]:
    """Such as `done` or `t`, but not the fixtures in `({ page })`."""
    parameters = field(function, "parameter") or field(function, "parameters")
    if parameters is None:
        return []
    return [text(each) for each in descendants(parameters) if each.type == "identifier"]


def _options(call: RunnerCall) -> set[str]:
    """The options that are set, as in `test("a", { skip: true }, …)`."""
    pairs = (pair for each in call.arguments if each.type == "object" for pair in parts_of_type(each, "pair"))
    return {text(field(pair, "key")).strip("'\"") for pair in pairs if text(field(pair, "value")) != "false"}


def _skips_itself(body: Node | None) -> bool:
    """`t.skip()` or `this.skip()`, outside any condition."""
    for statement in parts_of_type(body, "expression_statement", "return_statement"):
        for call in parts_of_type(statement, "call_expression"):
            callee = field(call, "function")
            is_context = text(field(callee, "object")) in ("t", "this", "ctx", "context")
            if is_context and text(field(callee, "property")) in ("skip", "todo"):
                return True
    return False


def _constants(block: Node | None) -> dict[str, Node]:
    """The plain data that a block declares, such as a table of cases."""
    found = {}
    for declaration in parts_of_type(block, "lexical_declaration", "variable_declaration"):
        for variable in parts(declaration):
            value = field(variable, "value")
            if value and not any(
                each.type in ("call_expression", "new_expression", *FUNCTIONS) for each in descendants(value)
            ):
                found[text(field(variable, "name"))] = value
    return found
