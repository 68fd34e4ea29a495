"""Changes to a property that the spec itself declares. Nothing else in the file moves."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.pgs import conditions
from pcheck.pgs.conditions_js import javascript
from pcheck.pgs.model import Counterexample, FailureClass, Property
from pcheck.pgs.properties import function_at, predicate_of
from pcheck.testing.source.python import parse_python

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_BOUNDS = {ast.GtE: ("min", 0), ast.Gt: ("min", 1), ast.LtE: ("max", 0), ast.Lt: ("max", -1)}
_MIRRORED: dict[type, type] = {ast.GtE: ast.LtE, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.Lt: ast.Gt}


@dataclass(frozen=True)
class Resolution:
    title: str
    source: str
    """The whole file, changed."""


def resolutions(found: Counterexample, prop: Property, source: str) -> Iterator[Resolution]:
    """The one that gives up least comes first."""
    basis, is_domain = found.basis, found.kind is FailureClass.GENERATOR_ISSUE
    if not found.kind.is_excused or not (found.trial.outside if is_domain else found.trial.excepted):
        return
    condition = (
        conditions.parse(str(basis.domain)) if is_domain else _negated(conditions.parse(str(basis.unless)))
    )
    title = f"Add the precondition `{ast.unparse(condition)}`"
    if not prop.file.endswith(".py"):
        if changed := _with_precondition(source, prop, javascript(condition)):
            yield Resolution(title, changed)
        return
    test, lines = function_at(source, prop.line), source.split("\n")
    if is_domain and (narrowed := _narrowed(lines, test, condition)):
        yield Resolution(f"Narrow the generator to `{basis.domain}`", "\n".join(narrowed))
    if test.body[0].lineno > test.lineno and f"assume({ast.unparse(condition)})" not in ast.unparse(test):
        if not is_domain and (split := _split(lines, test, condition, found.trial.line)):
            yield Resolution(
                "Split the property, so that its other assertions keep every input", _importing(split)
            )
        yield Resolution(title, _importing(_assuming(lines, test, condition)))


def _negated(condition: ast.expr) -> ast.expr:
    match condition:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], right):
            return ast.Compare(left, [ast.NotEq() if isinstance(op, ast.Eq) else ast.Eq()], right)
    return ast.UnaryOp(ast.Not(), condition)


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _assuming(lines: list[str], test: _Function, condition: ast.expr) -> list[str]:
    first = test.body[0]
    at = (first.end_lineno or 0) if ast.get_docstring(test) is not None else first.lineno - 1
    return [*lines[:at], f"{_indent(lines[first.lineno - 1])}assume({ast.unparse(condition)})", *lines[at:]]


def _importing(lines: list[str]) -> str:
    module = parse_python("\n".join(lines))
    assert module
    imports = [node for node in module.body if isinstance(node, ast.Import | ast.ImportFrom)]
    ours = [node for node in imports if isinstance(node, ast.ImportFrom) and node.module == "hypothesis"]
    if any(alias.name in ("assume", "*") and not alias.asname for node in ours for alias in node.names):
        return "\n".join(lines)
    if ours and ours[0].lineno == ours[0].end_lineno:
        lines[ours[0].lineno - 1] = re.sub(
            r"import \(?", r"\g<0>assume, ", lines[ours[0].lineno - 1], count=1
        )
    else:
        lines.insert(
            ((ours or imports)[0].end_lineno or 0) if imports else 0, "from hypothesis import assume"
        )
    return "\n".join(lines)


def _split(lines: list[str], test: _Function, condition: ast.expr, failed_at: int | None) -> list[str] | None:
    """The assertion that failed moves to a copy of the property, which gets the precondition."""
    asserts = [node for node in test.body if isinstance(node, ast.Assert)]
    spans = [range(node.lineno, (node.end_lineno or 0) + 1) for node in asserts]
    failed = next((span for span in spans if failed_at in span), None)
    if not failed or len(spans) < 2:
        return None
    whole = range(test.decorator_list[0].lineno, (test.end_lineno or 0) + 1)
    others = {number for span in spans if span != failed for number in span}
    guarded = _assuming(
        ["\0" if number in others else line for number, line in enumerate(lines, 1)], test, condition
    )
    copy = [line for line in guarded[whole.start - 1 : whole.stop] if line != "\0"]
    copy[test.lineno - whole.start] = copy[test.lineno - whole.start].replace(
        test.name, f"{test.name}_unless_excepted", 1
    )
    kept = [line for number, line in enumerate(lines[: whole.stop - 1], 1) if number not in failed]
    return [*kept, *[""] * (1 if test.col_offset else 2), *copy, *lines[whole.stop - 1 :]]


def _bounds(condition: ast.expr) -> list[tuple[str, str, int]] | None:
    """Each argument, `min` or `max`, and value; None unless the condition is nothing but whole-number bounds."""
    found = []
    for part in (
        condition.values
        if isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And)
        else [condition]
    ):
        if not isinstance(part, ast.Compare):
            return None
        for left, op, right in zip([part.left, *part.comparators], part.ops, part.comparators, strict=False):
            name, limit, kind = (
                (left, right, type(op))
                if isinstance(left, ast.Name)
                else (right, left, _MIRRORED.get(type(op)))
            )
            if (
                not isinstance(name, ast.Name)
                or kind not in _BOUNDS
                or not re.fullmatch(r"-?\d+", ast.unparse(limit))
            ):
                return None
            found.append((name.id, _BOUNDS[kind][0], int(ast.unparse(limit)) + _BOUNDS[kind][1]))
    return found


def _narrowed(lines: list[str], test: _Function, condition: ast.expr) -> list[str] | None:
    given = next(
        d for d in test.decorator_list if isinstance(d, ast.Call) and ast.unparse(d.func).endswith("given")
    )
    names = [each.arg for each in test.args.args][len(test.args.args) - len(given.args) :]
    strategies = dict(zip(names, given.args, strict=False)) | {
        str(each.arg): each.value for each in given.keywords
    }
    bounds, changed = _bounds(condition), list(lines)
    if not bounds or not {name for name, _, _ in bounds} <= strategies.keys():
        return None
    for name in sorted({name for name, _, _ in bounds}, key=lambda name: -strategies[name].col_offset):
        call = strategies[name]
        simple = re.fullmatch(r"((?:\w+\.)*integers)\(((?:(?:m\w+=)?-?\d+(?:, )?)*)\)", ast.unparse(call))
        if not simple or call.lineno != call.end_lineno:
            return None
        parts = [part.rpartition("=") for part in simple[2].split(", ") if part]
        before = {(key or ("min", "max")[at])[:3]: int(value) for at, (key, _, value) in enumerate(parts)}
        limits = dict(before)
        for _, end, value in (bound for bound in bounds if bound[0] == name):
            limits[end] = (max if end == "min" else min)(limits.get(end, value), value)
        if limits != before:
            text = f"{simple[1]}({', '.join(f'{end}_value={limits[end]}' for end in ('min', 'max') if end in limits)})"
            line = changed[call.lineno - 1].encode()
            changed[call.lineno - 1] = (
                line[: call.col_offset] + text.encode() + line[call.end_col_offset :]
            ).decode()
    return changed if changed != lines else None


def _with_precondition(source: str, prop: Property, condition: str) -> str | None:
    """Only where the test already calls fast-check `fc`."""
    predicate = predicate_of(prop, source)
    code = "\n".join(source.split("\n")[prop.line - 1 : prop.end_line])
    return predicate.with_precondition(source, condition) if predicate and "fc." in code else None
