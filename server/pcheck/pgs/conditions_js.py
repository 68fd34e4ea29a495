"""A checked condition, as JavaScript."""

import ast
import json

from pcheck.pgs.conditions import ConditionError

_OPERATORS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.Eq: "===",
    ast.NotEq: "!==",
    ast.Is: "==",
    ast.IsNot: "!=",
    ast.And: "&&",
    ast.Or: "||",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}


def javascript(node: ast.expr) -> str:
    match node:
        case ast.Constant(value) if not isinstance(value, bytes | complex | type(...)):
            return json.dumps(value)
        case ast.Name(name):
            return name
        case ast.BoolOp(op, values):
            return f" {_OPERATORS[type(op)]} ".join(_grouped(each, ast.BoolOp) for each in values)
        case ast.UnaryOp(op, operand):
            return f"{'!' if isinstance(op, ast.Not) else '-'}{_grouped(operand)}"
        case ast.BinOp(left, ast.FloorDiv(), right):
            return f"Math.floor({_grouped(left)} / {_grouped(right)})"
        case ast.BinOp(left, op, right):
            return f"{_grouped(left)} {_OPERATORS[type(op)]} {_grouped(right)}"
        case ast.Compare(left, ops, rights):
            return " && ".join(map(_comparison, [left, *rights], ops, rights))
        case ast.Call(ast.Name("len"), [only]):
            return f"{_grouped(only)}.length"
        case ast.Call(ast.Name("abs" | "min" | "max" as name), given):
            spread = "..." if len(given) == 1 and name != "abs" else ""
            return f"Math.{name}({spread}{', '.join(map(javascript, given))})"
        case ast.Attribute(owner, name):
            return f"{_grouped(owner)}.{name}"
        case ast.Subscript(owner, index):
            return f"{_grouped(owner)}[{javascript(index)}]"
        case ast.List(items) | ast.Tuple(items):
            return f"[{', '.join(map(javascript, items))}]"
    raise ConditionError(f"`{ast.unparse(node)}` has no JavaScript form")


def _grouped(node: ast.expr, *kinds: type) -> str:
    loose = kinds or (ast.BoolOp, ast.Compare, ast.BinOp, ast.UnaryOp)
    return f"({javascript(node)})" if isinstance(node, loose) else javascript(node)


def _comparison(left: ast.expr, op: ast.cmpop, right: ast.expr) -> str:
    if isinstance(op, ast.In | ast.NotIn):
        return f"{'!' * isinstance(op, ast.NotIn)}{_grouped(right)}.includes({javascript(left)})"
    one, other = (_grouped(side, ast.BoolOp, ast.Compare) for side in (left, right))
    return f"{one} {_OPERATORS[type(op)]} {other}"
