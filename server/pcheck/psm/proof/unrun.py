"""The changed lines, and the new functions, that no test ran."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pcheck.formats.text import Text
from pcheck.formats.wording import count
from pcheck.model.report import Finding, Place, Severity
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.model import CHECK, Line
from pcheck.testing.code.functions import Function, functions
from pcheck.testing.lines import FileLines

UNTESTED_FUNCTION = "untested-function"
# Lines this close together are one piece of code, with only comments or a long statement between them.
_MOST_GAP = 3


@dataclass
class Unrun:
    lines: list[Line] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def find_unrun(change: Change, measured: Mapping[str, FileLines]) -> Unrun:
    unrun = Unrun()
    for path, lines in sorted(measured.items()):
        text = Text(path, change.new_text(path))
        missed = sorted(lines.missed & written_lines(change, text)) if lines.missed else []
        untested = _new_functions(change, path, lines.unrun_functions)
        unrun.lines += [Line(path, line) for line in missed]
        unrun.findings += [_untested_function(text, function) for function in untested]
        rest = [
            line for line in missed if not any(each.first_line <= line <= each.end_line for each in untested)
        ]
        unrun.findings += [_unrun_lines(text, block) for block in _blocks(rest)]
    return unrun


def written_lines(change: Change, text: Text) -> set[int]:
    """Those of a file that has only moved were not written by this change."""
    lines = change.trees.written_lines(change.base, change.new, text.path)
    if change.paths[text.path] != "A":
        return lines
    deleted = (change.old_text(path) for path in change.code_paths if change.paths[path] == "D")
    moved = {line.strip() for old in deleted for line in old.split("\n")}
    return {line for line in lines if text.line(line).strip() not in moved}


def _new_functions(change: Change, path: str, unrun: tuple[Function, ...]) -> list[Function]:
    """Not one that was moved or renamed, nor one inside another that did not run either."""
    if not unrun:
        return []
    names = {function.name for function in (*functions(path, change.old_text(path)), *change.functions_gone)}
    bodies = {function.body for function in change.functions_gone}
    return [
        function
        for function in unrun
        if function.name not in names
        and function.body not in bodies
        and not any(outer.line < function.line <= outer.end_line for outer in unrun)
    ]


def _blocks(lines: list[int]) -> Iterator[list[int]]:
    block: list[int] = []
    for line in lines:
        if block and line - block[-1] > _MOST_GAP:
            yield block
            block = []
        block.append(line)
    if block:
        yield block


def _untested_function(text: Text, function: Function) -> Finding:
    comment = "#" if text.path.endswith((".py", ".rb")) else "//"
    fix = f"Add a test that runs it, or write `{comment} pcheck-ignore {CHECK}: the reason` above it."
    message = f"No test runs the new function {function.name}"
    return Finding(UNTESTED_FUNCTION, text.line_place(function.line), message, fix, about=function.name)


def _unrun_lines(text: Text, block: list[int]) -> Finding:
    first, last = text.line_place(block[0]), text.line_place(block[-1])
    place = Place(text.path, first.line, first.column, last.end_line, last.end_column)
    what = "this changed line" if len(block) == 1 else f"these {count(len(block), 'changed line')}"
    return Finding(
        "unrun-line",
        place,
        f"No test runs {what}",
        "Add a test that reaches it.",
        about=text.line(block[0]),
        severity=Severity.WARNING,
    )
