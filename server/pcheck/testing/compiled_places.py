"""Finds the files of Go's and Rust's tests. Their runners name only the package or the program that a test is in."""

import re
from functools import cache
from pathlib import PurePosixPath

from pcheck.formats.patterns import literal
from pcheck.host.files import Files
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.testruns import Case, Status
from pcheck.testing.source import definitions

_UNBUILT_PACKAGE = re.compile(r"^FAIL\t(\S+) \[(?:build|setup) failed\]", re.M)
_GO_TEST = re.compile(r"^func\s*(\([^)]*\))?\s*((?:Test|Example|Fuzz)\w*)", re.M)
_RUST_PROGRAM = re.compile(r"(.+\.rs) \((\w+)\)")
_RUST_DOCTEST = re.compile(r"(.+\.rs) - .*\(line \d+\).*")


def _content(files: Files, path: str) -> str:
    try:
        return files.read(path).content
    except PcheckError:
        return ""


class GoPackages:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._tests = cache(self._find_tests)

    def file_of(self, case: Case) -> str:
        """A testify suite runs its methods as subtests: `TestSuite/TestMethod`."""
        if (
            not case.suite
            or case.file.endswith(".py")
            or not case.name.startswith(("Test", "Example", "Fuzz"))
        ):
            return ""
        function, _, subtest = case.name.partition("/")
        tests = self._tests(case.suite)
        return tests.get((True, subtest.partition("/")[0])) or tests.get((False, function), "")

    def unbuilt(self, cases: tuple[Case, ...]) -> list[Case]:
        """go names the files that have errors, but none of the package's tests can run."""
        unloaded = [case for case in cases if case.status is Status.UNLOADED]
        named = {case.file for case in unloaded}
        return [
            Case("", Status.UNLOADED, path, output)
            for output in dict.fromkeys(case.detail for case in unloaded)
            for package in _UNBUILT_PACKAGE.findall(output)
            for path in self._test_files(package)
            if path not in named
        ]

    @cached_property
    def _modules(self) -> dict[str, PurePosixPath]:
        found = {}
        for path in self._files.find("**/go.mod"):
            if name := re.search(r'^module\s+"?([^\s"]+)', _content(self._files, path), re.M):
                found[name[1]] = PurePosixPath(path).parent
        return found

    def _test_files(self, package: str) -> list[str]:
        module = max((each for each in self._modules if f"{package}/".startswith(f"{each}/")), default=None)
        if module is None or ".." in package:
            return []
        folder = self._modules[module] / package.removeprefix(module).lstrip("/")
        return self._files.find(f"{literal(str(folder))}/*_test.go" if folder.name else "*_test.go")

    def _find_tests(self, package: str) -> dict[tuple[bool, str], str]:
        """The file of each test, by whether it is a method and by its name."""
        return {
            (bool(receiver), name): path
            for path in self._test_files(package)
            for receiver, name in _GO_TEST.findall(_content(self._files, path))
        }


class RustCrates:
    def __init__(self, files: Files) -> None:
        self._files = files

    def file_of(self, case: Case) -> str:
        if doctest := _RUST_DOCTEST.fullmatch(case.name):
            return doctest[1] if self._files.find(literal(doctest[1])) else ""
        program = _RUST_PROGRAM.fullmatch(case.suite)
        if not program:
            return ""
        start, crate = PurePosixPath(program[1].replace("\\", "/")), program[2]
        names = case.name.split("::")
        fitting = []
        # A test with cases is reported as a module of its name.
        for length in range(len(names), 0, -1):
            for path, groups in self._tests.get(names[length - 1], []):
                if [*_modules(path, start), *groups] == names[: length - 1]:
                    fitting.append(path)
        # Each crate of a workspace has its own src/lib.rs.
        in_crate = [path for path in fitting if f"/{crate}/" in f"/{path}".replace("-", "_")]
        in_root = [path for path in fitting if path.startswith(f"{start.parent}/")]
        return next(iter(in_crate or in_root or fitting), "")

    @cached_property
    def _tests(self) -> dict[str, list[tuple[str, list[str]]]]:
        """For each name, the files that have such a test, with the modules around it there."""
        found: dict[str, list[tuple[str, list[str]]]] = {}
        for path in self._files.find("**/*.rs"):
            source = _content(self._files, path)
            for test in definitions(path, source) if "test" in source else ():
                found.setdefault(test.name, []).append((path, [group.name for group in test.groups]))
        return found


def _modules(path: str, start: PurePosixPath) -> list[str]:
    """The path of the file's module, in the program whose first file is `start`."""
    if f"/{path}".endswith(f"/{start}"):
        return []
    _, is_inside, rest = f"/{path}".rpartition(f"/{start.parent}/")
    if not is_inside:
        return ["in another program"]
    return rest.removesuffix(".rs").removesuffix("/mod").split("/")
