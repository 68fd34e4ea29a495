"""Versioned JSON files, written atomically and under a lock."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pcheck.formats.text import decode, digest
from pcheck.host.files import read_bytes
from pcheck.host.writing import write_atomically
from pcheck.model.errors import NewerFormatError, StoreError

_MOST_BYTES = 256 * 2**20
_CONFLICT_MARKER = re.compile(r"^<{7}", re.M)
_MOST_SEEN = 2000


def config_folder() -> Path:
    import platformdirs

    return platformdirs.user_config_path("pcheck", appauthor=False)


def cache_folder() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("pcheck", appauthor=False)


def damaged(path: Path, cause: object) -> StoreError:
    return StoreError(f"{path} is damaged ({cause}) and was left as it is; repair it or move it away")


def check_version(path: Path, data: Any, version: int) -> None:
    if not isinstance(data, dict) or type(data.get("version")) is not int:
        raise damaged(path, "it has no version")
    if data["version"] > version:
        raise NewerFormatError(
            f"{path} has format version {data['version']}, from a newer pcheck, and was left as it is; "
            "upgrade pcheck"
        )


def read_json(path: Path, version: int) -> dict[str, Any]:
    """The stored object, or an empty one if there is no file yet."""
    if not os.path.lexists(path):
        return {}
    return parse_json(path, decode(read_bytes(path, str(path), _MOST_BYTES), str(path)), version)


def parse_json(path: Path, text: str, version: int) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        if _CONFLICT_MARKER.search(text):
            raise StoreError(
                f"{path} has a merge conflict; keep one side with `git checkout --ours` or `--theirs`"
            ) from None
        raise damaged(path, error) from None
    check_version(path, data, version)
    return data


def write_json(path: Path, version: int, data: dict[str, Any]) -> None:
    text = json.dumps({"version": version, **data}, indent=2, ensure_ascii=False) + "\n"
    write_atomically(path, text.encode("utf-8", "backslashreplace"))


def keep_newest(paths: Iterable[Path], most: int) -> None:
    """Removes all but the files that were written last."""
    with suppress(OSError):
        for path in sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)[most:]:
            path.unlink()


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    import filelock

    guard = filelock.FileLock(lock, timeout=60)
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        guard.acquire()
    except filelock.Timeout:
        raise StoreError(f"another pcheck has held {lock} for a minute") from None
    except OSError as error:
        raise StoreError(f"{lock} cannot be locked: {error.strerror}") from None
    try:
        yield
    finally:
        guard.release()


class RememberedKey:
    """A set of texts in the user's cache. Losing it costs only time."""

    def __init__(self, name: str, *parts: str) -> None:
        self._path = cache_folder() / name / digest(*parts)

    def __bool__(self) -> bool:
        return os.path.lexists(self._path)

    def add(self) -> None:
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.touch()
            if len(known := list(self._path.parent.iterdir())) > _MOST_SEEN:
                keep_newest(known, _MOST_SEEN // 2)
