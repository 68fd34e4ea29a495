"""Changes to hook files, which are all undone if a later one fails."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import TracebackType

from pcheck.host.files import read_bytes
from pcheck.host.writing import write_atomically
from pcheck.model.errors import PcheckError, UnreadableError
from pcheck.psm.hooks import script


class CannotInstallError(PcheckError):
    """pcheck cannot be added without a risk to what is there."""


def text_of(path: Path) -> str:
    """Empty for a file that is missing, unreadable or too large to be a script."""
    try:
        return read_bytes(path, str(path)).decode("utf-8", "surrogateescape")
    except UnreadableError:
        return ""


def is_executable(path: Path) -> bool:
    return os.access(path, os.X_OK) and path.is_file()


class Edits:
    def __init__(self) -> None:
        self._undo: list[Callable[[], object]] = []

    def __enter__(self) -> "Edits":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if error is None:
            return
        for step in reversed(self._undo):
            with suppress(OSError, PcheckError):
                step()

    def write(self, path: Path, text: str, mode: int = 0o755) -> None:
        """The mode is for a new file. One that exists keeps its own."""
        self._make_folder(path.parent)
        if path.exists():
            mode = path.stat().st_mode & 0o7777
        self.remember(path)
        write_atomically(path, text.encode("utf-8", "surrogateescape"), mode)

    def remove(self, path: Path) -> None:
        if os.path.lexists(path):
            self.remember(path)
            path.unlink()

    def move(self, source: Path, target: Path) -> None:
        self._make_folder(target.parent)
        self.remember(target)
        source.replace(target)
        self._undo.append(partial(target.replace, source))

    def remove_folder_if_empty(self, folder: Path) -> None:
        if folder.is_dir() and not any(folder.iterdir()):
            folder.rmdir()
            self._undo.append(folder.mkdir)

    def remember(self, path: Path) -> None:
        """Call this before another program changes the file."""
        if path.is_symlink():
            self._undo.append(partial(path.symlink_to, path.readlink()))
            self._undo.append(partial(path.unlink, missing_ok=True))
        elif path.exists():
            mode = path.stat().st_mode & 0o7777
            self._undo.append(partial(write_atomically, path, path.read_bytes(), mode))
        else:
            self._undo.append(partial(path.unlink, missing_ok=True))

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir()
            self._undo.append(folder.rmdir)


def is_editable_script(path: Path) -> bool:
    return not path.is_symlink() and is_executable(path) and script.can_hold_block(text_of(path))


def add_block(path: Path, block: str, edits: Edits) -> None:
    text = text_of(path) if path.exists() else script.SHEBANG + script.CREATED
    edits.write(path, script.with_block(text, block))
