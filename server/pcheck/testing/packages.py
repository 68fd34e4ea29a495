"""The test suites of a root whose packages each have their own."""

from collections.abc import Iterable
from dataclasses import dataclass

from pcheck.host.files import Files
from pcheck.testing.runners import PACKAGE_MANIFESTS, test_commands

_NOT_PACKAGES = {
    "node_modules",
    "vendor",
    "examples",
    "example",
    "fixtures",
    "testdata",
    "templates",
    "tests",
    "test",
}
# A command at the root runs the tests of the packages below it too. Go alone stops at another module.
_FAMILIES = (("pytest", "tox"), ("npm", "pnpm", "yarn", "node"), ("cargo",), ("mvn", "gradle"))


@dataclass(frozen=True)
class Suite:
    folder: str
    """Empty for the root, else its path with a slash at the end."""
    lines: tuple[str, ...]


def suites(files: Files, changed: Iterable[str]) -> list[Suite]:
    """The root's suite, and that of each changed package that it leaves out. If it has none, every package's."""
    own, paths = test_commands(files), list(changed)
    found = [Suite("", tuple(own))] if own else []
    for folder in _packages(files):
        if own and not any(path.startswith(folder) for path in paths):
            continue
        above = [line for suite in found if folder.startswith(suite.folder) for line in suite.lines]
        lines = [line for line in test_commands(Files(files.root / folder)) if not _is_run_by(line, above)]
        if lines:
            found.append(Suite(folder, tuple(lines)))
    return found


def _packages(files: Files) -> list[str]:
    folders = {path.rpartition("/")[0] for path in files.find(PACKAGE_MANIFESTS)}
    return sorted(f"{folder}/" for folder in folders if _NOT_PACKAGES.isdisjoint(folder.split("/")))


def _is_run_by(line: str, others: list[str]) -> bool:
    family = next((words for words in _FAMILIES if any(word in line for word in words)), ())
    return any(word in other for word in family for other in others)
