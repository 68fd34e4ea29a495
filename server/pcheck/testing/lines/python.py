"""Measures Python, through a `sitecustomize` module that every Python process of the run imports."""

import ast
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from importlib.util import decode_source
from pathlib import Path, PurePosixPath

from pcheck.formats.escaping import shell_line
from pcheck.testing.code.functions import functions
from pcheck.testing.code.python_functions import declarations, for_some_systems
from pcheck.testing.commands import SuiteCommand
from pcheck.testing.lines import flags
from pcheck.testing.lines.injected.pcheck_probes import is_executable, outside_expressions
from pcheck.testing.lines.model import INJECTED, FileLines, without_unrun_functions
from pcheck.testing.lines.reaching_tests import tests_by_flag
from pcheck.testing.source.python import Function, parse_python

# These compile a function to something else, so its Python never runs, and some of them would reject a probe.
_COMPILERS = re.compile(
    rb"^\s*(from|import) (numba|triton|taichi|warp)\b|\btorch\.(jit|compile)\b|@(\w+\.)*(njit|tf\.function)\b",
    re.M,
)
_MOST_TESTS = 25
"""For a line that more tests run, only their files are kept."""
_MAIN_TESTS = ("__name__ == '__main__'", "'__main__' == __name__")


class PythonMeter:
    def __init__(self, _root: Path, sources: Mapping[str, bytes], folder: Path) -> None:
        self._folder = folder
        self._sources = {path: content for path, content in sources.items() if not _COMPILERS.search(content)}
        self._flags = flags.Flags(folder)
        self._starts: dict[tuple[str, bytes], int] = {}
        """A file is known by its name and content, so that a copy which tox or pip installed counts too."""
        (folder / "sources").mkdir()
        for path, content in self._sources.items():
            name = PurePosixPath(path).name
            if (name, content) not in self._starts:
                start = self._starts[name, content] = self._flags.reserve(content)
                (folder / "sources" / f"{start}-{name}").write_bytes(content)
        self._flags.create()
        shutil.copy(INJECTED / "pcheck_watch.py", folder / "sitecustomize.py")
        shutil.copy(INJECTED / "pcheck_probes.py", folder)

    def adapt(self, command: SuiteCommand) -> SuiteCommand:
        # The line may set the variable itself, as in `PYTHONPATH=src pytest`.
        prefix = shell_line([f"{self._folder}{os.pathsep}"])
        line = re.sub(r"\bPYTHONPATH=(?=\S)", lambda match: match[0] + prefix, command.line)
        search_path = os.pathsep.join(filter(None, (str(self._folder), command.variable("PYTHONPATH"))))
        return replace(command, line=line).with_variables(PYTHONPATH=search_path)

    def results(self) -> dict[str, FileLines]:
        reached = self._flags.read()
        if not reached[flags.TESTS_STARTED]:
            return {}
        found = {}
        by_flag = None if reached[flags.UNWATCHED_PROCESS] else tests_by_flag(self._folder)
        for path, content in self._sources.items():
            start = self._starts[PurePosixPath(path).name, content]
            source = _decoded(content)
            if (
                not reached[start + flags.RAN_UNWATCHED]
                and source is not None
                and (module := parse_python(source))
            ):
                lines = _lines(path, source, module, start, reached)
                found[path] = replace(lines, tests=_by_line(by_flag, module, start) if by_flag else {})
        return without_unrun_functions(found) if reached[flags.UNWATCHED_PROCESS] else found


def _decoded(content: bytes) -> str | None:
    try:
        return decode_source(content)
    except (SyntaxError, UnicodeError):
        return None


def _by_line(by_flag: Mapping[int, set[str]], module: ast.Module, start: int) -> dict[int, list[str]]:
    """The first statement of a function has no probe of its own, but shares the function's."""
    found: dict[int, set[str]] = defaultdict(set)
    for node in outside_expressions(module):
        if isinstance(node, ast.stmt):
            for line in _own_lines(node):
                found[line] |= by_flag.get(flags.statement_flag(start, node.lineno), set())
        if isinstance(node, Function) and (first := next(filter(is_executable, node.body), None)):
            flag = flags.function_flag(start, min(each.lineno for each in (node, *node.decorator_list)))
            for line in _own_lines(first):
                found[line] |= by_flag.get(flag, set())
    # These may be run later, by another test than the one that made them.
    deferred = (node for node in ast.walk(module) if isinstance(node, ast.Lambda | ast.GeneratorExp))
    unknown = {line for node in deferred for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return {
        line: sorted(tests if len(tests) <= _MOST_TESTS else {test.partition("::")[0] for test in tests})
        for line, tests in found.items()
        if line not in unknown and "" not in tests
    }


def _own_lines(statement: ast.stmt) -> range:
    """Without those of the statements in it."""
    inner = getattr(statement, "body", None) or [case.pattern for case in getattr(statement, "cases", ())]
    last = inner[0].lineno - 1 if inner else statement.end_lineno or 0
    return range(statement.lineno, max(last, statement.lineno) + 1)


def _lines(path: str, source: str, module: ast.Module, start: int, reached: bytes) -> FileLines:
    statements = {
        node.lineno
        for node in outside_expressions(module)
        if isinstance(node, ast.stmt) and is_executable(node)
    }
    exempt = _exempt_lines(module)
    missed = frozenset(line for line in statements - exempt if not reached[flags.statement_flag(start, line)])
    # No test on this machine could run a function that is not even defined here.
    exempt |= missed & _lines_of(for_some_systems(outside_expressions(module)))
    return FileLines(
        missed,
        tuple(
            function
            for function in functions(path, source)
            if function.line not in exempt and not reached[flags.function_flag(start, function.first_line)]
        ),
    )


def _exempt_lines(module: ast.Module) -> set[int]:
    exempt = list(declarations(module))
    for node in module.body:
        if isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN_TESTS:
            exempt += node.body if node.orelse else [node]
    return _lines_of(exempt)


def _lines_of(statements: Iterable[ast.stmt]) -> set[int]:
    return {line for node in statements for line in range(node.lineno, (node.end_lineno or node.lineno) + 1)}
