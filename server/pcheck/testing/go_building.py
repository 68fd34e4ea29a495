"""Spares Go's compiler the work that the tests do not need. Most of a short run of `go test` is compiling."""

import json
import re
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from pcheck.testing.commands import Runner, SuiteCommand

_NO_DEBUG_INFORMATION = "-dwarf=false"
_BYTE_ORDER_MARK = "\ufeff"
_TEST_FUNCTION = re.compile(r"^func (Test\w*)\((?=\w+ \*testing\.T\) \{\r?$)", re.M)
_COUNTS_ALLOCATIONS = re.compile(r"Alloc|testing\.Benchmark\(|\bSetFinalizer\b|\bAddCleanup\b")
"""Inlining decides what is allocated and when it is freed, which is all that a test can see of it."""


def without_debug_information(command: SuiteCommand) -> SuiteCommand:
    """`go test` drops it when it links. Each run of a proof needs the same option, to reuse what others compiled."""
    if command.runner is not Runner.GO or "-gcflags" in command.variable("GOFLAGS"):
        return command
    return command.with_go_options(f"-gcflags=./...={_NO_DEBUG_INFORMATION}")


def without_vet(command: SuiteCommand) -> SuiteCommand:
    """`go test` has a linter of its own."""
    return command.with_go_options("-vet=off") if command.runner is Runner.GO else command


def for_few_tests(
    command: SuiteCommand, packages: Collection[Path], names: Collection[str], folder: Path
) -> list[str]:
    """Options for a run of only the test functions with these `names`. `folder` must last until it has run."""
    if re.search("-gcflags|-overlay", f"{command.line} {command.variable('GOFLAGS')}"):
        return []
    replaced: dict[str, str] = {}
    may_skip_inlining = True
    for package in packages:
        sources = {file: read(file) for file in package.glob("*_test.go")}
        together = "\n".join(sources.values())
        may_skip_inlining = may_skip_inlining and not _COUNTS_ALLOCATIONS.search(together)
        mentions = Counter(re.findall(r"\bTest\w*", re.sub(r"(?m)^\s*//.*", "", together)))
        needless = {name for name, times in mentions.items() if times == 1 and name not in names}
        for file, source in sources.items():
            if (lighter := _without(source, needless)) != source and "\ufffd" not in source:
                copy = folder / f"{len(replaced)}-{file.name}"
                # The first line has the compiler's errors name the real file.
                copy.write_bytes(f"//line {file}:1:1\n{lighter.removeprefix(_BYTE_ORDER_MARK)}".encode())
                replaced[str(file)] = str(copy)
    overlay = folder / "overlay.json"
    overlay.write_text(json.dumps({"Replace": replaced}), encoding="utf-8")
    return [f"-overlay={overlay}", f"-gcflags={_NO_DEBUG_INFORMATION}{' -l' if may_skip_inlining else ''}"]


def _without(source: str, names: Collection[str]) -> str:
    """A function named `_` is checked for errors and keeps its imports in use, but no code is made for it."""

    def renamed(match: re.Match[str]) -> str:
        is_in_string = source.count("`", 0, match.start()) % 2
        return "func _(" if match[1] in names and not is_in_string else match[0]

    return _TEST_FUNCTION.sub(renamed, source)


def read(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
