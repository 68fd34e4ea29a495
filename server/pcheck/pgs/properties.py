"""The property tests in a source file, with what each says that it validates."""

import ast
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from pcheck.pgs.machines import state_machines
from pcheck.pgs.model import Property
from pcheck.testing.source import JAVASCRIPT, read_source
from pcheck.testing.source.model import Definition
from pcheck.testing.source.python import Function, called_name, parse_python
from pcheck.trace.claims import FileClaims

if TYPE_CHECKING:
    from pcheck.testing.source.fast_check import Predicate


class _Found(NamedTuple):
    test: Definition
    arguments: tuple[str, ...]
    is_empty: bool


def read_properties(path: str, source: str) -> list[Property] | None:
    """None if the file does not parse."""
    file = read_source(path, source)
    if file.has_errors and not file.tests:
        return None
    if path.endswith(".py"):
        found = list(_hypothesis(source, file.tests))
    elif path.endswith(JAVASCRIPT):
        found = list(_fast_check(path, source, file.tests))
    else:
        return []
    claims = FileClaims(file, source)
    properties = [
        Property(test.id, test.line, test.end_line, test.body, arguments, claims.of(test), is_empty)
        for test, arguments, is_empty in found
    ]
    if path.endswith(".py"):
        given = {each.id for each in properties}
        properties += [each for each in state_machines(path, source, file, claims) if each.id not in given]
    return properties


def function_at(source: str, line: int) -> Function:
    module = parse_python(source)
    assert module
    return _functions(module)[line]


def predicate_of(prop: Property, source: str) -> "Predicate | None":
    from pcheck.testing.source.fast_check import predicates

    return _first_between(predicates(prop.file, source), prop.line, prop.end_line)


def _functions(module: ast.Module) -> dict[int, Function]:
    return {node.lineno: node for node in ast.walk(module) if isinstance(node, Function)}


def _hypothesis(source: str, tests: Sequence[Definition]) -> Iterator[_Found]:
    module = parse_python(source)
    assert module
    functions, givens = _functions(module), _names_for_given(module)
    for test in tests:
        function = functions[test.line]
        if any(_last_name(decorator) in givens for decorator in function.decorator_list):
            names = (each.arg for each in (*function.args.args, *function.args.kwonlyargs))
            yield _Found(test, tuple(name for name in names if name != "self"), test.is_empty)


def _names_for_given(module: ast.Module) -> set[str]:
    """A file may import `given` under another name, or keep `given(…)` in a variable."""
    names = {"given"}
    for node in ast.walk(module):
        if isinstance(node, ast.alias) and node.name == "given" and node.asname:
            names.add(node.asname)
    for node in module.body:
        if isinstance(node, ast.Assign) and _last_name(node.value) in names:
            names.update(map(ast.unparse, node.targets))
    return names


def _last_name(node: ast.expr) -> str:
    return called_name(node).rpartition(".")[2]


def _fast_check(path: str, source: str, tests: Sequence[Definition]) -> Iterator[_Found]:
    from pcheck.testing.source.fast_check import predicates

    found = predicates(path, source)
    for test in tests:
        if predicate := _first_between(found, test.line, test.end_line):
            yield _Found(test, predicate.arguments, predicate.is_always_true)


def _first_between(predicates: "list[Predicate]", line: int, end_line: int) -> "Predicate | None":
    position = bisect_left(predicates, line, key=lambda each: each.line)
    if position < len(predicates) and predicates[position].line <= end_line:
        return predicates[position]
    return None
