"""What a folder holds. A save among thousands of projects must not read all their names again."""

import os
import time
from functools import lru_cache
from typing import NamedTuple

# A folder's time is only as fine as its file system's clock, so a recent one may hide a second change.
SETTLED_NANOSECONDS = 3 * 10**9


class Listing(NamedTuple):
    names: tuple[str, ...] = ()
    enterable: tuple[str, ...] = ()
    """Those that are not plain files. Both are sorted."""


def list_folder(path: str) -> Listing:
    try:
        info = os.stat(path)  # noqa: PTH116
        if time.time_ns() - max(info.st_mtime_ns, info.st_ctime_ns) < SETTLED_NANOSECONDS:
            return _read(path)
        return _kept(path, info.st_mtime_ns, info.st_ctime_ns, info.st_ino)
    except (OSError, ValueError):
        return Listing()


def _read(path: str) -> Listing:
    with os.scandir(path) as entries:
        is_file = {entry.name: entry.is_file(follow_symlinks=False) for entry in entries}
    names = tuple(sorted(is_file))
    return Listing(names, tuple(name for name in names if not is_file[name]))


@lru_cache(maxsize=64)
def _kept(path: str, *_stamp: int) -> Listing:
    """The stamp is only part of the cache's key, so that a folder which has changed is read again."""
    return _read(path)
