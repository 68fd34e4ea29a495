"""What a file declares at its top level without any effect: plain functions, types and data."""

import ast
from dataclasses import dataclass

from tree_sitter import Node

from pcheck.testing.code.grammars import syntax_tree
from pcheck.testing.source.javascript import FUNCTIONS
from pcheck.testing.source.python import parse_python
from pcheck.testing.source.syntax import descendants, field, first_line, last_line, parts, text

_OF_DATA = ("lexical_declaration", "var_declaration", "const_declaration", "type_declaration")
_CALLS = ("call_expression", "new_expression", "assignment_expression")


@dataclass(frozen=True)
class Declaration:
    name: str
    """For a method in Go, that of its type."""
    first_line: int
    end_line: int


def inert_declarations(path: str, source: str) -> list[Declaration]:
    """None are found in a language other than Python, JavaScript, TypeScript or Go."""
    if path.endswith(".py"):
        return _in_python(source)
    named = ((_inert_name(node), node) for node in parts(syntax_tree(path, source)))
    return [Declaration(name, first_line(node), last_line(node)) for name, node in named if name]


def _in_python(source: str) -> list[Declaration]:
    module, found = parse_python(source), []
    for node in module.body if module else ():
        match node:
            case ast.FunctionDef(name=name, decorator_list=[]):
                found.append(Declaration(name, node.lineno, node.end_lineno or node.lineno))
            case ast.Assign([ast.Name(name)], value) if name.isupper():
                if not any(isinstance(each, ast.Call) for each in ast.walk(value)):
                    found.append(Declaration(name, node.lineno, node.end_lineno or node.lineno))
    return found


def _inert_name(node: Node) -> str:
    """Nothing, if it declares several names, or runs code when the file is loaded."""
    if node.type == "function_declaration":
        return text(field(node, "name"))
    if node.type == "method_declaration":
        receivers = parts(field(node, "receiver"))
        return text(field(receivers[0], "type")).lstrip("*") if receivers else ""
    if node.type not in _OF_DATA or len(parts(node)) != 1:
        return ""
    (declared,) = parts(node)
    names, value = declared.children_by_field_name("name"), field(declared, "value")
    is_function = value is not None and value.type in FUNCTIONS
    if not is_function and any(each.type in _CALLS for each in descendants(declared)):
        return ""
    return text(names[0]) if len(names) == 1 and names[0].type.endswith("identifier") else ""
