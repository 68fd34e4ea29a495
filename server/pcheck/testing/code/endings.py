"""Statements that were added at the end of a test. If it passes with them, all that it had before has passed too."""

import ast
import re
from itertools import pairwise

from pcheck.testing.code.grammars import syntax_tree
from pcheck.testing.code.tables import Lines
from pcheck.testing.source import definitions
from pcheck.testing.source.javascript import FUNCTIONS
from pcheck.testing.source.model import Definition
from pcheck.testing.source.python import Function, parse_python
from pcheck.testing.source.syntax import descendants, field, first_line, last_line, parts

_ACTS_ON_EARLIER_CODE = re.compile(
    r"\b(?:yield|function|var|assertions)\b|skip|xfail|todo|exit|abort|return", re.I
)
"""These are hoisted, or decide how the whole test ends."""
_CHECKS_LATER = re.compile(
    r"\b(?:defer|go)\s|Parallel|cleanup|finalizer|onTestFinished|\.(?:after|then)\(", re.I
)
"""What these check has not been checked by the end of the test."""


def new_endings(path: str, old: str, new: str) -> list[Lines]:
    """The first and last line of each, in `new`. Python, Go, JavaScript and TypeScript are read."""
    older = {_title(test): test for test in definitions(path, old)}
    old_lines, new_lines = old.split("\n"), new.split("\n")
    closing_lines = 0 if path.endswith(".py") else 1
    found = []
    for test in definitions(path, new):
        if not (before := older.get(_title(test))):
            continue
        kept = old_lines[before.first_line - 1 : before.end_line - closing_lines]
        first, last = test.first_line + len(kept), test.end_line - closing_lines
        if first > last or new_lines[test.first_line - 1 : first - 1] != kept:
            continue
        added = new_lines[first - 1 : last]
        if _may_act_on("\n".join(kept), "\n".join(added)):
            continue
        start = next((first + number for number, line in enumerate(added) if _is_code(line)), None)
        if start in _statement_lines(path, new, test):
            found.append((first, last))
    return found


def _may_act_on(earlier: str, ending: str) -> bool:
    """In JavaScript a name that is declared hides an outer one from the whole block."""
    declared = re.findall(r"\w+", " ".join(re.findall(r"\b(?:const|let|class)\b([^=\n]*)", ending)))
    hides_name = not set(declared).isdisjoint(re.findall(r"\w+", earlier))
    return bool(hides_name or _ACTS_ON_EARLIER_CODE.search(ending) or _CHECKS_LATER.search(earlier))


def _title(test: Definition) -> tuple[str, ...]:
    return *(group.name for group in test.groups), test.name


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "//"))


def _statement_lines(path: str, source: str, test: Definition) -> set[int]:
    """Where the test's own statements start. A line inside an older `with` or call is none of them."""
    if path.endswith(".py"):
        for function in ast.walk(parse_python(source) or ast.Pass()):
            if isinstance(function, Function) and function.lineno == test.line:
                return _on_own_lines([(each.lineno, each.end_lineno or 0) for each in function.body])
    root = syntax_tree(path, source)
    for node in descendants(root) if root else ():
        is_function = node.type in (*FUNCTIONS, "function_declaration", "method_declaration")
        if is_function and first_line(node) >= test.first_line:
            body = field(node, "body")
            if not body or not body.type.endswith("block") or last_line(body) != test.end_line:
                break
            statements = parts(body)
            if statements and statements[0].type == "statement_list":
                statements = parts(statements[0])
            return _on_own_lines([(first_line(each), last_line(each)) for each in statements])
    return set()


def _on_own_lines(statements: list[Lines]) -> set[int]:
    """One may start on the line where an older one now ends, as in `.catch(ignore); check()`."""
    return {first for (_, end), (first, _) in pairwise(statements) if first > end}
