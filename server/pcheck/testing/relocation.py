"""Moves paths, links and files from the user's checkout to a scratch one."""

import os
import re
import shutil
import sys
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

_ABSOLUTE_PATH = re.compile(rb"""(?<![\w/.])(?:/|[A-Za-z]:\\)[^\0\r\n'"]{1,1000}""")


@dataclass(frozen=True)
class Relocation:
    """From paths under one folder to the same paths under another."""

    old: Path
    new: Path

    def of(self, path: Path) -> Path:
        return self.new / path.relative_to(self.old) if path.is_relative_to(self.old) else path

    def of_any_spelling(self, path: Path) -> Path:
        """The old folder may have been reached through a link, and be written that way."""
        old = self.old.resolve()
        for folder in reversed((path, *path.parents)) if path.is_absolute() else ():
            if real_path(folder) == old:
                return self.new / path.relative_to(folder)
        return path

    def in_text(self, data: bytes) -> bytes:
        def relocated(match: re.Match[bytes]) -> bytes:
            path = Path(os.fsdecode(match[0]))
            moved = self.of_any_spelling(path)
            return match[0] if moved == path else os.fsencode(moved)

        return _ABSOLUTE_PATH.sub(relocated, data)

    def copy(self, original: Path, copy: Path, *, leaving_out: Collection[str] = ()) -> None:
        """A link to something in the old folder, such as a workspace's own package, leads into the new one."""
        if original.is_symlink():
            target = Path(os.path.normpath(original.parent / original.readlink()))
            link_or_copy(copy, self.of(target), original)
        elif original.is_dir():
            copy.mkdir()
            for entry in original.iterdir():
                if entry.name not in leaving_out:
                    self.copy(entry, copy / entry.name, leaving_out=leaving_out)
        elif original.is_file():
            shutil.copy2(original, copy)


@lru_cache(maxsize=1024)
def real_path(path: Path) -> Path:
    return Path(os.path.realpath(path))


def link_or_copy(link: Path, target: Path, original: Path | None = None) -> None:
    original = original or target
    try:
        link.symlink_to(target, original.is_dir())
    except OSError:
        if sys.platform != "win32":  # Windows allows links only in developer mode.
            raise
        (shutil.copytree if original.is_dir() else shutil.copy)(original, link)
