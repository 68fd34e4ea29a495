"""Follows the names in a Python test file, through its helpers and fixtures, to see whether they lead to the code."""

import ast
from collections.abc import Iterable
from pathlib import PurePosixPath

from pcheck.pgs.vacuity.model import Dependence
from pcheck.pgs.vacuity.python_module import Import, Module, Use, uses_in
from pcheck.pgs.vacuity.sources import Sources
from pcheck.testing.source.python import parse_python

# These only compute with what they are given. Any other library may read a file or run a program.
_SELF_CONTAINED = {
    *("hypothesis", "pytest", "unittest", "__future__", "typing", "typing_extensions", "abc", "types"),
    *("math", "cmath", "decimal", "fractions", "statistics", "random", "secrets", "operator", "numbers"),
    *("string", "re", "textwrap", "unicodedata", "html", "difflib", "keyword", "pprint", "ipaddress"),
    *("json", "base64", "binascii", "hashlib", "hmac", "zlib", "uuid", "struct", "array"),
    *("collections", "itertools", "functools", "heapq", "bisect", "copy", "dataclasses", "enum"),
    *("datetime", "time", "calendar", "zoneinfo", "contextlib", "logging", "warnings", "traceback"),
}
_WAYS_OUT = {"open", "eval", "exec", "__import__", "globals", "vars"}
_LOADERS = {"importorskip", "load_tests", "loadTestsFromName", "__subclasses__", "main"}
_Seen = set[tuple[str, Use, bool]]


class PythonNames:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._modules: dict[str, Module | None] = {}
        self._known: dict[tuple[str, Use], Dependence] = {}

    def module(self, path: str) -> Module | None:
        if path not in self._modules:
            source = self._sources.read(path)
            tree = None if source is None else parse_python(source)
            self._modules[path] = Module(path, tree) if tree else None
        return self._modules[path]

    def of_nodes(self, module: Module, nodes: Iterable[ast.AST]) -> Dependence:
        return max((self.of_use(module, use) for use in uses_in(nodes)), default=Dependence.NONE)

    def of_use(self, module: Module, use: Use) -> Dependence:
        if (module.path, use) not in self._known:
            self._known[module.path, use] = self._of_use(module, use, True, set())
        return self._known[module.path, use]

    def of_fixture(self, module: Module, name: str) -> Dependence:
        """One that the tests do not define comes from a plugin, which may do anything."""
        conftests = (
            self.module(str(folder / "conftest.py")) for folder in PurePosixPath(module.path).parents
        )
        for owner in filter(None, (module, *conftests)):
            if fixtures := owner.fixtures.get(name):
                arguments = {each.arg for fixture in fixtures for each in fixture.args.args}
                of_others = Dependence.POSSIBLE if arguments - {"monkeypatch"} else Dependence.NONE
                return max(self.of_nodes(owner, fixtures).unwatched, of_others)
        return Dependence.POSSIBLE

    def _of_use(self, module: Module, use: Use, is_watched: bool, seen: _Seen) -> Dependence:
        """It `is_watched` while only plain functions lead here, so that whatever it calls is called in the run."""
        if (module.path, use, is_watched) in seen:
            return Dependence.NONE
        seen.add((module.path, use, is_watched))
        found = [
            Dependence.POSSIBLE if use.name in _WAYS_OUT or use.attribute in _LOADERS else Dependence.NONE
        ]
        if imports := module.imports.get(use.name):
            found += [self._of_import(module, each, use.attribute, is_watched, seen) for each in imports]
        elif module.plain_function(use.name) is None:
            for star in module.imports.get("*", ()):
                found.append(self._of_star(module, star._replace(name=use.name), is_watched, seen))
        is_watched = is_watched and module.plain_function(use.name) is not None
        for inner in uses_in(module.bindings.get(use.name, ())):
            found.append(self._of_use(module, inner, is_watched, seen))
        return max(found)

    def _of_star(self, module: Module, imported: Import, is_watched: bool, seen: _Seen) -> Dependence:
        """A name that the module is known not to have is a builtin, or comes from another."""
        for path in self._files_of(module, imported._replace(name=None)):
            other = self.module(path)
            if (
                other is None
                or imported.name in other.bindings
                or {imported.name, "*"} & other.imports.keys()
            ):
                return self._of_import(module, imported, None, is_watched, seen)
            if not path.endswith("__init__.py"):
                return Dependence.NONE
        return min(self._of_import(module, imported, None, is_watched, seen), Dependence.POSSIBLE)

    def _of_import(
        self, module: Module, imported: Import, attribute: str | None, is_watched: bool, seen: _Seen
    ) -> Dependence:
        library = "" if imported.level else imported.module.partition(".")[0]
        if library in _SELF_CONTAINED and not self._is_shadowed(library):
            return Dependence.POSSIBLE if imported.name in _LOADERS else Dependence.NONE
        if paths := self._files_of(module, imported):  # The import is of a whole module.
            use = Use(attribute) if attribute else None
        else:
            paths = self._files_of(module, imported._replace(name=None))
            use = Use(imported.name or "", attribute)
        found = []
        for path in paths:
            if self._sources.is_helper(path, module.path):
                found.append(self._of_helper(path, use, is_watched, seen))
            elif is_watched and use and not use.attribute and self._is_plain_function(path, use.name):
                found.append(Dependence.IF_CALLED)
            else:
                found.append(Dependence.CERTAIN)
        return max(found, default=Dependence.POSSIBLE)

    def _of_helper(self, path: str, use: Use | None, is_watched: bool, seen: _Seen) -> Dependence:
        """Without a `use`, that of everything in the file."""
        helper = self.module(path)
        if helper is None:
            return Dependence.POSSIBLE
        names = [*helper.imports, *helper.bindings]
        if use and (use.name in names or "*" in names):
            return self._of_use(helper, use, is_watched, seen)
        found = [self._of_use(helper, Use(name), False, seen) for name in names]
        # A package's own file does not show what its modules use.
        return max([*found, Dependence.POSSIBLE if path.endswith("__init__.py") else Dependence.NONE])

    def _is_plain_function(self, path: str, name: str) -> bool:
        """Follows a package's imports. A function that has a cache around it may give a result with no call."""
        module = self.module(path)
        if module is None or path in self._sources.test_files:  # Calls of test files are not watched.
            return False
        imports = module.imports.get(name, [])
        if len(imports) != 1 or name in module.bindings:
            return module.plain_function(name) is not None
        paths = self._files_of(module, imports[0]._replace(name=None))
        return (
            len(paths) == 1 and paths != [path] and self._is_plain_function(paths[0], imports[0].name or "")
        )

    def _files_of(self, module: Module, imported: Import) -> list[str]:
        """Those that the import names, if its name too is that of a module."""
        package = PurePosixPath(module.path).parts[: -imported.level] if imported.level else ()
        name = ".".join(filter(None, (*package, imported.module, imported.name)))
        return self._sources.python_modules.get(name, [])

    def _is_shadowed(self, name: str) -> bool:
        """Whether the repository has a top-level module of this name, as it does if it is that library."""
        for path in self._sources.python_modules.get(name, ()):
            folder = PurePosixPath(path.removesuffix("/__init__.py")).parent
            if str(folder / "__init__.py") not in self._sources.paths:
                return True
        return False
