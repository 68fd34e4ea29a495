"""Regular expressions from a protocol. They are the repository's text, so each search has a time limit."""

import pickle
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from pcheck.formats.openings import openings, places_of
from pcheck.model.errors import PcheckError

if TYPE_CHECKING:
    import regex

SECONDS = 2.0
_MOST_CHARACTERS = 100_000
_MOST_REPEATS = 10_000
_MOST_REPEATS_IN_ALL = 100_000
_MOST_MATCHES = 1_000_000
_SHORT = 400
_FEWEST_CHARACTERS_TO_A_PLACE = 25
"""Where a pattern's openings stand closer together, it is quicker to try it everywhere."""
_PIECE = re.compile(
    r"""
      (?P<comment> \(\?\#[^)]*\) | \s+ )
    | \\[pPN]\{[^}]*\} | \\.                          # an escape
    | \[ \^? \]? (?:\[:\w+:\] | \\. | [^\]\\])*+ \]  # a set of characters
    | \{ (?P<count>\d{1,10}) (?:,\d*)? \}
    | [^\\\[(){\s]+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
TERM = re.compile(r"(?<!\\[pPN])(?<!\\)\{([a-z_][a-z0-9_]*)\}")
Match: TypeAlias = "regex.Match[str]"

MOST_KEPT = 1000
already_compiled: dict[str, bytes] = {}
newly_compiled: dict[str, bytes] = {}
"""Compiling the rules takes longer than checking a project. `host/compiled_rules.py` carries these between runs."""


class RegexError(PcheckError):
    pass


def expand(pattern: str, terms: Mapping[str, Sequence[str]], within: tuple[str, ...] = ()) -> str:
    """Write out each `{term}`."""

    def choices(match: re.Match[str]) -> str:
        name = match[1]
        if name in within:
            raise RegexError(f'the term "{name}" refers to itself')
        if name not in terms:
            return match[0]
        return f"(?:{expand('|'.join(terms[name]) or '(?!)', terms, (*within, name))})"

    expanded = TERM.sub(choices, pattern)
    if len(expanded) > _MOST_CHARACTERS:
        raise RegexError(f"with its terms written out it is over {_MOST_CHARACTERS:,} characters long")
    return expanded


def required_words(pattern: str) -> str:
    """The longest run of words, in lower case, that every match holds. It is empty if the pattern has a choice."""
    plain = re.sub(r"\\[bdswBDSW][*+?]?", ".", re.sub(r"\(\?(?:-?i)?:|(?<!\\)\)", "", pattern))
    if re.search(r"[|?*{\[\\]", plain):
        return ""
    return max(re.findall("[a-z-]+(?: [a-z-]+)*", plain.lower()), key=len, default="")


def _check_counts(pattern: str) -> None:
    """The library writes out a count's repeats when it compiles. Nested counts multiply, and others add up."""
    groups: list[list[int]] = [[]]  # For each open group, how often each counted piece in it is repeated.
    last: list[int] = []  # The same for the piece that a count would apply to.
    for piece in _PIECE.finditer(pattern):
        if piece["comment"]:
            continue
        if piece["count"]:
            last = [repeats * max(int(piece["count"]), 1) for repeats in last or [1]]
            if max(last) > _MOST_REPEATS:
                raise RegexError(f"its repeat counts multiply to more than {_MOST_REPEATS:,}")
            continue
        groups[-1] += last
        last = []
        if piece[0] == "(":
            groups.append([])
        elif piece[0] == ")" and len(groups) > 1:
            last = groups.pop()
    if sum(last) + sum(map(sum, groups)) > _MOST_REPEATS_IN_ALL:
        raise RegexError(f"its repeat counts add up to more than {_MOST_REPEATS_IN_ALL:,}")


@lru_cache(maxsize=1024)
def compiled(pattern: str) -> "regex.Pattern[str]":
    import regex  # Slow to load, and a git hook rarely searches anything.

    if kept := already_compiled.get(pattern):
        found: regex.Pattern[str] = pickle.loads(kept)
        return found
    if re.search(r"\{[1-9]|\{0\d", pattern):
        _check_counts(pattern)
    try:
        found = regex.compile(pattern, regex.IGNORECASE | regex.MULTILINE)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        raise RegexError(str(error)) from None
    if len(newly_compiled) < MOST_KEPT:
        newly_compiled[pattern] = pickle.dumps(found)
    return found


def search(pattern: str, text: str) -> "Match | None":
    try:
        return compiled(pattern).search(text, timeout=_seconds(text), concurrent=True)
    except (TimeoutError, MemoryError):
        raise _too_slow(pattern, text) from None


def find_all(pattern: str, text: str) -> list[Match]:
    return list(find_each(pattern, text))


def find_each(pattern: str, text: str, *, to_line_end: bool = False) -> Iterator[Match]:
    """The time limit runs while the caller works, so this is for callers that only note where each match is.

    With `to_line_end`, each match takes the rest of its line, so that a line is found once.
    """
    whole = rf"(?:{pattern})(?:(?<!\n).*)?" if to_line_end else pattern
    try:
        matches = _each_match(whole, text)
        yield from islice(matches, _MOST_MATCHES)
        if next(matches, None):
            raise RegexError(
                f"the regular expression {pattern[:60]} is over the limit of {_MOST_MATCHES:,} matches "
                "in one document; make it match less, or split the document"
            )
    except (TimeoutError, MemoryError):
        raise _too_slow(pattern, text) from None


def _each_match(pattern: str, text: str) -> Iterator[Match]:
    expression, seconds = compiled(pattern), _seconds(text)
    starts = openings(pattern)
    places = places_of(starts, text) if starts else None
    if places is None or len(places) > len(text) // _FEWEST_CHARACTERS_TO_A_PLACE + 1:
        yield from expression.finditer(text, timeout=seconds, concurrent=True)
        return
    end, deadline = 0, time.process_time() + seconds if places else 0
    for place in places:
        if place >= end and (match := expression.match(text, place, timeout=seconds, concurrent=True)):
            end = match.end()
            yield match
        if time.process_time() > deadline:
            raise TimeoutError


def is_found(pattern: str, text: str) -> bool:
    """Few headings and lines change between two saves, so the answers for short texts are kept."""
    return (_is_found_kept if len(text) < _SHORT else _is_found)(pattern, text)


def _is_found(pattern: str, text: str) -> bool:
    return search(pattern, text) is not None


_is_found_kept = lru_cache(maxsize=8192)(_is_found)


def _seconds(text: str) -> float:
    """A sound expression takes time in proportion to the text."""
    return SECONDS * (1 + len(text) // 2**20)


def _too_slow(pattern: str, text: str) -> RegexError:
    return RegexError(
        f"the regular expression {pattern[:60]} took over {_seconds(text):g} s; "
        "simplify it, or break up the document's longest lines"
    )
