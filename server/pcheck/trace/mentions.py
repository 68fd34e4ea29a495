"""Finds the ids and names of requirements in the words of a test, however its language makes it spell them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from pcheck.formats.text import digest
from pcheck.model.report import Place
from pcheck.trace.phrases import Phrases
from pcheck.trace.requirements import Notation, Reference, read_references

_NOWHERE = Place("")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\W\d_a-zA-Z]")
_ID = re.compile(r"([A-Za-z]+(?:[-_][A-Za-z]+)*[-_ ]?)\d+(?:\.\d+)*[a-z]?")
_AT_A_WORD = r"(?:(?<![a-z0-9])|(?-i:(?<=[a-z])(?=[A-Z])))"
_STORY = re.compile(r"(?<![a-z])user[-_ ]?story[-_ ]?(?=\d)", re.I)
_NUMBERS_IN_A_NAME = re.compile(r"(?<![a-z])(?:req|requirements?)_?(\d+)_(\d+)(?!\d)", re.I)
_BARE_CLAIM = re.compile(r"Validates\W{0,3}[:：]\W{0,4}(?=\d)", re.I)
_BULLET = r"\n[ \t*#/]*[-*•] +(\d+\.\d+)(?![\d.]*\w)[^\n]*"
_LIST_OF_NUMBERS = re.compile(rf"(?:Requirements?|Validates)\W{{0,3}}[:：][* ]*(?:{_BULLET})+", re.I)
_LABEL = re.compile(
    r"(?<![a-z])(?:validates|verifies|covers|requirements?|scenario|需求|场景)\W{0,3}[:：]", re.I
)
_PROMISE = re.compile(r"(?m)^.*\b(?:TODO|FIXME)\b.*$")
_OPENINGS = {"test", "it", "should"}
_KINDS = {"requirement", "scenario"}
_FEWEST_WORDS_IN_PASSING = 4
"""A shorter name is in many a sentence by chance, so it must be labelled, or be what a title starts with."""


class Form(Enum):
    ID = auto()
    """Such as FR-001."""
    NUMBER = auto()
    """Such as 1.2, which means nothing outside its own spec."""
    NAME = auto()


@dataclass(frozen=True)
class Mention:
    form: Form
    id: str
    """For a name, its `name_key`."""
    through: str | None = None

    @property
    def reference(self) -> Reference:
        return Reference(self.id, _NOWHERE, self.through)


def name_key(name: str) -> str:
    """`Late fee`, `late_fee` and `LateFee` are one name."""
    return " ".join(_WORD.findall(name)).casefold()


def family_of(requirement_id: str) -> str | None:
    """What stands before the number of an id: `FR-`. None if the id is a bare number or a name."""
    found = _ID.fullmatch(requirement_id)
    return found[1] if found else None


class MentionReader:
    def __init__(self, ids: Iterable[str], numbered: Collection[Notation], names: Iterable[str]) -> None:
        self._families = {_letters(family): family for family in filter(None, map(family_of, ids))}
        spellings = ("[-_]?".join(re.findall("[A-Za-z]+", family)) for family in self._families.values())
        choices = "|".join(sorted(spellings, key=len, reverse=True))
        an_id = rf"{_AT_A_WORD}(?:{choices})[-_]?\d+(?:\.\d+)*(?:(?-i:[a-z])(?![a-z]))?(?!\d)"
        self._ids = Notation(an_id, reference=an_id)
        self._numbered = numbered
        self._names = list(dict.fromkeys(filter(None, map(name_key, names))))
        self._by_opening: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for name in self._names:
            self._by_opening[tuple(name.split()[:3])].append(name)
        self._phrases = Phrases([name.split() for name in self._names])
        self.sought = (an_id, frozenset(numbered), digest(*self._names))
        """Two readers with the same of this find the same mentions."""
        self.read = lru_cache(maxsize=256)(self._read)
        """The tests of one group share its words."""

    def may_be_in(self, source: str) -> bool:
        """A quick look at a whole file, which spares parsing most."""
        text = _STORY.sub("US", source)
        has_ids = any(self._of_ids(text)) or any(self.numbers_in(text))
        return has_ids or (bool(self._names) and self._may_have_names(source))

    def _read(self, text: str, is_own: bool) -> tuple[Mention, ...]:
        text = _STORY.sub("US", _PROMISE.sub("", text))
        found = (*self._of_ids(text), *self.numbers_in(text), *self._of_names(text, is_own))
        return tuple(dict.fromkeys(found))

    def _of_ids(self, text: str) -> Iterator[Mention]:
        if self._families:
            for each in read_references(text, lambda *_: _NOWHERE, self._ids, ()):
                yield Mention(
                    Form.ID, self._as_defined(each.id), each.through and self._as_defined(each.through)
                )

    def _as_defined(self, written: str) -> str:
        """`fr_001` is `FR-001`."""
        number = written.lstrip("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_")
        return self._families.get(_letters(written.removesuffix(number)), "") + number

    def numbers_in(self, text: str) -> Iterator[Mention]:
        if self._numbered:
            text = _LIST_OF_NUMBERS.sub(_on_one_line, text)
            text = _BARE_CLAIM.sub("Requirements: ", _NUMBERS_IN_A_NAME.sub(r" Requirement \1.\2 ", text))
        for notation in self._numbered:
            for each in read_references(text.replace("*", ""), lambda *_: _NOWHERE, notation, ()):
                yield Mention(Form.NUMBER, each.id, each.through)

    def _of_names(self, text: str, is_own: bool) -> Iterator[Mention]:
        if not self._names:
            return
        for line in text.split("\n"):
            label = _LABEL.search(line)
            words = _words(line[label.end() :] if label else line)
            for first, last, name in self._longest_names(words):
                if label or _is_meant(words, first, last, is_own=is_own):
                    yield Mention(Form.NAME, name)

    def _longest_names(self, words: list[str]) -> Iterator[tuple[int, int, str]]:
        """With their first and last word. `Late fee waiver` is not also a mention of `Late fee`."""
        spans = [
            (last - self._names[number].count(" "), last, number)
            for number, last in self._phrases.find(words)
        ]
        reached = -1
        for first, last, number in sorted(spans, key=lambda span: (span[0], -span[1])):
            if last > reached:
                reached = last
                yield first, last, self._names[number]

    def _may_have_names(self, source: str) -> bool:
        words = _words(source)
        openings = {*zip(words), *pairwise(words), *zip(words, words[1:], words[2:], strict=False)}
        text = " ".join(words)
        return any(
            name in text
            for opening in openings & self._by_opening.keys()
            for name in self._by_opening[opening]
        )


def _on_one_line(listed: re.Match[str]) -> str:
    """A label with a bullet under it for each number."""
    return "Requirements: " + ", ".join(re.findall(_BULLET, listed[0]))


def _is_meant(words: list[str], first: int, last: int, *, is_own: bool) -> bool:
    """Whether the name that spans these words of a line is there on purpose. `is_own` says it is a test's own line."""
    length = last - first + 1
    starts_line, ends_line = _OPENINGS.issuperset(words[:first]), last == len(words) - 1
    if length == 1:
        return is_own and starts_line and ends_line
    if starts_line and (is_own or ends_line):
        return True
    return length >= _FEWEST_WORDS_IN_PASSING or not _KINDS.isdisjoint(words[max(first - 1, 0) : last + 2])


def _words(text: str) -> list[str]:
    return name_key(text).split()


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.casefold())
