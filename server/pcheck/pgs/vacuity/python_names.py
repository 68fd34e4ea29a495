"""Follows the names in a Python test file, through its helpers and fixtures, to see whether they lead to the code."""

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from pcheck.pgs.vacuity.model import Dependence
from pcheck.pgs.vacuity.sources import Sources
from pcheck.testing.source.python import Function, parse_python

# These only compute with what they are given. Any other library may read a file or run a program.
_SELF_CONTAINED = {"hypothesis", "pytest", "unittest", "__future__", "typing", "typing_extensions", "abc"}
_SELF_CONTAINED |= {"math", "cmath", "decimal", "fractions", "statistics", "random", "operator", "numbers"}
_SELF_CONTAINED |= {"string", "re", "textwrap", "unicodedata", "json", "base64", "hashlib", "uuid", "struct"}
_SELF_CONTAINED |= {"collections", "itertools", "functools", "heapq", "bisect", "copy", "dataclasses", "enum"}
_SELF_CONTAINED |= {"datetime", "time", "calendar", "contextlib", "logging", "warnings"}
_WAYS_OUT = {"open", "eval", "exec", "__import__", "globals", "vars"}
_LOADERS = {"importorskip", "patch", "load_tests", "loadTestsFromName", "__subclasses__", "main"}


class _Import(NamedTuple):
    module: str
    level: int
    name: str | None


class Module:
    def __init__(self, path: str, tree: ast.Module) -> None:
        self.path, self.tree = path, tree
        self.imports: dict[str, list[_Import]] = defaultdict(list)
        self.bindings: dict[str, list[ast.AST]] = defaultdict(list)
        """The statements that give each of the module's names its value."""
        self.fixtures: dict[str, list[Function]] = defaultdict(list)
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    name = alias.asname or alias.name.partition(".")[0]
                    self.imports[name].append(_Import(alias.name, 0, None))
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    imported = _Import(node.module or "", node.level, alias.name)
                    self.imports[alias.asname or alias.name].append(imported)
            elif isinstance(node, Function) and "fixture" in decorators_of(node):
                self.fixtures[node.name].append(node)
        for statement in tree.body:
            for name in set(_names_set_by(statement)) - self.imports.keys():
                self.bindings[name].append(statement)


def decorators_of(node: Function | ast.ClassDef) -> str:
    return " ".join(map(ast.unparse, node.decorator_list))


def _names_set_by(statement: ast.stmt) -> Iterator[str]:
    is_definition = isinstance(statement, Function | ast.ClassDef)
    if isinstance(statement, Function | ast.ClassDef):
        yield statement.name
    for node in ast.walk(statement):
        if isinstance(node, ast.Global):
            yield from node.names
        elif is_definition:
            continue
        elif isinstance(node, Function | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Name):
            # A name that is only read here may be changed too, as in `CASES.append(…)`.
            may_change = not (hasattr(builtins, node.id) or _is_plain_assignment(statement))
            if may_change or isinstance(node.ctx, ast.Store):
                yield node.id


def _is_plain_assignment(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and all(isinstance(each, ast.Name) for each in statement.targets)


class PythonNames:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._modules: dict[str, Module | None] = {}
        self._known: dict[tuple[str, str], Dependence] = {}

    def module(self, path: str) -> Module | None:
        if path not in self._modules:
            source = self._sources.read(path)
            tree = None if source is None else parse_python(source)
            self._modules[path] = Module(path, tree) if tree else None
        return self._modules[path]

    def with_conftests(self, module: Module) -> list[Module]:
        paths = (str(folder / "conftest.py") for folder in PurePosixPath(module.path).parents)
        return [module, *filter(None, map(self.module, paths))]

    def dependence(self, module: Module, nodes: Iterable[ast.AST]) -> Dependence:
        found = Dependence.NONE
        for node in (each for top in nodes for each in ast.walk(top)):
            if isinstance(node, ast.Name):
                if (module.path, node.id) not in self._known:
                    self._known[module.path, node.id] = self._of_name(module, node.id, set())
                found = max(found, self._known[module.path, node.id])
            elif isinstance(node, ast.Attribute) and node.attr in _LOADERS:
                found = max(found, Dependence.POSSIBLE)
        return found

    def of_fixture(self, module: Module, name: str) -> Dependence:
        """One that the tests do not define comes from a plugin, which may do anything."""
        for owner in self.with_conftests(module):
            for fixture in owner.fixtures.get(name, ()):
                takes_others = any(each.arg not in ("self", "monkeypatch") for each in fixture.args.args)
                return max(self.dependence(owner, [fixture]), Dependence(takes_others))
        return Dependence.POSSIBLE

    def _of_name(self, module: Module, name: str, seen: set[tuple[str, str]]) -> Dependence:
        if (module.path, name) in seen:
            return Dependence.NONE
        seen.add((module.path, name))
        found = [Dependence.POSSIBLE if name in _WAYS_OUT else Dependence.NONE]
        found += [self._of_import(module, each, seen) for each in module.imports.get(name, ())]
        if name not in module.imports and name not in module.bindings:
            stars = (
                self._of_import(module, each._replace(name=name), seen)
                for each in module.imports.get("*", ())
            )
            found += [min(each, Dependence.POSSIBLE) for each in stars]
        for node in (each for top in module.bindings.get(name, ()) for each in ast.walk(top)):
            if isinstance(node, ast.Name):
                found.append(self._of_name(module, node.id, seen))
            elif isinstance(node, ast.Attribute) and node.attr in _LOADERS:
                found.append(Dependence.POSSIBLE)
        return max(found)

    def _of_import(self, module: Module, imported: _Import, seen: set[tuple[str, str]]) -> Dependence:
        parts = [part for part in imported.module.split(".") if part]
        if imported.level:
            parts = [*PurePosixPath(module.path).parts[: -imported.level], *parts]
        elif parts[0] in _SELF_CONTAINED and not self._is_shadowed(parts[0]):
            return Dependence.POSSIBLE if imported.name in _LOADERS else Dependence.NONE
        submodules = self._files.get(".".join([*parts, imported.name or ""]))
        paths = submodules or self._files.get(".".join(parts))
        if not paths:
            return Dependence.POSSIBLE
        found = []
        for path in paths:
            if not self._sources.is_helper(path, module.path):
                return Dependence.CERTAIN
            helper = self.module(path)
            if helper is None or (imported.name is None and path.endswith("__init__.py")):
                found.append(Dependence.POSSIBLE)
            elif imported.name and not submodules:
                found.append(self._of_name(helper, imported.name, seen))
            else:
                found += [self._of_name(helper, name, seen) for name in [*helper.imports, *helper.bindings]]
        return max(found, default=Dependence.NONE)

    def _is_shadowed(self, name: str) -> bool:
        """Whether the repository has a top-level module of this name, as it does if it is that library."""
        for path in self._files.get(name, ()):
            folder = PurePosixPath(path.removesuffix("/__init__.py")).parent
            if str(folder / "__init__.py") not in self._sources.paths:
                return True
        return False

    @cached_property
    def _files(self) -> dict[str, list[str]]:
        """By each name under which a file could be imported, since any folder may be on the path."""
        found: dict[str, list[str]] = defaultdict(list)
        for path in self._sources.paths:
            if path.endswith(".py"):
                parts = path.removesuffix(".py").removesuffix("/__init__").split("/")
                for start in range(len(parts)):
                    found[".".join(parts[start:])].append(path)
        return found
