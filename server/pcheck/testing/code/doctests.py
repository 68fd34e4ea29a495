"""The tests in Python's docstrings."""

import ast
from collections import Counter
from collections.abc import Iterator

from pcheck.testing.source.python import parse_python
from pcheck.testing.source.syntax import encoded

Documented = ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
_Name = tuple[str, int]
"""A qualified name, and how many definitions of that name come before this one."""


def examples_in(docstring: str) -> list[tuple[str, str]]:
    """Each example's code and expected output, without the prose around it."""
    if ">>>" not in docstring:
        return []
    import doctest  # Slow to load.

    try:
        return [(each.source, each.want) for each in doctest.DocTestParser().get_examples(docstring)]
    except ValueError:
        return [(docstring, "")]


def doctests(source: str) -> dict[_Name, list[tuple[str, str]]]:
    if ">>>" not in source:
        return {}
    return {name: found for name, node in _definitions(source).items() if (found := _examples(node))}


def with_doctests_of(code: str, tests: str) -> str:
    theirs = _definitions(tests)
    result, other = _Source(code), _Source(tests)
    if not theirs:
        return code
    edits = []
    for name, node in _definitions(code).items():
        wanted = _examples(theirs[name]) if name in theirs else []
        if _examples(node) != wanted:
            docstring = other.data[slice(*other.span(theirs[name].body[0]))] if wanted else b'""'
            edits.append(result.docstring_edit(node, docstring))
    if not edits:
        return code
    data = result.data
    for start, end, written in sorted(edits, reverse=True):
        data = data[:start] + written + data[end:]
    return data.decode()


class _Source:
    """Python counts columns in bytes."""

    def __init__(self, source: str) -> None:
        self.data = encoded(source.removeprefix("\ufeff"))
        self._line_starts = [0]
        for line in self.data.splitlines(keepends=True):
            self._line_starts.append(self._line_starts[-1] + len(line))

    def span(self, node: ast.stmt) -> tuple[int, int]:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        return start, self._line_starts[(node.end_lineno or node.lineno) - 1] + (node.end_col_offset or 0)

    def docstring_edit(self, node: Documented, docstring: bytes) -> tuple[int, int, bytes]:
        """Where to write what, so that the node has this docstring."""
        if not node.body:
            return len(self.data), len(self.data), b"\n" + docstring + b"\n"
        first = node.body[0]
        start, end = self.span(first)
        if ast.get_docstring(node) is not None:
            return start, end, docstring
        indent = self.data[start - first.col_offset : start]
        if indent.strip():  # The body is on the line of the `def`.
            return start, start, docstring + b"; "
        if decorators := getattr(first, "decorator_list", None):
            start = self.data.rindex(b"@", 0, self.span(decorators[0])[0])
        return start, start, docstring + b"\n" + indent


def _examples(node: Documented) -> list[tuple[str, str]]:
    return examples_in(ast.get_docstring(node, clean=False) or "")


def _definitions(source: str) -> dict[_Name, Documented]:
    """Empty if the source does not parse."""
    module = parse_python(source.removeprefix("\ufeff"))
    if module is None:
        return {}
    found: dict[_Name, Documented] = {("", 0): module}
    seen: Counter[str] = Counter()
    for name, node in _members(module, ""):
        found[name, seen[name]] = node
        seen[name] += 1
    return found


def _members(parent: ast.AST, prefix: str) -> Iterator[tuple[str, Documented]]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            if not any(ast.unparse(each).endswith("overload") for each in node.decorator_list):
                yield prefix + node.name, node
                yield from _members(node, f"{prefix}{node.name}.")
        elif not isinstance(node, ast.expr):
            yield from _members(node, prefix)
