"""Measures any language, from a coverage report that the test command itself wrote during the run."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path

from pcheck.host.files import Files, Stamp, read_bytes, stamp
from pcheck.model.errors import UnreadableError
from pcheck.testing.code.functions import Function, functions
from pcheck.testing.commands import SuiteCommand
from pcheck.testing.environments import INSTALLED
from pcheck.testing.lines.model import FileLines
from pcheck.testing.lines.report_formats import FileCounts, read_report
from pcheck.testing.logs import MOST_BYTES

_USUAL_NAMES = ("lcov.info", "*.lcov", "coverage.info", "coverage.xml", "*cobertura*.xml")
_USUAL_FOLDER = "coverage"
_NOT_SEARCHED = {".git", ".tox", ".nox", *INSTALLED}
# Some tools count every line of a block, even a comment or a closing brace.
_NO_CODE = re.compile(rb"\s*([\s{}()\[\];,]*|end|\}?\s*else\s*\{?|(//|#|/\*|\*[ /]).*|\*)\s*")


class ReportMeter:
    def __init__(self, root: Path, sources: Mapping[str, bytes], pattern: str | None) -> None:
        self._root, self._sources, self._pattern = root, sources, pattern
        self._before = self._stamps()

    def adapt(self, command: SuiteCommand) -> SuiteCommand:
        return command

    def results(self) -> dict[str, FileLines]:
        """A file that no report lists was not measured, since the tool may have been told to leave it out."""
        totals: dict[str, FileCounts] = {}
        for report, now in self._stamps().items():
            if now == self._before.get(report):
                continue
            with suppress(UnreadableError):
                for names, counts in read_report(read_bytes(report, report.name, MOST_BYTES), report.name):
                    if counts.lines and (path := self._source_named(names, report)):
                        total = totals.setdefault(path, FileCounts())
                        total.lines.update(counts.lines)
                        total.functions.update(counts.functions)
        return {path: _lines(path, self._sources[path], counts) for path, counts in totals.items()}

    def _stamps(self) -> dict[Path, Stamp]:
        if self._pattern:
            reports = [self._root / path for path in Files(self._root).find(self._pattern)]
        else:
            reports = _usual_reports(self._root)
        return {report: stamp(report) for report in reports if report.resolve().is_relative_to(self._root)}

    def _source_named(self, names: list[str], report: Path) -> str | None:
        """A relative path starts at the root of some package, which is one of the folders that hold the report."""
        names = [name.replace("\\", "/") for name in names]
        folders = [folder for folder in report.parents if folder.is_relative_to(self._root)]
        for file in (folder / name for name in names for folder in folders):
            if os.path.isfile(file) and file.resolve().is_relative_to(self._root):  # noqa: PTH113
                path = file.resolve().relative_to(self._root).as_posix()
                return path if path in self._sources else None
        # The tests ran in a container, or the report names a Java file by its package.
        name = names[-1]
        alike = [path for path in self._sources if name.endswith(f"/{path}") or path.endswith(f"/{name}")]
        return alike[0] if len(alike) == 1 else None


def _usual_reports(root: Path) -> list[Path]:
    reports = []
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if name not in _NOT_SEARCHED]
        is_usual_folder = _USUAL_FOLDER in Path(folder).relative_to(root).parts
        for name in filter(lambda name: name.endswith((".info", ".lcov", ".xml")), names):
            if is_usual_folder or any(fnmatch(name.lower(), usual) for usual in _USUAL_NAMES):
                reports.append(Path(folder, name))
    return reports


def _lines(path: str, content: bytes, counts: FileCounts) -> FileLines:
    code = {number for number, line in enumerate(content.splitlines(), 1) if not _NO_CODE.fullmatch(line)}
    defined = functions(path, content.decode(errors="replace"))
    return FileLines(
        frozenset(line for line, count in counts.lines.items() if not count and line in code),
        tuple(function for function in defined if _never_ran(function, counts)),
    )


def _never_ran(function: Function, counts: FileCounts) -> bool:
    head = range(function.first_line, function.line + 1)
    # In a language that runs its definitions, the head counts as run when the file is loaded. So it is asked last.
    for counter, lines in (
        (counts.functions, head),
        (counts.lines, range(function.line + 1, function.end_line + 1)),
        (counts.lines, head),
    ):
        if known := [counter[line] for line in lines if line in counter]:
            return not any(known)
    return False
