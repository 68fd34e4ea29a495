"""Requirements, and the references to them, in a protocol's own notation."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from pcheck.formats import regexes
from pcheck.formats.document import Document, Part, between
from pcheck.formats.patterns import project_key
from pcheck.model.cached import cached_property
from pcheck.model.report import Place
from pcheck.trace.phrases import Phrases

_DASH = r" ?(?:\.{2,3}|[-–—~〜～]|to|through|thru) ?"
_NUMBER = r"(\d+(?:\.\d+)?)(?:\.\d+)*"
"""A deeper number, such as 5.1.8, is a part of 5.1."""
_NUMBER_IN_TEXT = re.compile(r"(?<=\s)(\d{1,3})\. (?=\S)")
_NUMBERS = re.compile(rf"{_NUMBER}(?:{_DASH}{_NUMBER})?")
_WORD = re.compile(r"[a-z0-9]+|[^\s_-]", re.I)


@dataclass(frozen=True)
class Notation:
    requirement: str
    reference: str | None = None
    numbered: bool = False
    named: bool = False


@dataclass(frozen=True)
class Requirement:
    id: str
    place: Place
    text: str
    """All its words, with what is nested under it."""


@dataclass(frozen=True)
class Reference:
    id: str
    place: Place
    through: str | None = None
    """The end of a range: `FR-001 to FR-004`."""
    feature: str | None = None
    """The spec that it belongs to, where a test says so with `Feature: NAME`."""


def id_key(text: str) -> str:
    return " ".join(project_key(text).split())


def id_family(key: str) -> str:
    """An id without its number: `fr-` of `fr-1.2a`."""
    return re.sub(r"(?<![\d.])[\d.]+\w?$", "", key)


def id_numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,9}", text)]


def _span(match: regexes.Match) -> tuple[int, int]:
    return match.span(1 if match.re.groups and match[1] else 0)


def read_requirements(document: Document, notation: Notation) -> list[Requirement]:
    """A requirement is defined where its id opens a heading, an item, a row or a line."""
    words = document.words
    ends = {
        section.start + (words[section.start : section.start + 1] == " "): section.end
        for section in document.sections
    }
    ends |= {item.start + (words[item.start : item.start + 1] == " "): item.end for item in document.items}
    found: dict[str, Requirement] = {}
    for match in regexes.find_all(rf"^[^\w\n]*(?:{notation.requirement})", words):
        start, head = (
            _span(match)
            if match.re.groups
            else (match.end() - len(re.sub(r"^\W+", "", match[0])), match.end())
        )
        if start == head:
            continue
        line_start = match.start() + (words[match.start()] == " ")
        end = ends.get(line_start) or words.find("\n", head)
        name = words[start:head].strip()
        if notation.numbered and "." not in name:  # An id such as `2.1` is already that of one criterion.
            parts = [(f"{name}.{number}", part) for number, part in _numbered_parts(document, head, end)]
        else:
            parts = [(name, Part(start, head, end))]
        for name, part in parts:
            text = words[part.start : part.end].strip()
            found.setdefault(id_key(name), Requirement(name, document.place(part), text))
    return list(found.values())


def _numbered_parts(document: Document, start: int, end: int) -> list[tuple[int, Part]]:
    """Right under text, Markdown starts a list only at 1. To its author, a line that goes on at 3 is an item too."""
    items = (each for each in between(document.items, start, end) if not each.depth)
    parts = [
        (each.number, Part(each.start, each.head, each.end)) for each in items if each.number is not None
    ]
    in_text = _NUMBER_IN_TEXT.finditer(document.words, start, end)
    run_on = [
        each for each in in_text if document.place(Part(each.start(), each.end(), each.end())).column == 1
    ]
    for match, following in zip_longest(run_on, run_on[1:]):
        block_end = document.words.find("\n", match.end())
        stop = min(following.start() if following else end, block_end if block_end >= 0 else end)
        parts.append((int(match[1]), Part(match.end(), stop, stop)))
    return sorted(parts, key=lambda numbered: numbered[1].start)


def read_references(
    words: str, place: Callable[[int, int], Place], notation: Notation, names: Sequence[str]
) -> Iterator[Reference]:
    """`names` are the known requirements, which in a named notation count wherever they are mentioned."""
    for match in regexes.find_all(notation.reference or rf"(?<![a-z0-9])(?:{notation.requirement})", words):
        start, end = _span(match)
        if start == end:
            continue
        if notation.numbered:
            for number in _NUMBERS.finditer(words, start, end):
                yield Reference(number[1], place(*number.span()), number[2])
        elif notation.named:
            written = words[start:end].strip()
            if not _indexed(tuple(names)).any_within(written):
                yield Reference(written, place(start, end))
        else:
            yield from _with_followers(words, start, end, place)
    if notation.named:
        for name, span in _indexed(tuple(names)).mentions(words):
            yield Reference(name, place(*span))


class Names:
    """The names of requirements, to be looked for all at once."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = list(dict.fromkeys(names))
        self._keys = {id_key(name) for name in names}
        self._words = [[word.casefold() for word in _WORD.findall(name)] for name in self._names]
        self._by_words = Phrases(self._words)
        self._patterns: dict[str, re.Pattern[str]] = {}

    @cached_property
    def _by_characters(self) -> Phrases:
        return Phrases(self._keys)

    def any_within(self, written: str) -> bool:
        key = id_key(written)
        return key in self._keys or any(self._by_characters.find(key))

    def mentions(self, text: str) -> Iterator[tuple[str, tuple[int, int]]]:
        """The words find where a name may be. Its pattern then checks what stands between and around them."""
        starts = [word.start() for word in _WORD.finditer(text)]
        ends: dict[str, int] = {}
        for number, last in self._by_words.find(word[0].casefold() for word in _WORD.finditer(text)):
            name = self._names[number]
            leading_dashes = len(name) - len(name.lstrip("_- "))
            start = starts[last + 1 - len(self._words[number])] - leading_dashes
            if start >= ends.get(name, 0) and (match := self._pattern(name).match(text, start)):
                ends[name] = match.end()
                yield name, match.span()

    def _pattern(self, name: str) -> re.Pattern[str]:
        if name not in self._patterns:
            words = r"[\s_-]+".join(map(re.escape, name.split()))
            self._patterns[name] = re.compile(rf"(?<![a-z0-9]){words}(?![a-z0-9])", re.I)
        return self._patterns[name]


_indexed = lru_cache(maxsize=2)(Names)


def _with_followers(
    words: str, start: int, end: int, place: Callable[[int, int], Place]
) -> Iterator[Reference]:
    """People shorten lists of ids: `FR-001–004`, `FR-001 to FR-004`, `FR-001/002`."""
    name = words[start:end]
    number = re.search(r"(?<!\d)\d+$", name)
    if not number:
        yield Reference(name, place(start, end))
        return
    prefix = name[: number.start()]
    digits = rf"(\d{{{len(number[0])},{max(len(number[0]), 2)}}})(?!\w)"
    follower = re.compile(rf"{_DASH}(?:{re.escape(prefix)}(\d+)|{digits})", re.I).match(words, end)
    is_range = follower and (follower[1] or " " not in follower[0] or number[0].startswith("0"))
    through = prefix + (follower[1] or follower[2]) if follower and is_range else None
    yield Reference(name, place(start, end), through)
    while more := re.compile(rf"(?:/|, ?(?=0)){digits}").match(words, end):
        yield Reference(prefix + more[1], place(*more.span(1)))
        end = more.end()
