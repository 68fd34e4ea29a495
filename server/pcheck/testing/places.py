"""Where in the repository a runner's tests and failures are."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from pcheck.formats import patterns
from pcheck.formats.wording import excerpt
from pcheck.host.files import Files
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding
from pcheck.model.testruns import Case, Run, Status
from pcheck.testing.source import Definition, defining, definitions

_CAUSE = re.compile(
    r"^(?:E +)?((?:\w+\.)*\w*(?:Error|Exception)\b.*|assert .*|error(?:\[\w+\])?: .*|Cannot find .*)", re.M
)


def defined_in(path: str, files: Files) -> list[Definition]:
    try:
        return definitions(path, files.read(path).content) or []
    except PcheckError:
        return []


def located(run: Run, files: Files, test_patterns: tuple[str, ...]) -> Run:
    """Runners give absolute paths, module names, bare file names or nothing. Each becomes a path in the root."""

    @cache
    def test_files() -> list[str]:
        return list(dict.fromkeys(path for pattern in test_patterns for path in files.find(pattern)))

    @cache
    def resolved(spelt: str) -> str:
        path = Path(spelt.removeprefix("file://"))
        inside = files.relative(path.resolve()) if path.is_absolute() else path.as_posix()
        if inside and not patterns.fault(inside) and (files.root / inside).is_file():
            return inside
        posix = "/" + spelt.replace("\\", "/")
        fitting = [each for each in test_files() if f"/{each}".endswith(posix) or posix.endswith(f"/{each}")]
        return fitting[0] if len(fitting) == 1 else ""

    def place(case: Case) -> Case:
        path = resolved(case.file) if case.file and "\0" not in case.file else ""
        if not path and case.status is Status.FAILED:
            path = next((p for p in test_files() if defining(defined_in(p, files), case.name, case.leaf)), "")
        return replace(case, file=path)

    return replace(run, cases=tuple(map(place, run.cases)))


def failure_finding(case: Case, files: Files) -> Finding | None:
    """On the line of the test that failed, which is nearer to the author than a helper or the code under test."""
    try:
        text = files.read(case.file)
    except PcheckError:
        return None
    name = re.escape(case.file.rpartition("/")[2])
    lines = [int(n) for n in re.findall(rf"(?<![\w.-]){name}(?::|\", line )(\d{{1,7}})", case.detail)]
    test = next(iter(defining(defined_in(case.file, files), case.name, case.leaf)), None)
    inside = [line for line in lines if test and test.line < line <= test.end_line]
    line = (*inside, *([test.line] if test else lines), 1)[0]
    cause = _CAUSE.search(re.sub(r"(?m)^(?: +|ImportError(?: while|: Failed to) import.*)", "", case.detail))
    said = excerpt(cause[1] if cause else case.detail, 200)
    what = "This file does not load" if case.status is Status.UNLOADED else f"{case.name} fails"
    rule = "test-not-loaded" if case.status is Status.UNLOADED else "test-failed"
    return Finding(rule, text.line_place(line), f"{what}: {said}" if said else what, about=case.name)
