"""Tests in Python: pytest and unittest."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress

from pcheck.formats.text import digest
from pcheck.model.testids import TestId
from pcheck.testing.source.model import Comment, Definition, Group, SourceFile
from pcheck.testing.source.python_assertions import PythonAssertions

Function = ast.FunctionDef | ast.AsyncFunctionDef
_DISABLING_MARK = re.compile(r"skip|xfail|expectedFailure", re.I)
_SKIPPING_CALLS = ("pytest.skip", "pytest.xfail", "self.skipTest")
_CAN_FAIL = (
    ast.Assert,
    ast.Attribute,
    ast.BinOp,
    ast.Call,
    ast.Import,
    ast.ImportFrom,
    ast.Raise,
    ast.Subscript,
)


def parse_python(source: str) -> ast.Module | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return None


def read(path: str, source: str) -> SourceFile:
    module = parse_python(source)
    if module is None:
        return SourceFile(has_errors=True)
    shared, is_skipped = _shared(module), _skips_all(module.body)
    assertions = PythonAssertions(module)
    tests, all_groups = [], []
    for node, groups in _members(module.body, ()):
        if isinstance(node, ast.ClassDef):
            all_groups.append(groups[-1])
        elif node.name.startswith("test"):
            tests.append(_definition(path, node, groups, shared, is_skipped, assertions))
    return SourceFile(tuple(tests), tuple(all_groups), lambda: _comments(module, source))


def called_name(node: ast.expr) -> str:
    """`pytest.mark.skip`, of that or of `pytest.mark.skip(reason="…")`."""
    return ast.unparse(node.func if isinstance(node, ast.Call) else node)


def _members(
    statements: list[ast.stmt], groups: tuple[Group, ...]
) -> Iterator[tuple[ast.ClassDef | Function, tuple[Group, ...]]]:
    """Each class and function, with the classes that it is in. A class is in itself."""
    for node in statements:
        if isinstance(node, ast.ClassDef):
            lines = _first_line(node), node.end_lineno or node.lineno
            group = Group(node.name, *lines, _is_disabled(node), ast.get_docstring(node) or "")
            yield node, (*groups, group)
            yield from _members(node.body, (*groups, group))
        elif isinstance(node, Function):
            yield node, groups


def _hashes(node: Function, body: list[ast.stmt], shared: Mapping[str, ast.AST]) -> tuple[str, str]:
    code = [ast.unparse(each) for each in (*node.decorator_list, node.args, *body)]
    used = dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
    code += [ast.unparse(shared[name]) for name in used if name in shared]
    nodes = [each for statement in body for each in ast.walk(statement)]
    outline = [repr(each.value) if isinstance(each, ast.Constant) else type(each).__name__ for each in nodes]
    return digest(*code), digest(*outline)


def _definition(
    path: str,
    node: Function,
    groups: tuple[Group, ...],
    shared: Mapping[str, ast.AST],
    is_skipped: bool,
    assertions: PythonAssertions,
) -> Definition:
    docstring = ast.get_docstring(node)
    body = node.body if docstring is None else node.body[1:]
    nodes = (each for statement in body for each in ast.walk(statement))
    return Definition(
        id=TestId.of(path, f"{groups[-1].name}::{node.name}" if groups else node.name),
        name=node.name,
        groups=groups,
        first_line=_first_line(node),
        line=node.lineno,
        end_line=node.end_lineno or node.lineno,
        find_hashes=lambda: _hashes(node, body, shared),
        find_assertion=lambda: assertions.are_in(node),
        disabled=is_skipped or _is_disabled(node) or any(group.disabled for group in groups),
        is_empty=not any(isinstance(each, _CAN_FAIL) for each in nodes),
        description=docstring or "",
    )


def _first_line(node: ast.ClassDef | Function) -> int:
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno


def _is_disabled(node: ast.ClassDef | Function) -> bool:
    return any(map(_is_disabling, node.decorator_list)) or _skips_all(node.body)


def _is_disabling(mark: ast.expr) -> bool:
    return bool(_DISABLING_MARK.search(called_name(mark)))


def _skips_all(statements: list[ast.stmt]) -> bool:
    """Whether a call of `pytest.skip()` or a `pytestmark` stands directly among these statements."""
    for node in statements:
        if isinstance(node, ast.Expr) and called_name(node.value) in _SKIPPING_CALLS:
            return True
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "pytestmark":
            marks = node.value.elts if isinstance(node.value, ast.List | ast.Tuple) else [node.value]
            if any(map(_is_disabling, marks)):
                return True
    return False


def _shared(module: ast.Module) -> dict[str, ast.AST]:
    """The file's constants and its functions that assert. A test could be weakened by editing one that it uses."""
    found: dict[str, ast.AST] = {}
    for node in module.body:
        if isinstance(node, ast.Assign) and not _contains(node, ast.Call):
            found |= {ast.unparse(target): node.value for target in node.targets}
        elif isinstance(node, ast.FunctionDef) and _contains(node, ast.Assert):
            found[node.name] = node
    return found


def _contains(node: ast.AST, kind: type[ast.AST]) -> bool:
    return any(isinstance(each, kind) for each in ast.walk(node))


def _comments(module: ast.Module, source: str) -> Iterator[Comment]:
    """The module's docstring counts as one."""
    if docstring := ast.get_docstring(module):
        first = module.body[0]
        yield Comment(docstring, first.lineno, first.end_lineno or first.lineno)
    if "#" not in source:
        return
    with suppress(tokenize.TokenError, SyntaxError, UnicodeError):
        for token in tokenize.generate_tokens(io.StringIO(source).readline):
            if token.type == tokenize.COMMENT:
                yield Comment(token.string, token.start[0], token.start[0])
