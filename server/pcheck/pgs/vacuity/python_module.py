"""The names that a Python file defines, and those that a piece of it uses."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pcheck.testing.source.python import Function

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_FILLING_METHODS = {"append", "appendleft", "add", "extend", "insert", "update", "setdefault"}
_EMPTY_CONTAINERS = {"[]", "{}", "set()", "list()", "dict()"}


class Import(NamedTuple):
    module: str
    level: int
    name: str | None


class Use(NamedTuple):
    """A name, with the attribute that is taken of it if there is one."""

    name: str
    attribute: str | None = None


class Module:
    def __init__(self, path: str, tree: ast.Module) -> None:
        self.path, self.tree = path, tree
        self.imports: dict[str, list[Import]] = defaultdict(list)
        self.bindings: dict[str, list[ast.stmt]] = defaultdict(list)
        """The statements that give each of the module's names its value, or add to it."""
        self.fixtures: dict[str, list[Function]] = defaultdict(list)
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    name = alias.asname or alias.name.partition(".")[0]
                    self.imports[name].append(Import(alias.name, 0, None))
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    imported = Import(node.module or "", node.level, alias.name)
                    self.imports[alias.asname or alias.name].append(imported)
            elif isinstance(node, Function) and "fixture" in " ".join(map(ast.unparse, node.decorator_list)):
                self.fixtures[node.name].append(node)
        empty = {name for each in tree.body if _makes_empty_container(each) for name in _names_set_by(each)}
        for statement in tree.body:
            used = {use.name for use in uses_in([statement])}
            changed = used & {*empty, *_names_filled_by(statement)}
            if not isinstance(statement, Function | ast.ClassDef | ast.Assign | ast.AnnAssign):
                # What is only read here may be changed too, as in `register(CASES)`.
                changed |= used - self.imports.keys() - vars(builtins).keys()
            for name in {*_names_set_by(statement), *changed}:
                self.bindings[name].append(statement)

    def plain_function(self, name: str) -> Function | None:
        """The function that a name means, if nothing wraps or replaces it and defining it runs nothing."""
        statements = self.bindings.get(name, [])
        if len(statements) != 1 or name in self.imports:
            return None
        function = statements[0]
        if not isinstance(function, Function) or function.name != name or function.decorator_list:
            return None
        return None if any(isinstance(each, ast.Call) for each in ast.walk(function.args)) else function


def uses_in(nodes: Iterable[ast.AST]) -> Iterator[Use]:
    """Without the names that belong to a function or comprehension among the nodes."""
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            yield Use(node.value.id, node.attr)
        elif isinstance(node, ast.Name):
            yield Use(node.id)
        elif isinstance(node, _SCOPES):
            body = node.body if isinstance(node.body, list) else [node.body]
            own = local_names(node)
            yield from uses_in([node.args, *getattr(node, "decorator_list", ())])
            yield from (use for use in uses_in(body) if use.name not in own)
        elif isinstance(node, _COMPREHENSIONS):
            own = {use.name for use in uses_in(each.target for each in node.generators)}
            yield from uses_in([node.generators[0].iter])
            yield from (use for use in uses_in(ast.iter_child_nodes(node)) if use.name not in own)
        else:
            yield from uses_in(ast.iter_child_nodes(node))


def local_names(function: Function | ast.Lambda) -> set[str]:
    """Its arguments and variables. What it imports is left out, and is looked up with the module's imports."""
    names = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    if isinstance(function, ast.Lambda):
        return names
    for node in _in_same_scope(function.body):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, Function | ast.ClassDef):
            names.add(node.name)
    return names - set(_declared_global(function))


def _in_same_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        if not isinstance(node, (*_SCOPES, *_COMPREHENSIONS, ast.ClassDef)):
            yield from _in_same_scope(ast.iter_child_nodes(node))


def _declared_global(top: ast.AST) -> Iterator[str]:
    return (name for node in ast.walk(top) if isinstance(node, ast.Global) for name in node.names)


def _names_set_by(statement: ast.stmt) -> Iterator[str]:
    yield from _declared_global(statement)
    for node in _in_same_scope([statement]):
        if isinstance(node, Function | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _names_filled_by(statement: ast.stmt) -> Iterator[str]:
    """Those whose value it changes, as `SEEN.append(x)` or `CACHE[x] = y` does."""
    for node in ast.walk(statement):
        if not isinstance(node, ast.Attribute | ast.Subscript):
            continue
        if isinstance(node.ctx, ast.Store) or getattr(node, "attr", "") in _FILLING_METHODS:
            owner = node.value
            while isinstance(owner, ast.Attribute | ast.Subscript):
                owner = owner.value
            if isinstance(owner, ast.Name):
                yield owner.id


def _makes_empty_container(statement: ast.stmt) -> bool:
    if not isinstance(statement, ast.Assign | ast.AnnAssign) or statement.value is None:
        return False
    return ast.unparse(statement.value) in _EMPTY_CONTAINERS
