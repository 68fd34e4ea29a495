"""Where in the repository a runner's tests and failures are."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

from pcheck.formats import patterns
from pcheck.formats.text import Text
from pcheck.formats.wording import excerpt
from pcheck.host.files import Files
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, Status
from pcheck.testing.compiled_places import GoPackages, RustCrates
from pcheck.testing.source import read_source
from pcheck.testing.source.matching import defining, definition_of, lines_in_trace
from pcheck.testing.source.model import SourceFile

_CAUSE = re.compile(
    r"^(?:E +)?((?:\w+\.)*\w*(?:Error|Exception)\b.*|assert .*|error(?:\[\w+\])?: .*|Cannot find .*)", re.M
)
_STACK = re.compile(r"^\s+at .*|^(?:FAIL\b|(?:ok  |\?   )\t).*|^# .*|^stack backtrace:[\s\S]*", re.M)
_CLASS_NAME = re.compile(r"\w+(?:(?:[.$+]|::)\w+)*")
_REPORTED_BY_CLASS = (".java", ".cs", ".rb")


def located(run: Run, files: Files, test_patterns: tuple[str, ...]) -> Run:
    """Runners give absolute paths, module names, class names or nothing. Each becomes a path in the root."""
    locator = _Locator(files, test_patterns)
    cases = tuple(replace(case, file=locator.file_of(case)) for case in run.cases)
    return replace(run, cases=(*cases, *locator.go.unbuilt(cases)))


def _source(path: str, files: Files) -> SourceFile:
    try:
        return read_source(path, files.read(path).content)
    except PcheckError:
        return SourceFile()


class _Locator:
    def __init__(self, files: Files, test_patterns: tuple[str, ...]) -> None:
        self._files = files
        self._patterns = test_patterns
        self.go = GoPackages(files)
        self._rust = RustCrates(files)
        self._source = cache(lambda path: _source(path, files))
        self._by_path = cache(self._find_path)
        self._by_class = cache(self._find_class)

    def file_of(self, case: Case) -> str:
        # The file that these runners give is where the test failed, which may be in the code under test.
        if path := self.go.file_of(case) or self._rust.file_of(case):
            return path
        if case.file and "\0" not in case.file and (path := self._by_path(case.file)):
            return path
        if paths := self._by_class(case.suite):
            # A partial class in C# is spread over several files.
            return paths[0] if len(paths) == 1 else self._first_defining(paths, case) or paths[0]
        return self._first_defining(self._test_files, case) if case.status is Status.FAILED else ""

    @cached_property
    def _test_files(self) -> list[str]:
        return list(dict.fromkeys(path for pattern in self._patterns for path in self._files.find(pattern)))

    def _find_path(self, written: str) -> str:
        path = Path(written.removeprefix("file://"))
        inside = self._files.relative(path.resolve()) if path.is_absolute() else path.as_posix()
        if inside and not patterns.fault(inside) and (self._files.root / inside).is_file():
            return inside
        posix = "/" + written.replace("\\", "/")
        fitting = [
            each for each in self._test_files if f"/{each}".endswith(posix) or posix.endswith(f"/{each}")
        ]
        if not fitting and written.endswith(".py"):  # A doctest is in a file of code.
            fitting = [each for each in self._python_files if f"/{each}".endswith(posix)]
        return fitting[0] if len(fitting) == 1 else ""

    @cached_property
    def _python_files(self) -> list[str]:
        return self._files.find("**/*.py")

    @cached_property
    def _classes(self) -> dict[str, list[str]]:
        """The test files that declare each class."""
        found: dict[str, list[str]] = {}
        for path in self._test_files:
            if path.endswith(_REPORTED_BY_CLASS):
                for name in {group.name for group in self._source(path).groups}:
                    found.setdefault(name, []).append(path)
        return found

    @cached_property
    def _sources_by_stem(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._files.find("**/*.{java,cs}"):
            found.setdefault(PurePosixPath(path).stem, []).append(path)
        return found

    def _find_class(self, suite: str) -> list[str]:
        """The files of a class that is written `shop.TillTest$Nested`, `Shop.TillTests+Nested` or the like."""
        if not _CLASS_NAME.fullmatch(suite):
            return []
        qualified = re.split(r"[$+]", suite)[0].replace("::", ".")
        namespace, _, name = qualified.rpartition(".")
        paths = self._classes.get(name) or self._sources_by_stem.get(name, [])
        return [path for path in paths if self._source(path).namespace == namespace] or paths

    def _first_defining(self, paths: list[str], case: Case) -> str:
        """A test whose whole title is computed fits any name, so it shows nothing about the file."""
        for path in paths:
            for test in defining(self._source(path).tests, TestId.of(path, case.name), case.suite):
                if any(word in case.name for word in re.findall(r"\w\w+", f"{test.name} {test.description}")):
                    return path
                if test.name == case.id.leaf:
                    return path
        return ""


def cause_of(case: Case) -> str:
    """The part of a failure that says most, on one line."""
    detail = re.sub(r"(?m)^(?: +|ImportError(?: while|: Failed to) import.*)", "", case.detail)
    cause = _CAUSE.search(detail)
    if cause and cause[1].endswith(":"):  # Node gives the values on the lines that follow.
        return excerpt(re.split(r"\nat ", detail[cause.start(1) :], maxsplit=1)[0], 200)
    return excerpt(cause[1] if cause else _STACK.sub("", case.detail), 200)


def failure_finding(case: Case, files: Files) -> Finding | None:
    try:
        return failure_in(files.read(case.file), case)
    except PcheckError:
        return None


def failure_in(text: Text, case: Case) -> Finding:
    """On the line of the test that failed, which is nearer to the author than a helper or the code under test."""
    lines = lines_in_trace(case)
    if case.name and (test := definition_of(read_source(text.path, text.content).tests, case)):
        lines = [line for line in lines if test.line < line <= test.end_line] or [test.line]
    said = cause_of(case)
    what = "This file does not load" if case.status is Status.UNLOADED else f"{case.name} fails"
    rule = "test-not-loaded" if case.status is Status.UNLOADED else "test-failed"
    place = text.line_place(lines[0] if lines else 1)
    return Finding(rule, place, f"{what}: {said}" if said else what, about=case.name)
