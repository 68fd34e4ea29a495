"""The paths and the names in the working tree. Each is read when it is first asked for, and once for all projects."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from pcheck.formats.names import Names, names_in
from pcheck.formats.text import is_markdown
from pcheck.host.files import Stamp, read_bytes, stamp
from pcheck.host.git import Git
from pcheck.host.ignores import Ignores
from pcheck.model.cached import cached_property
from pcheck.model.errors import UnreadableError

MOST_BYTES = 2**20
"""A larger file is data or a bundle, and not something that a task had someone write."""

_INSTALLED = frozenset({".git", ".hg", "node_modules", ".venv", "venv", "__pycache__", ".tox"})
_NOT_TEXT = re.compile(r"\.(?:png|jpe?g|gif|webp|ico|pdf|zip|gz|jar|woff2?|[ot]tf|mp[34]|wav|pyc|map)$", re.I)


def may_hold_code(path: str) -> bool:
    """Markdown is left out, since it is where work is described, whether or not it was done."""
    return not is_markdown(path) and not _NOT_TEXT.search(path) and _INSTALLED.isdisjoint(path.split("/"))


def is_binary(content: bytes) -> bool:
    return b"\0" in content[:8000]


class Present:
    """Paths are relative to `top`: the top of the repository, since a root's tasks may build something beside it."""

    def __init__(self, root: Path, git: Git | None) -> None:
        self.top = git.top if git else root
        self._root = root
        self._git = git

    @cached_property
    def paths(self) -> list[str]:
        """The files that git tracks or would track."""
        listing = None
        if self._git and self._git.trusted:
            listing = self._git.ask("ls-files", "-z", "--cached", "--others", "--exclude-standard")
        if listing is None:
            return self._walk("", Ignores())
        paths = [path.removesuffix("/") for path in listing.split("\0") if path]
        # git lists a repository inside this one as a single entry.
        inner = [path for path in paths if "." not in path[-5:] and self._is_folder(path)]
        return paths + [path for folder in inner for path in self._walk(folder, Ignores())]

    @cached_property
    def names(self) -> Names:
        """Those in every file that may hold code."""
        names: set[bytes] = set()
        for in_file in self._names_by_path.values():
            names.update(in_file.split())
        return Names(names)

    def files_with(self, parts: list[str]) -> Iterator[tuple[str, Names]]:
        """The path and the names of each file that has all the parts, though perhaps in different names."""
        wanted = [part.encode() for part in parts]
        for path, in_file in self._names_by_path.items():
            if all(part in in_file for part in wanted):
                yield path, Names(set(in_file.split()))

    @cached_property
    def _names_by_path(self) -> dict[str, bytes]:
        files = {path: f"{self.top}/{path}" for path in self.paths if may_hold_code(path)}
        return {path: _names_in_file(file, stamp(file)) for path, file in files.items()}

    def is_out_of_sight(self, path: str) -> bool:
        """Whether a path from the root is one that git would not list: ignored, or inside a submodule."""
        ignores, folder = Ignores(), ""
        for name in (self._root.relative_to(self.top) / path).parts:
            ignores = ignores.entering(self.top, folder)
            folder = f"{folder}/{name}" if folder else name
            if ignores.exclude(folder) or folder in self._submodules:
                return True
        return False

    @cached_property
    def absent_submodules(self) -> list[str]:
        """Those that are not checked out, and so may hold anything."""
        return sorted(path for path in self._submodules if not any((self.top / path).glob("*")))

    @cached_property
    def _submodules(self) -> set[str]:
        try:
            settings = os.fsdecode(read_bytes(self.top / ".gitmodules", ".gitmodules"))
        except UnreadableError:
            return set()
        return {path.strip() for path in re.findall(r"(?m)^\s*path\s*=(.+)", settings)}

    def _is_folder(self, path: str) -> bool:
        return (self.top / path).is_dir() and not (self.top / path).is_symlink()

    def _walk(self, start: str, ignores: Ignores) -> list[str]:
        paths = []
        pending = [(start, ignores)]
        while pending:
            folder, ignores = pending.pop()
            ignores = ignores.entering(self.top, folder)
            try:
                entries = list(os.scandir(self.top / folder))
            except OSError:
                continue
            for entry in entries:
                path = f"{folder}/{entry.name}" if folder else entry.name
                if not entry.is_dir(follow_symlinks=False):
                    paths.append(path)
                elif entry.name not in _INSTALLED and not ignores.exclude(path):
                    pending.append((path, ignores))
        return paths


@lru_cache(maxsize=50_000)
def _names_in_file(file: str, version: Stamp) -> bytes:
    """They are kept for each `version`, so that a save in the editor reads only the files that changed."""
    if Path(file).is_symlink():
        return b""
    try:
        content = read_bytes(file, file, MOST_BYTES)
    except UnreadableError:
        return b""
    return b"" if is_binary(content) else b" ".join(names_in(content))
