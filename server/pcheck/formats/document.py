"""A Markdown document as a reader sees it: its words, and the sections, items and fields that hold them."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import TypeVar

from pcheck.formats.text import Text
from pcheck.model.cached import cached_property
from pcheck.model.report import Place

CODE = "\ufffc"
"""Stands in `Document.prose` for each character of code."""
BOLD_LEVEL = 7
"""The level of a bold line used as a heading."""
LABEL_LEVEL = 8
"""The level of a short line that ends in a colon."""


@dataclass(slots=True, eq=False)
class Part:
    """A stretch of the document's words. `start` to `head` is what a finding underlines."""

    start: int
    head: int
    end: int


@dataclass(slots=True, eq=False)
class Section(Part):
    level: int


@dataclass(slots=True, eq=False)
class Item(Part):
    depth: int = 0
    number: int | None = None
    ticked: bool | None = None


@dataclass(slots=True, eq=False)
class Field(Part):
    key: str
    value: int
    """Where the value starts."""
    front_matter: bool = False


@dataclass(slots=True, eq=False)
class CodeBlock(Part):
    language: str
    source: str


_Part = TypeVar("_Part", bound=Part)


def between(parts: list[_Part], start: int, end: int) -> list[_Part]:
    """Of parts in document order, those that start in a stretch."""
    first = bisect_left(parts, start, key=lambda part: part.start)
    return parts[first : bisect_left(parts, end, key=lambda part: part.start)]


@dataclass(eq=False)
class Document:
    text: Text
    words: str
    """What a reader sees, a block to a line, without markup, comments or the content of code blocks."""
    prose: str
    """The same, with inline code masked."""
    runs: list[tuple[int, int, int]]
    """For each piece of the words: its offset in them, and its start and end in the text."""
    sections: list[Section] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)
    code: list[CodeBlock] = field(default_factory=list)
    cells: list[Field] = field(default_factory=list)
    """The cells of tables' rows. Each one's key is the heading of its column."""
    spans: list[Part] = field(default_factory=list)
    """Inline code."""
    block_quotes: list[Part] = field(default_factory=list)

    @property
    def path(self) -> str:
        return self.text.path

    @property
    def title(self) -> Section | None:
        """The first heading, when no other is of its rank."""
        if not self.sections or self.sections[0].level >= BOLD_LEVEL:
            return None
        first, *rest = self.sections
        return first if first.end == len(self.words) and (rest or first.level == 1) else None

    @cached_property
    def headings(self) -> list[tuple[Section, str]]:
        return [(section, self.label(section)) for section in self.sections]

    @property
    def top(self) -> Place:
        """Where to say something about the whole document."""
        if self.sections and self.sections[0].level < BOLD_LEVEL:
            return self.place(self.sections[0])
        return self.text.line_place(1)

    def label(self, part: Part) -> str:
        if isinstance(part, CodeBlock):
            lines = (line.strip() for line in part.source.split("\n"))
            return next(
                (line for line in lines if line and not line.startswith(("```", "~~~"))), part.language
            )
        return self.words[part.start : part.head].strip()

    def line_of(self, part: Part) -> tuple[int, int]:
        """The start and end of the line, or lines, that a part is on."""
        breaks = self._line_breaks
        before = bisect_left(breaks, part.start) - 1
        after = bisect_left(breaks, max(part.end - 1, part.start), hi=len(breaks) - 1)
        return breaks[before] + 1, breaks[after]

    def line_start(self, offset: int, *, lines_before: int) -> int:
        breaks = self._line_breaks
        return breaks[max(bisect_left(breaks, offset) - 1 - lines_before, 0)] + 1

    def line_end(self, offset: int, *, lines_after: int) -> int:
        breaks = self._line_breaks
        return breaks[min(bisect_left(breaks, offset) + lines_after, len(breaks) - 1)]

    @cached_property
    def _line_breaks(self) -> list[int]:
        """With one before the first line and one after the last."""
        return [-1, *(match.start() for match in re.finditer("\n", self.words)), len(self.words)]

    def place(self, part: Part) -> Place:
        head = self.words[part.start : part.head]
        start = part.start + len(head) - len(head.lstrip())
        end = part.start + len(head.rstrip())
        if end <= start:
            return self.text.line_place(self.text.place(*self._source(part.start)).line)
        first, last = self._source(start)[0], self._source(end - 1)[1]
        content = self.text.content
        if content.count("**", first, last) % 2 and content.endswith("**", 0, first):
            first -= 2  # `**Status**: Draft` is underlined whole.
        return self.text.place(first, last)

    def _source(self, offset: int) -> tuple[int, int]:
        if not self.runs:
            return 0, 0
        at, start, end = self.runs[max(bisect_right(self.runs, offset, key=lambda run: run[0]) - 1, 0)]
        position = max(min(start + offset - at, end - 1), start)
        return position, min(position + 1, end)
