"""A spec's Domain and Unless: a small, bounded subset of Python's expressions.

This file is also copied into the user's pytest, so it uses the standard library alone, and runs on Python 3.9.
"""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Mapping
from typing import Any

FUNCTIONS: dict[str, Any] = {
    "len": len,
    "abs": abs,
    "min": min,
    "max": max,
    "sum": sum,
    "sorted": sorted,
    "set": set,
}
_MOST_CHARACTERS = 300
_ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
_COMPARISONS: dict[type, Any] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Is: operator.is_,
    ast.IsNot: operator.is_not,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_PLAIN = (
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.Compare, ast.Constant),
    *(ast.Name, ast.Load, ast.Tuple, ast.List, ast.Subscript, *_ARITHMETIC, *_COMPARISONS),
)
_JAVASCRIPT = {"&&": " and ", "||": " or ", "===": "==", "!==": "!=", "!=": "!=", "!": " not "}


class ConditionError(Exception):
    pass


def parse_declared(text: str) -> ast.expr:
    """One condition as a spec gives it. The limit is on that, not on what pcheck makes by joining several."""
    if len(text.strip()) > _MOST_CHARACTERS:
        raise ConditionError(f"it is over {_MOST_CHARACTERS} characters long")
    return parse(text)


def parse(text: str) -> ast.expr:
    """JavaScript's operators and `.length` are accepted too."""
    source = re.sub(r"""'[^']*'|"[^"]*"|&&|\|\||[=!]==|!=?""", lambda m: _JAVASCRIPT.get(m[0], m[0]), text)
    try:
        tree = ast.parse(re.sub(r"\b(\w+)\.length\b", r"len(\1)", source).strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ConditionError("it is not an expression") from None
    for node in ast.walk(tree):
        if not _is_allowed(node):
            raise ConditionError(f"`{ast.unparse(node) or type(node).__name__}` is not allowed in one")
    return tree


def _is_allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return isinstance(node.func, ast.Name) and node.func.id in FUNCTIONS and not node.keywords
    if isinstance(node, ast.Attribute):
        return not node.attr.startswith("_")
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
        is_small = isinstance(node.right, ast.Constant) and node.right.value in range(65)
        return is_small and isinstance(node.left, (ast.Constant, ast.Name))
    return isinstance(node, (ast.BinOp, *_PLAIN))


def names(tree: ast.expr) -> set[str]:
    called = {id(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and id(node) not in called}


def holds(tree: ast.expr, values: Mapping[str, Any]) -> bool | None:
    """None where it has no value, as on a division by zero."""
    try:
        return bool(_value(tree, values))
    except Exception:
        return None


def _value(node: ast.expr, values: Mapping[str, Any]) -> Any:
    def of(inner: ast.expr) -> Any:
        return _value(inner, values)

    if isinstance(node, ast.Constant):
        return node.value
    if isinstance(node, ast.Name):
        return values[node.id]
    if isinstance(node, ast.BoolOp):
        return (all if isinstance(node.op, ast.And) else any)(map(of, node.values))
    if isinstance(node, ast.UnaryOp):
        return not of(node.operand) if isinstance(node.op, ast.Not) else -of(node.operand)
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        return all(_COMPARISONS[type(op)](of(sides[at]), of(sides[at + 1])) for at, op in enumerate(node.ops))
    if isinstance(node, ast.BinOp):
        left, right = of(node.left), of(node.right)
        if isinstance(node.op, (ast.Mult, ast.Mod)) and (
            hasattr(left, "__len__") or hasattr(right, "__len__")
        ):
            raise ConditionError("repeating or formatting a sequence could take any amount of memory")
        return _ARITHMETIC[type(node.op)](left, right)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return FUNCTIONS[node.func.id](*map(of, node.args))
    if isinstance(node, ast.Attribute):
        return getattr(of(node.value), node.attr)
    if isinstance(node, ast.Subscript):
        return of(node.value)[of(node.slice)]
    assert isinstance(node, (ast.Tuple, ast.List))
    return (tuple if isinstance(node, ast.Tuple) else list)(map(of, node.elts))
