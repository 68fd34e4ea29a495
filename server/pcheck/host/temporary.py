"""Temporary folders that do not outlive pcheck, even when it is killed.

A killed process cannot clean up. So each folder is locked while it is in use, and whoever makes the next one
removes those that nobody holds.
"""

import os
import shutil
import stat
import sys
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path

from pcheck.model.errors import PcheckError

_PREFIX = "pcheck-"
_LOCKED_MARK = "locked-while-in-use"
_in_use: "weakref.WeakSet[TemporaryFolder]" = weakref.WeakSet()


class TemporaryFolder:
    """An empty folder at `path`. It is removed after a `with` block, or once nothing refers to this object."""

    def __init__(self, name: str | None = None) -> None:
        """With a `name`, the path is the same each time, unless something else is there."""
        try:
            _remove_abandoned()
            outer = _new_folder(name).resolve()
            self.remove = weakref.finalize(self, _release, outer, _lock(outer))
            (outer / _LOCKED_MARK).touch()
            self.path = outer / "files"
            self.path.mkdir()
        except OSError as error:
            raise PcheckError(
                f"no temporary folder can be made: {error.strerror}; set TMPDIR to a folder that has room"
            ) from None
        _in_use.add(self)

    def __enter__(self) -> Path:
        return self.path

    def __exit__(self, *_error: object) -> None:
        self.remove()


def remove_temporary_folders() -> None:
    """For a process that leaves without running its exit handlers."""
    for folder in list(_in_use):
        folder.remove()


def remove_tree(folder: Path) -> None:
    """Removes a folder with all that is in it, including what a test or git has made read-only."""
    shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists() or folder.is_symlink():
        return
    for parent, folders, files in os.walk(folder):
        for path in (Path(parent, name) for name in (*folders, *files)):
            if not path.is_symlink():
                with suppress(OSError):
                    path.chmod(stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def _new_folder(name: str | None) -> Path:
    if name:
        folder = Path(tempfile.gettempdir(), _PREFIX + name)
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            return folder
    return Path(tempfile.mkdtemp(prefix=_PREFIX))


def _lock(folder: Path) -> int | None:
    """The descriptor that holds the lock. None if another process holds it, or the system has no such locks."""
    if sys.platform == "win32":
        return None
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        return None
    return descriptor


def _release(folder: Path, descriptor: int | None) -> None:
    remove_tree(folder)
    if descriptor is not None:
        os.close(descriptor)


def _remove_abandoned() -> None:
    # The mark is made after the lock is taken, so a folder that is only just being made is not touched.
    parent = tempfile.gettempdir()
    names: list[str] = []
    with suppress(OSError):
        names = os.listdir(parent)  # noqa: PTH208 - It may hold thousands, and this makes no object of each.
    for folder in (Path(parent, name) for name in names if name.startswith(_PREFIX)):
        with suppress(OSError):
            if (folder / _LOCKED_MARK).exists() and (descriptor := _lock(folder)) is not None:
                _release_if_abandoned(folder, descriptor)


def _release_if_abandoned(folder: Path, descriptor: int) -> None:
    """Its owner may have removed it meanwhile, and another process have made a folder of the same name."""
    try:
        if os.path.samestat(os.fstat(descriptor), folder.stat()) and (folder / _LOCKED_MARK).exists():
            remove_tree(folder)
    finally:
        os.close(descriptor)
