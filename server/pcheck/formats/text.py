"""Text as people save it, and the one mapping between offsets, places and editor positions."""

import codecs
import hashlib
import os
import re
from bisect import bisect_right
from itertools import accumulate

from pcheck.model.cached import cached_property
from pcheck.model.errors import UnreadableError
from pcheck.model.report import Place

# UTF-32 goes first: its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_UNIT = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
_STRIDE = 256
_ESCAPES = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()][A-Z0-9])")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def encoding_of(data: bytes) -> str:
    return next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")


def decode(data: bytes, name: str) -> str:
    """Only a byte order mark selects another encoding: a guess could silently change the words."""
    encoding = encoding_of(data)
    if encoding == "utf-8" and b"\0" in data:
        raise UnreadableError(f"{name} is binary, or UTF-16 without a byte order mark; save it as UTF-8 text")
    try:
        return normalize(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError(
            f"{name} is not valid {encoding.upper()} on line {line}; save it as UTF-8"
        ) from None


def decode_output(data: bytes) -> str:
    """What a program printed, without its colours. A stray byte here is no reason to give up."""
    return _ESCAPES.sub("", normalize(data.decode(encoding_of(data), "replace")))


def normalize(text: str) -> str:
    """Line endings and a byte order mark are not content."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_markdown(path: str | os.PathLike[str]) -> bool:
    return str(path).lower().endswith((".md", ".markdown"))


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode("utf-8", "surrogatepass")).hexdigest()


def printable(text: str) -> str:
    """Users' text must not steer the terminal that shows it."""
    return _CONTROLS.sub(" ", _ESCAPES.sub("", text))


def one_line(text: str) -> str:
    """A file's name may hold a line break, and must not start a line of its own in what pcheck prints."""
    return printable(text).rstrip("\n").replace("\n", " ")


class Text:
    """A normalized text. Only a newline ends a line: a form feed or U+2028 is an ordinary character."""

    def __init__(self, path: str, content: str) -> None:
        self.path = path
        self.content = content
        self._unit_counts: dict[str, list[int]] = {}

    @cached_property
    def digest(self) -> str:
        return digest(self.content)

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.content))]

    @property
    def line_count(self) -> int:
        return len(self._starts)

    def line(self, number: int) -> str:
        if not 1 <= number <= len(self._starts):
            return ""
        end = self._starts[number] - 1 if number < len(self._starts) else len(self.content)
        return self.content[self._starts[number - 1] : end]

    def place(self, start: int, end: int) -> Place:
        return Place(self.path, *self._position(start), *self._position(max(start, end)))

    def line_place(self, number: int) -> Place:
        """A whole line, without its indentation."""
        number = min(max(number, 1), len(self._starts))
        line = self.line(number).rstrip()
        return Place(self.path, number, len(line) - len(line.lstrip()) + 1, number, len(line) + 1)

    def units(self, line: int, column: int, encoding: str) -> int:
        """How many code units of an editor's encoding come before a column."""
        if not 1 <= line <= len(self._starts):
            return 0
        start = self._starts[line - 1]
        end = self._starts[line] - 1 if line < len(self._starts) else len(self.content)
        offset = min(start + column - 1, end)
        if offset - start <= _STRIDE:
            return _units_in(self.content[start:offset], encoding)
        return self._units_before(offset, encoding) - self._units_before(start, encoding)

    def _units_before(self, offset: int, encoding: str) -> int:
        """Counts are kept at regular steps, so that a long line is not encoded again for each finding on it."""
        if encoding not in self._unit_counts:
            pieces = (self.content[at : at + _STRIDE] for at in range(0, len(self.content), _STRIDE))
            self._unit_counts[encoding] = [0, *accumulate(_units_in(piece, encoding) for piece in pieces)]
        step = offset // _STRIDE
        return self._unit_counts[encoding][step] + _units_in(self.content[step * _STRIDE : offset], encoding)

    def offset(self, line: int, units: int, encoding: str) -> int:
        """The offset of an editor's position."""
        if line > len(self._starts):
            return len(self.content)
        codec, width = _UNIT[encoding]
        before = self.line(line).encode(codec, "surrogatepass")[: units * width]
        return self._starts[line - 1] + len(before.decode(codec, "ignore"))

    def _position(self, offset: int) -> tuple[int, int]:
        offset = min(offset, len(self.content))
        line = bisect_right(self._starts, offset)
        return line, offset - self._starts[line - 1] + 1


def _units_in(text: str, encoding: str) -> int:
    codec, width = _UNIT[encoding]
    return len(text.encode(codec, "surrogatepass")) // width
