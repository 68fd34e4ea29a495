"""Compiles a Python file with a probe before each statement. It runs in the user's Python, from 3.9 up.

A probe is `if not __pcheck_seen__[N]: __pcheck_seen__[N] = __pcheck_fired__[N] = __pcheck_flags__[N] = 1`. It calls
nothing, costs one look into a list once it has fired, and has its statement's line, so tracebacks and other coverage
tools see no difference.
"""

from __future__ import annotations

import ast
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LOAD, _STORE = ast.Load(), ast.Store()


def statement_flag(start: int, line: int) -> int:
    """As in `flags.py`. The flag after it is for a function that starts on this line."""
    return start + 4 + 2 * line


def is_executable(node: ast.stmt) -> bool:
    if isinstance(node, ast.Expr):
        return not isinstance(node.value, ast.Constant)
    if isinstance(node, ast.ImportFrom):
        return node.module != "__future__"
    if isinstance(node, ast.AnnAssign):
        return node.value is not None
    return not isinstance(node, (ast.Global, ast.Nonlocal))


def outside_expressions(module: ast.Module) -> list[ast.AST]:
    """The nodes that are statements or may hold some, the outer ones first. They are a small part of all."""
    found: list[ast.AST] = [module]
    for node in found:
        for name in ("body", "handlers", "cases", "orelse", "finalbody"):
            found += getattr(node, name, ())
    return found


def compile_with_probes(content: bytes, path: str, start: int) -> CodeType:
    module = ast.parse(content, path)
    for node in outside_expressions(module):
        entry = []
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            entry = [statement_flag(start, _first_line(node)) + 1]
        elif isinstance(node, (ast.Assign, ast.AnnAssign)) and isinstance(node.value, ast.Lambda):
            _probe_lambda(node.value, start)
        for name in ("body", "orelse", "finalbody"):
            statements = getattr(node, name, None)
            if isinstance(statements, list):
                setattr(node, name, _with_probes(statements, start, entry))
    return compile(module, path, "exec", dont_inherit=True)


def flags_by_line(content: bytes, start: int) -> dict[int, int]:
    """For a tracer, which may be told of any line of a statement: the flag of the innermost statement there."""
    found = {}
    for node in outside_expressions(ast.parse(content)):
        if isinstance(node, ast.stmt):
            for line in range(_first_line(node), (node.end_lineno or node.lineno) + 1):
                found[line] = statement_flag(start, node.lineno)
    return found


def _first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])


def _with_probes(statements: list[ast.stmt], start: int, entry: list[int]) -> list[ast.stmt]:
    """The first probe also sets the flags in `entry`."""
    probed = []
    for statement in statements:
        if is_executable(statement):
            probed.append(_probe([*entry, statement_flag(start, statement.lineno)], _first_line(statement)))
            entry = []
        probed.append(statement)
    return probed


def _probe(numbers: list[int], line: int) -> ast.stmt:
    """To parse the text of each would take several times as long."""
    place: dict[str, Any] = {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}

    def item(holder: str, number: int, use: ast.expr_context) -> ast.expr:
        return ast.Subscript(ast.Name(holder, _LOAD, **place), ast.Constant(number, **place), use, **place)

    targets = [item(holder, numbers[0], _STORE) for holder in ("__pcheck_seen__", "__pcheck_fired__")]
    targets += [item("__pcheck_flags__", number, _STORE) for number in numbers]
    is_new = ast.UnaryOp(ast.Not(), item("__pcheck_seen__", numbers[0], _LOAD), **place)
    return ast.If(is_new, [ast.Assign(targets, ast.Constant(1, **place), **place)], [], **place)


def _probe_lambda(code: ast.Lambda, start: int) -> None:
    """A lambda can hold no statement, so its probe is a call that gives None."""
    number = statement_flag(start, code.lineno) + 1
    probe = ast.parse(f"__pcheck_flags__.__setitem__({number}, 1)", mode="eval").body
    for node in ast.walk(probe):
        if isinstance(node, ast.expr):
            node.lineno = node.end_lineno = code.lineno
            node.col_offset = node.end_col_offset = 0
    code.body = ast.copy_location(ast.BoolOp(ast.Or(), [probe, code.body]), code.body)
