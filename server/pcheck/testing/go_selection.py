"""Narrows `go test` to some packages, and to some tests in them."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pcheck.formats.escaping import shell_line
from pcheck.model.testids import TestId
from pcheck.testing import go_building
from pcheck.testing.commands import SuiteCommand

_EVERY_PACKAGE = re.compile(r"(?<= )\./\.\.\.(?= |$)")
_TEST_FUNCTION = re.compile(r"^func\s+((?:Test|Example|Fuzz)\w*)", re.M)
_TEST_METHOD = re.compile(r"^func\s*\([^)]*\)\s*(Test\w*)", re.M)
_NO_PACKAGE = "./pcheck-selected-no-package..."
_MOST_NAMES = 150


def narrowed_go(command: SuiteCommand, tests: Collection[TestId], folder: Path) -> SuiteCommand:
    """`folder` must last until the command has run."""
    root, line = command.root, command.line
    if root is None or re.search(r"\bcd | -C[ =]", line):
        return command
    tests = [test for test in tests if test.file.endswith(".go") or not test.file]
    folders = {PurePosixPath(test.file).parent for test in tests if test.file}
    if all(test.file for test in tests):
        packages = {_package(root, each) for each in folders} - {""}
        start = line.find("go test")
        chosen = shell_line(sorted(packages) or [_NO_PACKAGE])
        line = line[:start] + _EVERY_PACKAGE.sub(lambda _: chosen, line[start:], count=1)
    names = _names(root, tests)
    options = []
    if names is not None and len(names) < _MOST_NAMES and not re.search(r"-(?:test\.)?run\b", line):
        options.append(f"-run=^({'|'.join(sorted(names))})$")
        options += go_building.for_few_tests(command, [root / each for each in folders], names, folder)
    return replace(command, line=line).with_go_options(*options)


def _package(root: Path, folder: PurePosixPath) -> str:
    """Its pattern, or nothing if `./...` would not find it."""
    for each in (folder, *folder.parents)[:-1]:
        is_hidden = each.name.startswith((".", "_")) or each.name in ("testdata", "vendor")
        if is_hidden or (root / each / "go.mod").exists():
            return ""
    sources = [go_building.read(file) for file in (root / folder).glob("*.go")]
    if not sources:
        return ""
    pattern = f"./{folder}" if folder.name else "."
    # To name a package whose files are all for another build is an error, unless the name is a wildcard.
    is_always_built = not all("go:build" in source for source in sources)
    return pattern if is_always_built else f"{pattern}/..."


def _names(root: Path, tests: Collection[TestId]) -> set[str] | None:
    """The functions to run. None for a method of a testify suite, which any function could be the one to start."""
    names: set[str] = set()
    for file, name in {(test.file, test.name.partition("/")[0]) for test in tests}:
        source = go_building.read(root / file)
        methods = _TEST_METHOD.findall(source)
        if name in methods or (methods and not name):
            return None
        names.update([name] if name else _TEST_FUNCTION.findall(source))
    return {name for name in names if name.isidentifier()}
