"""Reads the ids and names of requirements in a test's claim."""

import re
from collections.abc import Sequence

from pcheck.model.report import Place
from pcheck.trace.claims import Claim
from pcheck.trace.requirements import Names, Notation, Reference, Requirement, read_references

# An id that no notation knows is still read, so that it can be reported as missing from the spec.
_ANY_ID = Notation(r"(?<![\w-])(?-i:[A-Z]+(?:[-_][A-Z]+)*)[-_]?\d+(?:\.\d+)*[a-z]?(?![a-z0-9])")
_BARE_NUMBERS = Notation(
    "", r"(?<![\w.-])\d(?:[\d.,\s~〜～–—-]|to(?= \d)|through(?= \d))*(?<=\d)(?!\w)", numbered=True
)
_ASIDE = re.compile(r"\([^()]*\)")


class ClaimReader:
    def __init__(self, requirements: Sequence[Requirement], notations: Sequence[Notation]) -> None:
        ids = [each.id for each in requirements]
        self._phrases = Names(tuple(name for name in ids if " " in name))
        self._words = Names(tuple(name for name in ids if " " not in name and not name[0].isdigit()))
        with_ids = (Notation(each.requirement) for each in notations if not (each.numbered or each.named))
        self._notations = [*dict.fromkeys(with_ids), _ANY_ID]

    def references(self, claim: Claim, place: Place) -> list[Reference]:
        """A name of several words may hold what looks like an id, and so comes first. Bare numbers come last."""
        text = claim.text
        found = _named(self._phrases, text) or self._ids(text) or _named(self._words, text)
        if not found:
            numbers = read_references(_ASIDE.sub(" ", text), _span, _BARE_NUMBERS, ())
            found = [(each.id, each.through) for each in numbers]
        return [Reference(name, place, through, claim.feature) for name, through in dict.fromkeys(found)]

    def _ids(self, text: str) -> list[tuple[str, str | None]]:
        """Where two notations read the same characters, the longer id is the one that is meant."""
        found = [each for notation in self._notations for each in read_references(text, _span, notation, ())]
        spans = _outermost([(each.place.column, each.place.end_column) for each in found])
        by_span = {(each.place.column, each.place.end_column): each for each in reversed(found)}
        return [(by_span[span].id, by_span[span].through) for span in spans]


def _span(start: int, end: int) -> Place:
    return Place("", 1, start, 1, end)


def _named(names: Names, text: str) -> list[tuple[str, str | None]]:
    by_span = {span: name for name, span in names.mentions(text)}
    return [(by_span[span], None) for span in _outermost(list(by_span))]


def _outermost(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Those that are not inside another, from left to right."""
    kept: list[tuple[int, int]] = []
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or end > kept[-1][1]:
            kept.append((start, end))
    return kept
