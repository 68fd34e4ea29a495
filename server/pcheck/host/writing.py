"""Writes files so that a full disk or a kill leaves the old content or the new, and never a mix."""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from pcheck.model.errors import StoreError

_UNFINISHED = ".pcheck-unfinished-"
_ABANDONED_SECONDS = 60


def write_atomically(path: Path, data: bytes, mode: int = 0o644, *, is_durable: bool = True) -> None:
    """Unless it `is_durable`, this does not wait for the disk, so a power cut may damage the file."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned(path.parent)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=_UNFINISHED)
        unfinished = Path(name)
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
                if is_durable:
                    file.flush()
                    os.fsync(file.fileno())
            unfinished.chmod(mode)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"{path} cannot be written: {error.strerror}") from None


def _remove_abandoned(folder: Path) -> None:
    """A process that was killed while it wrote leaves its unfinished file behind."""
    for path in folder.glob(f"{_UNFINISHED}*"):
        with suppress(OSError):
            if path.stat().st_mtime < time.time() - _ABANDONED_SECONDS:
                path.unlink()
