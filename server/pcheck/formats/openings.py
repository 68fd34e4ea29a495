"""The texts with which a match of a regular expression can begin.

An expression with many choices is slow to try at every place in a document. Looking for its openings first is about ten
times quicker. Whatever is not understood here only makes the answer less exact, or None.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

_LONG_ENOUGH = 6
_MOST_OPENINGS = 400
_TOKEN = re.compile(
    r"""
      (?P<look> \(\?<?[=!] )
    | (?P<group> \((?![?*]) | \(\?(?:-?i:|:|\||>|P?<\w+>) )
    | (?P<no_width> \\[bBAZK] | [$^] )
    | (?P<repeat> (?:[?*+] | \{\d*(?:,\d*)?\}) [?+]? )
    | (?P<any_character> \\[pP]\{[^}]*\} | \\[dDsSwWnt] | \\u[0-9a-fA-F]{4} | \. | \[\^?\]?(?:\\.|[^\]\\[]|\[(?!:))*\] )
    | (?P<end> [|)] )
    | (?P<letter> \\\W | [^\\({\[] )
    | (?P<not_understood> . )
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class _Openings:
    """For a part of an expression."""

    whole: frozenset[str] = frozenset()
    """Each of these is all that the part matches, so what follows the part adds to it."""
    cut: frozenset[str] = frozenset()
    """The part goes on after these, in a way that is not known."""


_NOTHING = _Openings(whole=frozenset([""]))
_UNKNOWN = _Openings(cut=frozenset([""]))


@lru_cache(maxsize=1024)
def openings(pattern: str) -> tuple[str, ...] | None:
    """Every match of a valid pattern, once its case is folded, starts with one of these."""
    tokens = list(_TOKEN.finditer(pattern))
    if any(token.lastgroup == "not_understood" for token in tokens):
        return None
    found = _choices(iter(tokens))
    shortest: list[str] = []
    for opening in sorted(found.whole | found.cut):
        if not (shortest and opening.startswith(shortest[-1])):
            shortest.append(opening)
    return None if "" in shortest else tuple(shortest)


def places_of(starts: tuple[str, ...], text: str) -> list[int] | None:
    """Where any of them stands, in order. None if folding the text's case would move its places, as "ß" does."""
    folded = _folded(text)
    if len(folded) != len(text):
        return None
    places = []
    for start in starts:
        at = folded.find(start)
        while at >= 0:
            places.append(at)
            at = folded.find(start, at + 1)
    return sorted(places)


@lru_cache(maxsize=2)  # Many patterns in a row ask about one document.
def _folded(text: str) -> str:
    return text.casefold().replace("ı", "i")


def _choices(tokens: Iterator[re.Match[str]]) -> _Openings:
    """Reads up to the end of the group."""
    earlier_choices, before, last = _Openings(), _NOTHING, _NOTHING
    for token in tokens:
        if token.lastgroup == "repeat":
            last = _repeated(last, token[0])
            continue
        before, last = _joined(before, last), _NOTHING
        if token[0] == ")":
            break
        if token[0] == "|":
            earlier_choices, before = _either(earlier_choices, before), _NOTHING
        else:
            last = _part(token, tokens)
    return _either(earlier_choices, _joined(before, last))


def _part(token: re.Match[str], tokens: Iterator[re.Match[str]]) -> _Openings:
    if token.lastgroup == "group":
        return _choices(tokens)
    if token.lastgroup == "look":
        _skip_group(tokens)
        return _NOTHING
    if token.lastgroup == "no_width":
        return _NOTHING
    letter = _folded(token[0][-1])
    return _Openings(frozenset([letter])) if token.lastgroup == "letter" and len(letter) == 1 else _UNKNOWN


def _skip_group(tokens: Iterator[re.Match[str]]) -> None:
    for token in tokens:
        if token[0] == ")":
            return
        if token.lastgroup in ("group", "look"):
            _skip_group(tokens)


def _repeated(part: _Openings, repeat: str) -> _Openings:
    if repeat.startswith("?"):
        return _either(part, _NOTHING)
    at_least_once = _Openings(cut=part.whole | part.cut)
    return at_least_once if re.match(r"\+|\{[1-9]", repeat) else _either(at_least_once, _NOTHING)


def _either(first: _Openings, second: _Openings) -> _Openings:
    return _Openings(first.whole | second.whole, first.cut | second.cut)


def _joined(first: _Openings, second: _Openings) -> _Openings:
    if not first.whole or second is _NOTHING:
        return first
    is_long = min(map(len, first.whole)) >= _LONG_ENOUGH
    if is_long or len(first.whole) * (len(second.whole) + len(second.cut)) > _MOST_OPENINGS:
        return _Openings(cut=first.whole | first.cut)
    return _Openings(
        frozenset(start + rest for start in first.whole for rest in second.whole),
        first.cut.union(start + rest for start in first.whole for rest in second.cut),
    )
