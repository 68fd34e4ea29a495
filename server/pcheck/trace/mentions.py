"""Finds the ids and names of requirements in the words of a test, however its language makes it spell them."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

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
_LABEL = re.compile(
    r"(?<![a-z])(?:validates|verifies|covers|requirements?|scenario|需求|场景)\W{0,3}[:：]", re.I
)
_PROMISE = re.compile(r"(?m)^.*\b(?:TODO|FIXME)\b.*$")
# A shorter name is in many a sentence by chance.
_FEWEST_WORDS_IN_OWN_NOTES, _FEWEST_WORDS_ELSEWHERE = 2, 3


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
        self._known_names = set(self._names)
        self._phrases = Phrases([name.split() for name in self._names])
        self.read = lru_cache(maxsize=256)(self._read)
        """The tests of one group share its words."""

    def may_be_in(self, source: str) -> bool:
        """A quick look at a whole file, which spares parsing most."""
        text = _STORY.sub("US", source)
        return bool(self._names) or any(self._of_ids(text)) or any(self._of_numbers(text))

    def _read(self, text: str, is_own: bool) -> tuple[Mention, ...]:
        text = _STORY.sub("US", _PROMISE.sub("", text))
        found = (*self._of_ids(text), *self._of_numbers(text), *self._of_names(text, is_own))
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

    def _of_numbers(self, text: str) -> Iterator[Mention]:
        if self._numbered:
            text = _BARE_CLAIM.sub("Requirements: ", _NUMBERS_IN_A_NAME.sub(r" Requirement \1.\2 ", text))
        for notation in self._numbered:
            for each in read_references(text.replace("*", ""), lambda *_: _NOWHERE, notation, ()):
                yield Mention(Form.NUMBER, each.id, each.through)

    def _of_names(self, text: str, is_own: bool) -> Iterator[Mention]:
        if not self._names:
            return
        for line in text.split("\n"):
            key = name_key(line)
            fewest = _FEWEST_WORDS_IN_OWN_NOTES if is_own else _FEWEST_WORDS_ELSEWHERE
            if label := _LABEL.search(line):
                key, fewest = name_key(line[label.end() :]), 1
            elif (whole := key.removeprefix("test ")) in self._known_names and is_own:
                key, fewest = whole, 1
            yield from (
                Mention(Form.NAME, name) for name in self._longest_names(key) if name.count(" ") + 1 >= fewest
            )

    def _longest_names(self, key: str) -> Iterator[str]:
        """`Late fee waiver` is not also a mention of `Late fee`."""
        spans = [
            (last - self._names[number].count(" "), last, number)
            for number, last in self._phrases.find(key.split())
        ]
        reached = -1
        for _, last, number in sorted(spans, key=lambda span: (span[0], -span[1])):
            if last > reached:
                reached = last
                yield self._names[number]


def _letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.casefold())
