"""Reads what a test runner wrote. Tests print things too, so only a runner's own lines are believed."""

import re
from collections.abc import Callable
from typing import NamedTuple

from pcheck.model.errors import PcheckError
from pcheck.model.testruns import Run, RunOutcome
from pcheck.testing.logs import compiled, javascript, python, reports, tap

MOST_BYTES = 32 * 2**20
_LONGEST_LINE = 1000
_PROGRESS = re.compile(
    r"\A[\s.FEsx]*\Z|^ *[✔✓✖✕] \S|^(?:PASS|FAIL) \S+\.[cm]?[jt]sx?\b|●  process\.exit", re.M
)


class UnknownFormatError(PcheckError):
    pass


class _Format(NamedTuple):
    opening: str
    closing: str
    read: Callable[[str], Run]


_FORMATS = (
    _Format(r"^=+ test session starts =+$|^[.FEsxX]+ +\[ *\d+%\]$", python.PYTEST_SUMMARY, python.pytest),
    _Format(r"^\w+ \([\w.]+\)(?:\n.*)? \.\.\. ", python.UNITTEST_SUMMARY, python.unittest),
    _Format(r"^running \d+ tests?$", r"^error: could not compile ", compiled.cargo),
    _Format(r"^=== RUN   \S", r"^(?:ok  |FAIL|\?   )\t\S+[\t ]|^no packages to test$", compiled.go),
    _Format(r"^TAP version \d+$", r"^1\.\.\d+(?: #.*)?$|^Bail out!", tap.tap),
    _Format(r"^ (?:RUN|DEV)  v\d", r"^ Test Files  \S", javascript.vitest),
    _Format("(?!)", r"^Tests: +.*\d+ total$|^No tests found", javascript.jest),
    _Format("(?!)", r"^ℹ duration_ms \d", tap.node_spec),
    _Format(
        "(?!)", r"^  \d+ passing \(|^ ?Exception during run: |^Error: No test files found", javascript.mocha
    ),
)


def read_log(text: str, name: str) -> Run:
    """The runner is the first to announce itself, else the last to sum up."""
    if structured := reports.read_report(text, name):
        return structured
    text = "\n".join(line[:_LONGEST_LINE].rstrip(" ") for line in text.split("\n"))  # Terminals pad lines.
    opened = [(match.start(), each) for each in _FORMATS if (match := re.search(each.opening, text, re.M))]
    closed = [(match.end(), each) for each in _FORMATS for match in re.finditer(each.closing, text, re.M)]
    if opened or closed:
        _, chosen = (
            min(opened, key=lambda found: found[0]) if opened else max(closed, key=lambda found: found[0])
        )
        return chosen.read(text)
    if _PROGRESS.search(text):
        return Run(RunOutcome.INCOMPLETE)
    raise UnknownFormatError(
        f"{name} is in no format that pcheck knows: JUnit XML, TAP, or the output of pytest, unittest, jest, "
        "vitest, mocha, node:test, cargo or go"
    )
