"""Compares two versions of a Python file, without their comments, layout and docstrings."""

import ast
import re

from pcheck.testing.code.doctests import Documented, examples_in
from pcheck.testing.source.python import parse_python

_ENCODING = re.compile(r"^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)", re.M)
_SCRIPT_METADATA = re.compile(r"^# /// [\w-]+$(?:\n#.*)+", re.M)


def is_same_python(old: str, new: str) -> bool:
    """It stops at the first difference, and passes over the statements whose text is the same."""
    if _comments_that_count(old) != _comments_that_count(new) or _reads_docstrings(old) != _reads_docstrings(
        new
    ):
        return False
    before, after = parse_python(old), parse_python(new)
    if not (before and after):
        return False
    old_lines, new_lines, keeps_prose = _lines(old), _lines(new), _reads_docstrings(new)
    waiting: list[tuple[object, object]] = [(before, after)]
    while waiting:
        one, other = waiting.pop()
        if type(one) is not type(other):
            return False
        if (written := _written(one, old_lines)) and written == _written(other, new_lines):
            continue
        if isinstance(one, ast.AST | list):
            parts, other_parts = _parts(one, keeps_prose), _parts(other, keeps_prose)
            if len(parts) != len(other_parts):
                return False
            waiting += zip(parts, other_parts, strict=True)
        elif one != other:
            return False
    return True


def _comments_that_count(source: str) -> object:
    first_two_lines = "\n".join(source.split("\n", 2)[:2])
    return _ENCODING.findall(first_two_lines), _SCRIPT_METADATA.findall(source)


def _reads_docstrings(source: str) -> bool:
    return "__doc__" in source or "getdoc" in source


def _lines(source: str) -> list[bytes]:
    """As Python counts them."""
    return source.encode(errors="replace").splitlines()


def _written(node: object, lines: list[bytes]) -> object:
    """The text of a function or class, with its decorators. None for anything else."""
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return None
    first = min(each.lineno for each in (node, *node.decorator_list))
    return lines[first - 1 : node.end_lineno]


def _parts(node: object, keeps_prose: bool) -> list[object]:
    if isinstance(node, ast.Constant):
        return [node.value]  # Without the `u` of `u"text"`.
    if not isinstance(node, ast.AST):
        return node if isinstance(node, list) else []
    fields = dict(ast.iter_fields(node))
    if isinstance(node, Documented) and not keeps_prose:
        fields["body"] = _without_prose(node.body)
    return list(fields.values())


def _without_prose(body: list[ast.stmt]) -> list[ast.stmt]:
    """Of a docstring, only the doctests stay. A `pass` may have stood in its place."""
    kept: list[ast.stmt] = []
    for position, statement in enumerate(body):
        match statement:
            case ast.Expr(ast.Constant(str(prose))):
                if position == 0 and (examples := examples_in(prose)):
                    kept.append(ast.Expr(ast.Constant(repr(examples))))
            case ast.Pass():
                pass
            case _:
                kept.append(statement)
    return kept
