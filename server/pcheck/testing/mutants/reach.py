"""Finds the tests that reach each mutant, from one run with a probe in the place of every mutant.

A probe appends the mutant's number and the running test to a log. It is written into the scratch checkout's own copy
of the file and needs nothing from the environment, so it works in subprocesses and in built code too.
"""

import ast
import json
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pcheck.model.testids import TestId
from pcheck.testing.mutants.model import Mutant
from pcheck.testing.source.python import parse_python

_PYTHON_PROBE = """\
def _pcheck_reach(number, seen=set(), variables=__import__("os").environ, file=__import__("_io").FileIO):
    test = variables.get("PYTEST_CURRENT_TEST", "")
    if (number, test) not in seen:
        seen.add((number, test))
        path, _, name = test.rpartition(" (")[0].partition("::")
        with file(LOG, "a") as log:
            log.write(__import__("json").dumps([number, path, name]).encode() + b"\\n")
"""
# vitest and jest say which test is running. Under `node --test`, a process runs one file.
_SCRIPT_PROBE = """
;var NAME_seen;
function NAME(number) {
  try {
    const { process, expect, __vitest_worker__: vitest } = globalThis;
    const jest = !vitest && expect && expect.getState ? expect.getState() : {};
    const node = process.env.NODE_TEST_CONTEXT ? process.argv[1] : "";
    const task = vitest && vitest.current;
    const name = task && task.type === "test" ? task.name : jest.currentTestName;
    const path = (vitest && vitest.filepath) || jest.testPath || node;
    NAME_seen = NAME_seen || {};
    if (NAME_seen[number] && NAME_seen[number][0] === path && NAME_seen[number][1] === name) return;
    NAME_seen[number] = [path, name];
    const fs = process.getBuiltinModule ? process.getBuiltinModule("fs") : require("fs");
    fs.appendFileSync(LOG, globalThis.JSON.stringify([number, path, name || ""]) + "\\n");
  } catch {}
}
"""
_SCRIPT_HEADER = b"// @ts-nocheck\n/* eslint-disable */\n"


def with_probes(path: str, content: bytes, mutants: Mapping[int, Mutant], log: Path) -> bytes:
    """`mutants` are those of this file, by the number that the log is to give them."""
    if path.endswith(".py"):
        return _probed_python(content, mutants, log)
    # Scripts that are not modules share their names, so each file's probe has its own.
    name = f"__cov_pcheck_reach{min(mutants)}"
    insertions = [(content.find(b"\n") + 1 if content.startswith(b"#!") else 0, _SCRIPT_HEADER)]
    for number, mutant in mutants.items():
        start, end = mutant.edit.expression
        probe = f'typeof {name}=="function"&&{name}({number}),'.encode()
        if mutant.edit.starts_statement:
            insertions.append((start, probe))
        else:
            insertions += [(start, b"(" + probe), (end, b")")]
    footer = _SCRIPT_PROBE.replace("NAME", name).replace("LOG", json.dumps(str(log)))
    return _inserted(content, insertions) + footer.encode()


def read_reach(log: Path) -> dict[int, set[TestId]]:
    """An id has no name if the mutant ran outside any test, and no file if even that is unknown."""
    reach: dict[int, set[TestId]] = defaultdict(set)
    for line in set(log.read_bytes().splitlines()):
        with suppress(ValueError):  # A process was killed as it wrote.
            number, path, name = json.loads(line)
            reach[number].add(TestId.of(path.replace("\\", "/"), name))
    return reach


def is_same_file(one: str, other: str) -> bool:
    """A runner gives paths from a root of its own, or in full."""
    shorter, longer = sorted((one, other), key=len)
    return bool(shorter) and f"/{longer}".endswith(f"/{shorter}")


def _probed_python(content: bytes, mutants: Mapping[int, Mutant], log: Path) -> bytes:
    module = parse_python(content.decode())
    first = next(each for each in (module.body if module else []) if not _must_come_first(each))
    line = min(each.lineno for each in [first, *getattr(first, "decorator_list", ())])
    offset = sum(map(len, content.splitlines(keepends=True)[: line - 1]))
    insertions = [(offset, _PYTHON_PROBE.replace("LOG", ascii(str(log))).encode())]
    for number, mutant in mutants.items():
        start, end = mutant.edit.expression
        insertions += [(start, f"(_pcheck_reach({number}) or (".encode()), (end, b"))")]
    return _inserted(content, insertions)


def _must_come_first(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.ImportFrom):
        return statement.module == "__future__"
    return isinstance(statement, ast.Expr) and isinstance(getattr(statement.value, "value", None), str)


def _inserted(content: bytes, insertions: list[tuple[int, bytes]]) -> bytes:
    pieces, done = [], 0
    for offset, added in sorted(insertions, key=lambda insertion: insertion[0]):
        pieces += [content[done:offset], added]
        done = offset
    return b"".join([*pieces, content[done:]])
