"""Python objects in the user's cache folder. A file that is damaged, or cannot be written, is only a miss.

They are pickles, which can run code as they load. So they are never kept in a repository, which a stranger could fill.
"""

import pickle
import zlib
from contextlib import suppress
from typing import Any

from pcheck.formats.text import digest
from pcheck.host.store import cache_folder, keep_newest
from pcheck.host.writing import write_atomically
from pcheck.model.errors import StoreError

_CHECKSUM_BYTES = 4


class CacheFile:
    def __init__(self, kind: str, name: str, version: str, *, most_files: int) -> None:
        """What another `version` wrote is a miss. Of each `kind`, only the newest files are kept."""
        self._path = cache_folder() / kind / digest(name)[:32]
        self._version = digest(version).encode()
        self._most_files = most_files

    def load(self) -> Any:
        """None for a miss."""
        try:
            data = self._path.read_bytes()
        except OSError:
            return None
        content = data[len(self._version) + _CHECKSUM_BYTES :]
        return pickle.loads(content) if data.startswith(self._heading(content)) else None

    def save(self, value: object) -> None:
        content = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        with suppress(StoreError, OSError):
            write_atomically(self._path, self._heading(content) + content, 0o600, is_durable=False)
            keep_newest(self._path.parent.iterdir(), self._most_files)

    def _heading(self, content: bytes) -> bytes:
        return self._version + zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)
