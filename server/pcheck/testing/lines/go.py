"""Measures Go with its own coverage, which is switched on for the packages of the watched files only."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath

import tree_sitter_go
from tree_sitter import Node

from pcheck.formats.escaping import shell_line
from pcheck.host.files import Files, read_bytes
from pcheck.model.cached import cached_property
from pcheck.model.errors import UnreadableError
from pcheck.testing.code.tree_functions import function_nodes
from pcheck.testing.commands import Runner, SuiteCommand
from pcheck.testing.lines.model import FileLines, without_unrun_functions
from pcheck.testing.logs import MOST_BYTES
from pcheck.testing.source.syntax import descendants, first_line, parse, parts

Position = tuple[int, int]
Blocks = dict[tuple[Position, Position], bool]
"""Whether each block of a file ran, by its start and end."""

_MODULE = re.compile(rb'^module\s+"?([^\s"]+)', re.M)
_BLOCK = re.compile(r"^(.+):(\d+)\.(\d+),(\d+)\.(\d+) \d+ (\d+)\r?$", re.M)
_OWN_OPTION = re.compile(r"""(?<!\S)--?(coverpkg|coverprofile)[= ]["']?([^\s"';&|]+)""")
# A program that a test builds for itself has no counters.
_BUILDS_PROGRAM = re.compile(rb'"go",\s*"(build|run|install)"|\bgexec\.Build|"go (build|run|install)\b')


class GoMeter:
    def __init__(self, root: Path, sources: Mapping[str, bytes], folder: Path) -> None:
        self._root, self._sources, self._folder = root, sources, folder
        self._names = {path: name for path in sources if (name := _import_name(root / path))}
        self._profiles: list[Path] = []

    def adapt(self, command: SuiteCommand) -> SuiteCommand:
        own_options = dict(_OWN_OPTION.findall(command.line))
        packages = ",".join(sorted({name.rpartition("/")[0] for name in self._names.values()}))

        def with_coverage(go_test: re.Match[str]) -> str:
            """An option that the line has itself comes later, and so wins."""
            profile = self._folder / f"profile-{len(self._profiles)}"
            self._profiles.append(profile)
            # -coverpkg may have a package compiled twice. Without it, go measures every other package too.
            watched = [] if self._is_one_package() else [f"-coverpkg={packages}"]
            return f"{go_test[0]} {shell_line([*watched, f'-coverprofile={profile}'])}"

        if command.runner is not Runner.GO or not packages:
            return command
        if "coverprofile" in own_options:
            self._profiles.append(self._root / own_options["coverprofile"])
            with suppress(OSError):  # An earlier run may have left it.
                if self._profiles[-1].resolve().is_relative_to(self._root):
                    self._profiles[-1].unlink()
        return replace(command, line=re.sub(Runner.GO, with_coverage, command.line))

    def results(self) -> dict[str, FileLines]:
        blocks: dict[str, Blocks] = {}
        for profile in self._profiles:
            with suppress(UnreadableError):
                for name, *numbers in _BLOCK.findall(
                    read_bytes(profile, "it", MOST_BYTES).decode(errors="replace")
                ):
                    line, column, end_line, end_column, count = map(int, numbers)
                    of_file, span = blocks.setdefault(name, {}), ((line, column), (end_line, end_column))
                    of_file[span] = of_file.get(span, False) or count > 0
        found = {
            path: _lines(path, self._sources[path].decode(errors="replace"), blocks[name])
            for path, name in self._names.items()
            if name in blocks
        }
        return without_unrun_functions(found) if found and self._tests_build_programs() else found

    @cached_property
    def _files(self) -> Sequence[str]:
        return Files(self._root).find("**/*.go")

    def _is_one_package(self) -> bool:
        return len({PurePosixPath(path).parent for path in self._files}) == 1

    def _tests_build_programs(self) -> bool:
        for path in (each for each in self._files if each.endswith("_test.go")):
            with suppress(UnreadableError):
                if _BUILDS_PROGRAM.search(read_bytes(self._root / path, path)):
                    return True
        return False


def _import_name(file: Path) -> str | None:
    """What a profile calls the file: its package's import path, and then its name."""
    for folder in file.parents:
        with suppress(UnreadableError):
            if module := _MODULE.search(read_bytes(folder / "go.mod", "go.mod")):
                return f"{module[1].decode(errors='replace')}/{file.relative_to(folder).as_posix()}"
    return None


def _lines(path: str, source: str, blocks: Blocks) -> FileLines:
    def ran(statement: Node) -> bool:
        """Go does not count all code, and what it does not count is not held against anyone."""
        position = first_line(statement), statement.start_point[1] + 1
        around = [has_run for (start, end), has_run in blocks.items() if start <= position < end]
        return any(around) or not around

    statements = _statements(parse(tree_sitter_go.language, source))
    missed = set(map(first_line, statements)) - {first_line(each) for each in statements if ran(each)}
    unrun = (
        function
        for function, body in function_nodes(path, source)
        if not all(map(ran, _statements(body)[:1]))
    )
    return FileLines(frozenset(missed), tuple(unrun))


def _statements(root: Node) -> list[Node]:
    lists = (node for node in descendants(root) if node.type in ("block", "statement_list"))
    without_code = ("statement_list", "block", "type_declaration", "const_declaration", "empty_statement")
    return [statement for node in lists for statement in parts(node) if statement.type not in without_code]
