"""The file in which every process of a run notes what it reached: one byte for each thing, set to 1.

A byte is written the moment that it is first reached, so nothing is lost when a process is killed, and processes
need no lock. The programs in `injected` repeat the numbers that they need.
"""

from pathlib import Path

# The first bytes are about the whole run.
TESTS_STARTED = 0
UNWATCHED_PROCESS = 1
# Then each source file has a stretch. It starts with these, and goes on with two bytes for each line.
RAN_UNWATCHED = 0
LOADED = 1
GIVEN_PROBES = 2
READ_AS_TEXT = 3
_FILE_FLAGS = 4


def statement_flag(start: int, line: int) -> int:
    return start + _FILE_FLAGS + 2 * line


def function_flag(start: int, first_line: int) -> int:
    return statement_flag(start, first_line) + 1


class Flags:
    def __init__(self, folder: Path) -> None:
        self._file = folder / "flags"
        self.size = UNWATCHED_PROCESS + 1

    def reserve(self, content: bytes) -> int:
        """Returns where the stretch for a source file starts."""
        start = self.size
        self.size = statement_flag(start, len(content.splitlines()) + 1)
        return start

    def create(self) -> None:
        self._file.write_bytes(bytes(self.size))

    def read(self) -> bytes:
        return self._file.read_bytes()
