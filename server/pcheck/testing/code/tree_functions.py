"""The functions of a file in one of the languages that are parsed with tree-sitter."""

import re
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import PurePosixPath

from tree_sitter import Node

from pcheck.testing.code.function import Function
from pcheck.testing.source import JAVASCRIPT
from pcheck.testing.source.hashing import Hasher
from pcheck.testing.source.javascript import FUNCTIONS, ScriptHasher, parse_script
from pcheck.testing.source.syntax import COMMENTS, field, first_line, last_line, parse, parts, text

# For each suffix: the grammar's package, the module that reads the language's tests, and the hasher in that module.
_LANGUAGES = {
    ".go": ("tree_sitter_go", "go", "GoHasher"),
    ".rs": ("tree_sitter_rust", "rust", "RustHasher"),
    ".java": ("tree_sitter_java", "java", "JavaHasher"),
    ".rb": ("tree_sitter_ruby", "ruby", "RubyHasher"),
    ".cs": ("tree_sitter_c_sharp", "csharp", "CSharpHasher"),
}
_DECLARATIONS = {
    "function_declaration",
    "generator_function_declaration",
    "method_definition",
    "method_declaration",
    "constructor_declaration",
    "compact_constructor_declaration",
    "local_function_statement",
    "function_item",
    "method",
    "singleton_method",
}
_CONTAINERS = {
    "class",
    "class_declaration",
    "abstract_class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "struct_declaration",
    "module",
    "internal_module",
    "mod_item",
    "trait_item",
}
# What gives a JavaScript function or object a name, and the field that holds the name.
_NAMERS = {
    "variable_declarator": "name",
    "public_field_definition": "name",
    "field_definition": "property",
    "pair": "key",
    "assignment_expression": "left",
}
_WRAPPERS = ("parenthesized_expression", "as_expression", "satisfies_expression")
_BLOCKS = (
    "block",
    "statement_block",
    "statement_list",
    "body_statement",
    "constructor_body",
    "arrow_expression_clause",
)
_NOT_IMPLEMENTED = re.compile(
    r"""(todo|unimplemented)!
    | (throw\ new|raise)\ (\w+\.)*(NotImplemented|UnsupportedOperation)
    | (throw\ new\ Error|panic)\(\s*["'`](method\ )?(not\ (yet\ )?|un)implemented""",
    re.X | re.I,
)


def function_nodes(path: str, source: str) -> Iterator[tuple[Function, Node]]:
    """Each function, with the node of its body."""
    suffix = PurePosixPath(path).suffix.lower()
    if suffix in JAVASCRIPT:
        yield from _functions(parse_script(path, source), ScriptHasher())
    elif suffix in _LANGUAGES:
        grammar, module, hasher = _LANGUAGES[suffix]
        root = parse(import_module(grammar).language, source)
        yield from _functions(root, getattr(import_module(f"pcheck.testing.source.{module}"), hasher)())


def _functions(root: Node, hasher: Hasher) -> Iterator[tuple[Function, Node]]:
    waiting: list[tuple[Node, tuple[str, ...]]] = [(root, ())]
    while waiting:
        node, names = waiting.pop()
        if name := _name(node):
            names = (*names, *_receiver(node), text(name).strip("'\""))
            body = field(node, "body")
            if body and (node.type in _DECLARATIONS or node.type in FUNCTIONS) and _has_code(body):
                lines = first_line(name), min(_start(node), first_line(name)), last_line(node)
                yield Function(".".join(names), *lines, partial(_hash, hasher, node, text(name))), body
        waiting += [(child, names) for child in reversed(node.named_children)]


def _hash(hasher: Hasher, function: Node, name: str) -> str:
    parameters = field(function, "parameters") or field(function, "parameter")
    return hasher.hashes(filter(None, (parameters, field(function, "body"))), own_name=name)[0]


def _name(node: Node) -> Node | None:
    """The name of a function, or of something that holds functions. A callback has none."""
    if node.type == "impl_item":
        return field(field(node, "type"), "type") or field(node, "type")
    if node.type in _DECLARATIONS or node.type in _CONTAINERS:
        return field(node, "name") or _given_name(node)
    if node.type == "object" or (node.type in FUNCTIONS and not _is_option(node)):
        return _given_name(node)
    return None


def _given_name(node: Node) -> Node | None:
    holder = node.parent
    while holder and holder.type in _WRAPPERS:
        holder = holder.parent
    if holder and holder.type == "export_statement":
        return next((child for child in holder.children if child.type == "default"), None)
    if holder is None or holder.type not in _NAMERS:
        return None
    return field(holder, _NAMERS[holder.type])


def _is_option(function: Node) -> bool:
    """Whether it is a callback that is passed by name, as in `listen({ onError: () => … })`."""
    holder = function.parent
    while holder and holder.type in ("pair", "object"):
        holder = holder.parent
    return holder is not None and holder.type in ("arguments", "jsx_expression")


def _receiver(node: Node) -> list[str]:
    """The type that a Go method belongs to."""
    types = (text(field(receiver, "type")) for receiver in parts(field(node, "receiver")))
    return [name.lstrip("*").partition("[")[0] for name in types]


def _start(node: Node) -> int:
    """In Rust and TypeScript, attributes and decorators stand beside the function and not in it."""
    line, before = first_line(node), node.prev_named_sibling
    while before and before.type in ("attribute_item", "decorator", *COMMENTS):
        if before.type not in COMMENTS:
            line = first_line(before)
        before = before.prev_named_sibling
    return line


def _has_code(body: Node) -> bool:
    statements = [body]
    while len(statements) == 1 and statements[0].type in _BLOCKS:
        statements = parts(statements[0])
    if len(statements) == 1:
        return not _NOT_IMPLEMENTED.match(text(statements[0]))
    return bool(statements)
