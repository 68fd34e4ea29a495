"""Picks at most one mutant for each line of a file."""

import re
from bisect import bisect_right
from collections.abc import Container

from pcheck.testing.mutants.javascript import script_edits
from pcheck.testing.mutants.model import Edit, Mutant
from pcheck.testing.mutants.python import python_edits
from pcheck.testing.source import JAVASCRIPT
from pcheck.testing.source.javascript import parse_script
from pcheck.testing.source.python import parse_python

_LONGEST_LINE = 500
"""A longer one was not written by a person."""


def can_be_mutated(path: str) -> bool:
    return path.endswith((".py", *JAVASCRIPT)) and not path.endswith((".d.ts", ".min.js"))


def mutants_of(path: str, content: bytes, lines: Container[int] | None = None) -> list[Mutant]:
    """For the given `lines`, or for all. A file that is not UTF-8, or does not parse, has none."""
    starts = [0, *(match.end() for match in re.finditer(b"\n", content)), len(content) + 1]
    chosen: dict[int, Mutant] = {}
    for edit in sorted(_edits(path, content), key=lambda edit: (edit.rank, edit.span)):
        line = bisect_right(starts, edit.span.start)
        start, end = starts[line - 1], starts[line] - 1
        if line in chosen or end - start > _LONGEST_LINE or (lines is not None and line not in lines):
            continue
        mutated = content[start : edit.span.start] + edit.replacement.encode() + content[edit.span.end : end]
        chosen[line] = Mutant(path, line, edit, content[start:end].decode().strip(), mutated.decode().strip())
    return [chosen[line] for line in sorted(chosen)]


def planted(content: bytes, mutant: Mutant) -> bytes:
    start, end = mutant.edit.span
    return content[:start] + mutant.edit.replacement.encode() + content[end:]


def parses(path: str, content: bytes) -> bool:
    if path.endswith(".py"):
        return parse_python(content.decode()) is not None
    return not parse_script(path, content.decode()).has_error


def _edits(path: str, content: bytes) -> list[Edit]:
    try:
        source = content.decode()
    except UnicodeError:
        return []
    if path.endswith(".py"):
        module = parse_python(source)
        return python_edits(content, module) if module else []
    root = parse_script(path, source)
    return [] if root.has_error else script_edits(root)
