"""The functions of a Python file, and the parts of it that are not meant to run."""

import ast
import pickle
import re
from collections.abc import Iterable, Iterator
from functools import partial

from pcheck.formats.text import digest
from pcheck.testing.code.function import Function
from pcheck.testing.source.python import parse_python

Definition = ast.FunctionDef | ast.AsyncFunctionDef
_ABOUT_THE_SYSTEM = re.compile(
    r"\b(?:version_info|sys\.platform|sys\.implementation|os\.name|platform\.\w+\(\))"
)
_DECLARING_DECORATORS = {
    "overload",
    "abstractmethod",
    "abstractproperty",
    "abstractclassmethod",
    "abstractstaticmethod",
}


def python_functions(source: str) -> tuple[Function, ...]:
    module = parse_python(source)
    if module is None:
        return ()
    declared = set(declarations(module))
    found = []
    waiting: list[tuple[ast.AST, tuple[str, ...]]] = [(module, ())]
    while waiting:
        node, names = waiting.pop()
        if node in declared or isinstance(node, ast.expr):
            continue
        if isinstance(node, Definition | ast.ClassDef):
            names = (*names, node.name)
        if isinstance(node, Definition):
            first_line = min(each.lineno for each in (node, *node.decorator_list))
            end_line = node.end_lineno or node.lineno
            found.append(Function(".".join(names), node.lineno, first_line, end_line, partial(_hash, node)))
        elif named := _named_lambda(node):
            name, code = named
            lines = code.lineno, code.lineno, code.end_lineno or code.lineno
            found.append(Function(".".join((*names, name)), *lines, partial(digest, ast.dump(code))))
        waiting += [(child, names) for child in ast.iter_child_nodes(node)]
    return tuple(sorted(found, key=lambda function: function.line))


def _named_lambda(node: ast.AST) -> tuple[str, ast.Lambda] | None:
    """`half = lambda n: n / 2` is a function like any other. One that only gives a constant has nothing to test."""
    match node:
        case ast.Assign([ast.Name(name)], ast.Lambda() as code) | ast.AnnAssign(
            ast.Name(name), _, ast.Lambda() as code
        ) if not isinstance(code.body, ast.Constant):
            return name, code
    return None


def declarations(module: ast.Module) -> Iterator[ast.stmt]:
    """The statements that are there for a type checker or for a subclass, and that no test could be asked to run."""
    for node in ast.walk(module):
        if isinstance(node, ast.If) and _last_name(node.test) == "TYPE_CHECKING":
            yield from node.body if node.orelse else [node]
        elif isinstance(node, ast.ClassDef) and "Protocol" in map(_last_name, node.bases):
            yield from node.body
        elif isinstance(node, Definition):
            is_declared = not _DECLARING_DECORATORS.isdisjoint(map(_last_name, node.decorator_list))
            if is_declared or all(map(_is_placeholder, node.body)) or _only_refuses(node):
                yield node


def for_some_systems(nodes: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    """The statements that run only on some versions of Python or platforms, or where a package is missing."""
    for node in nodes:
        if isinstance(node, ast.If) and _ABOUT_THE_SYSTEM.search(ast.unparse(node.test)):
            yield from (*node.body, *node.orelse)
        elif isinstance(node, ast.ExceptHandler) and _last_name(node.type) in (
            "ImportError",
            "ModuleNotFoundError",
        ):
            yield from node.body


def _last_name(node: ast.expr | None) -> str:
    """`Protocol`, of `typing.Protocol[T]`."""
    if isinstance(node, ast.Call):
        return _last_name(node.func)
    if isinstance(node, ast.Subscript):
        return _last_name(node.value)
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _is_bare_constant(node: ast.AST) -> bool:
    """A docstring, or `...`."""
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_placeholder(node: ast.stmt) -> bool:
    if isinstance(node, ast.Raise):
        return _last_name(node.exc) == "NotImplementedError"
    return isinstance(node, ast.Pass) or _is_bare_constant(node)


def _only_refuses(node: Definition) -> bool:
    """Some style guides have the message of `raise NotImplementedError(message)` assigned first."""
    match [each for each in node.body if not _is_bare_constant(each)]:
        case [ast.Assign(value=ast.Constant() | ast.JoinedStr()), ast.Raise() as last]:
            return _is_placeholder(last)
    return False


def _hash(node: Definition) -> str:
    try:
        plain = pickle.loads(pickle.dumps(node))  # A copy, made several times faster than by `deepcopy`.
        for each in ast.walk(plain):
            if isinstance(each, Definition | ast.ClassDef):
                each.body = [statement for statement in each.body if not _is_bare_constant(statement)]
            elif isinstance(each, ast.Name) and each.id == node.name:  # It calls itself.
                each.id = ""
            elif isinstance(each, ast.Attribute) and each.attr == node.name and _is_self(each.value):
                each.attr = ""
            elif isinstance(each, ast.Constant):
                each.kind = None
        return digest(*map(ast.dump, (plain.args, *plain.body)))
    except RecursionError:
        return digest(*(type(each).__name__ for each in ast.walk(node)))


def _is_self(node: ast.expr) -> bool:
    return isinstance(node, ast.Name) and node.id in ("self", "cls")
