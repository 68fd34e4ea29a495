"""Finds the parts of a document that a query asks for."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from pcheck.checks.context import Context
from pcheck.formats import patterns, regexes
from pcheck.formats.document import BOLD_LEVEL, CODE, CodeBlock, Document, Field, Item, Part, Section, between
from pcheck.formats.headings import aliases_of
from pcheck.model.protocol import Protocol
from pcheck.model.rules import Query

PREAMBLE = "preamble"
_SHORT = 1000
_LETTERS = re.compile(rf"[^\W_]+|{CODE}+")
_QUOTED = r'(?<!\w)"[^"\n]{0,500}+"|“[^“”\n]{0,500}+”|«[^«»\n]{0,500}+»|「[^「」\n]{0,500}+」'
_PATH = re.compile(r"(?<![\w./@-])[\w.@-]+(?:/[\w.@-]+)*\.\w+")


@lru_cache(maxsize=1024)
def _expanded(pattern: str, protocol: Protocol) -> str:
    return regexes.expand(pattern, protocol.terms)


@dataclass
class _Known:
    answers: dict[tuple[Query, bool], list[Part]] = field(default_factory=dict)
    filled: dict[tuple[int, int], bool] = field(default_factory=dict)
    sections: dict[tuple[str, ...], list[Section]] = field(default_factory=dict)


@lru_cache(maxsize=32)
def _known_about(_document: Document, _protocol: Protocol) -> _Known:
    """Clauses and checks repeat each other's queries, and saving one document leaves the others as they were."""
    return _Known()


class Finder:
    """Answers queries about one document, in one protocol's vocabulary."""

    def __init__(self, document: Document, context: Context) -> None:
        self.document = document
        self.protocol = context.protocol
        self._files = context.files
        self._title = document.title
        known = _known_about(document, context.protocol)
        self._answers, self._filled, self._sections = known.answers, known.filled, known.sections
        self._has_looked_for_files = False

    def find(self, query: Query, *, filled: bool = False, outer: tuple[Query, ...] = ()) -> list[Part]:
        """The parts in document order; none if they are too few.

        `filled` leaves out the hollow ones. `outer` holds the enclosing queries, whose sections bind this one.
        """
        parts = self.candidates(query, filled=filled, outer=outer)
        return parts if len(parts) >= query.at_least else []

    def first(self, query: Query, *, filled: bool) -> Part | None:
        """The first part, if the query holds. It stops reading as soon as that is known."""
        parts: Iterable[Part]
        if (
            query.line and query.unless is not None and not query.repeated
        ):  # The first line is usually enough.
            lines, pattern = (
                self.candidates(replace(query, unless=None), filled=False),
                self.regex(query.unless),
            )
            parts = (line for line in lines if self._matching([line], pattern, wanted=False))
        else:
            parts = self.candidates(query, filled=filled and bool(query.any or query.all))
        kept = filter(self.is_filled, parts) if filled and not query.placeholder else parts
        enough = list(islice(kept, query.at_least))
        return enough[0] if len(enough) == query.at_least else None

    def candidates(self, query: Query, *, filled: bool, outer: tuple[Query, ...] = ()) -> list[Part]:
        if outer:
            return self._candidates((query, *outer), filled)
        if (parts := self._answers.get((query, filled))) is None:
            parts = self._candidates((query,), filled)
            if not self._has_looked_for_files:  # That answer would be about more than the document.
                self._answers[query, filled] = parts
        return parts

    def _candidates(self, nest: tuple[Query, ...], filled: bool) -> list[Part]:
        if not all(self._scope(each.inside) for each in nest if each.inside):
            return []
        parts = list(self._select(nest, filled))
        for each in nest:
            if each.inside and parts:
                parts = _within(parts, self._scope(each.inside), keep=True)
            if each.not_in and parts:
                parts = _within(parts, self._scope(each.not_in), keep=False)
        return self._narrow(nest[0], parts, filled)

    def aliases(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(alias for name in names for alias in self.protocol.headings.get(name) or (name,))

    def sections(self, names: tuple[str, ...]) -> list[Section]:
        """The title names the subject, so it counts as a section only if it is nothing but the alias."""
        if names not in self._sections:
            aliases = aliases_of(self.aliases(names))
            self._sections[names] = [
                section
                for section, label in self.document.headings
                if (aliases.is_exactly if section is self._title else aliases.fits)(label)
            ]
        return self._sections[names]

    def name(self, part: Part) -> str:
        return name_key(part.key if isinstance(part, Field) else self.document.label(part))

    def regex(self, pattern: str) -> str:
        return _expanded(pattern, self.protocol)

    def is_filled(self, part: Part) -> bool:
        """Whether the author wrote something: a line with more of their own words than of placeholders."""
        if isinstance(part, CodeBlock):
            return True
        if not isinstance(part, Section):
            start, end = (part.value, part.end) if isinstance(part, Field) else self.document.line_of(part)
            span = start, max(end, part.end)
            if span not in self._filled:  # Many parts may share one long line.
                self._filled[span] = self.is_written(self.document.prose[slice(*span)])
            return self._filled[span]
        headings = {section.start for section in between(self.document.sections, part.head, part.end)}
        lines = re.compile(".+").finditer(self.document.prose, part.head, part.end)
        return any(line.start() not in headings and self.is_written(line[0]) for line in lines)

    def is_written(self, text: str) -> bool:
        return (_is_written_kept if len(text) < _SHORT else _is_written)(text, self.regex("{blank}"))

    def _select(self, nest: tuple[Query, ...], filled: bool) -> Sequence[Part]:
        document, query = self.document, nest[0]
        if query.any or query.all:
            groups = [self.find(each, filled=filled, outer=nest) for each in query.any or query.all]
            if query.all:
                return groups[0] if all(groups) else []
            by_place = {(part.start, part.head): part for group in reversed(groups) for part in group}
            return sorted(by_place.values(), key=lambda part: part.start)
        if query.section:
            return self.sections(query.section)
        if query.heading is not None:
            pattern = self.regex(query.heading)
            return [section for section, label in document.headings if regexes.is_found(pattern, label)]
        if query.field or query.front_matter:
            aliases = aliases_of(self.aliases(query.field or query.front_matter))
            return [
                f for f in document.fields if (query.field or f.front_matter) and aliases.is_exactly(f.key)
            ]
        if query.box:
            states = {"ticked": (True,), "unticked": (False,), "any": (True, False)}[query.box]
            return [item for item in document.items if item.ticked in states]
        if query.item:
            return [item for item in document.items if _is_kind(item, query.item)]
        if query.column:
            aliases = aliases_of(self.aliases(query.column))
            return [cell for cell in document.cells if aliases.is_exactly(cell.key)]
        if query.code is not None:
            pattern = f"^(?:{self.regex(query.code)})$"
            return [block for block in document.code if regexes.is_found(pattern, block.language)]
        if query.inline_code is not None:
            pattern = self.regex(query.inline_code)
            return [span for span in document.spans if regexes.is_found(pattern, document.label(span))]
        if query.quotation:
            quoted = _matches(document, _QUOTED, 0, len(document.prose))
            return sorted([*document.block_quotes, *quoted], key=lambda part: part.start)
        if query.names_file:
            self._has_looked_for_files = True
            paths = _PATH.finditer(document.words)
            return [Part(m.start(), m.end(), m.end()) for m in paths if self._is_file(m[0], query.names_file)]
        inside = next((each.inside for each in nest if each.inside), None)
        return self._words(query, self._scope(inside) if inside else [Part(0, 0, len(document.prose))])

    def _words(self, query: Query, scope: list[Part]) -> list[Part]:
        start, end = scope[0].start, max(part.end for part in scope)
        if query.within:
            around = self.find(query.within)
            if not around:
                return []
            # A pattern may look at the lines on either side of its match.
            first, last = min(part.start for part in around), max(part.end for part in around)
            start = max(start, self.document.line_start(first, lines_before=2))
            end = min(end, self.document.line_end(last, lines_after=2))
        pattern = self.regex(query.text or query.line or "{placeholder}")
        return (_lines if query.line else _matches)(self.document, pattern, start, end)

    def _is_file(self, path: str, kind: str) -> bool:
        fits = not patterns.fault(path) and (
            kind == "any" or patterns.matches(self.protocol.test_files, path)
        )
        return fits and any(not self._files.is_folder(found) for found in self._files.find(path))

    def _narrow(self, query: Query, parts: list[Part], filled: bool) -> list[Part]:
        for around, wanted in ((query.within, True), (query.outside, False)):
            if around and parts:
                parts = _within(parts, self.find(around), keep=wanted)
        for pattern, wanted in ((query.matches, True), (query.unless, False)):
            if pattern is not None:
                parts = self._matching(parts, self.regex(pattern), wanted=wanted)
        for inner, wanted in ((query.has, True), (query.lacks, False)):
            if inner and parts:
                holds = self._holder(inner)
                parts = [part for part in parts if holds(part) is wanted]
        if query.heads and parts:
            first_lines = [Part(each.start, each.head, each.head) for each in self.find(query.heads)]
            parts = _within(parts, first_lines, keep=True)
        if query.not_among and parts:
            names = set(map(self.name, self.find(query.not_among)))
            parts = [part for part in parts if self.name(part) not in names]
        if query.level:
            parts = [part for part in parts if isinstance(part, Section) and part.level == query.level]
        if query.repeated:
            parts = self._repeats(parts, under_one_heading=query.under_one_heading)
        if filled and not (query.any or query.all or query.placeholder):
            parts = [part for part in parts if self.is_filled(part)]
        return parts

    def _repeats(self, parts: list[Part], *, under_one_heading: bool) -> list[Part]:
        starts = [section.start for section, _ in self.document.headings] if under_one_heading else []
        first: dict[tuple[int, str], Part] = {}
        return [
            part
            for part in parts
            if first.setdefault((bisect_right(starts, part.start), self.name(part)), part) is not part
        ]

    def _holder(self, query: Query) -> Callable[[Part], bool]:
        """A test of whether the query holds within a part. Everything is counted within that part."""
        choices = [self._holder(each) for each in query.any or query.all]
        combine = any if query.any else all
        if choices and query == Query(any=query.any, all=query.all):
            return lambda parent: combine(holds(parent) for holds in choices)
        parts = self.candidates(query, filled=False)

        def holds(parent: Part) -> bool:
            inside = between(parts, parent.head if isinstance(parent, Section) else parent.start, parent.end)
            counted = inside if query.placeholder else filter(self.is_filled, inside)
            return len(list(islice(counted, query.at_least))) == query.at_least

        return holds

    def _scope(self, names: tuple[str, ...]) -> list[Part]:
        scope: list[Part] = list(self.sections(names)) if names else []
        if PREAMBLE in names:
            headings = (s for s in self.document.sections if s is not self._title and s.level < BOLD_LEVEL)
            scope.insert(0, Part(0, 0, next((s.start for s in headings), len(self.document.words))))
        return scope

    def _matching(self, parts: list[Part], pattern: str, *, wanted: bool) -> list[Part]:
        """A line is searched once, however many of the parts are on it."""
        document = self.document
        found_on_line: dict[tuple[int, int], bool] = {}

        def is_found(part: Part) -> bool:
            if isinstance(part, CodeBlock):
                return regexes.is_found(pattern, part.source)
            if isinstance(part, Field):
                return regexes.is_found(pattern, document.words[part.value : part.end].strip())
            span = (part.head, part.end) if isinstance(part, Section) else document.line_of(part)
            if span not in found_on_line:
                found_on_line[span] = regexes.is_found(pattern, document.prose[slice(*span)].strip())
            return found_on_line[span]

        return [part for part in parts if is_found(part) is wanted]


@lru_cache(maxsize=32)  # Clauses and checks repeat each other's searches.
def _matches(
    document: Document, pattern: str, start: int, end: int, *, to_line_end: bool = False
) -> list[Part]:
    found = regexes.find_each(pattern, document.prose[start:end], to_line_end=to_line_end)
    return [Part(start + m.start(), start + m.end(), start + m.end()) for m in found if m[0]]


@lru_cache(maxsize=16)
def _lines(document: Document, pattern: str, start: int, end: int) -> list[Part]:
    headings = {section.start for section in document.sections}
    lines = (document.line_of(part) for part in _matches(document, pattern, start, end, to_line_end=True))
    return [Part(first, last, last) for first, last in lines if first not in headings]


def name_key(text: str) -> str:
    """Names are equal whatever their case and spacing, and a heading quoted with its `#` is that heading."""
    return " ".join(text.casefold().split()).lstrip("# ")


def _is_written(text: str, blank: str) -> bool:
    return _letters(text) > 2 * sum(_letters(match[0]) for match in regexes.find_each(blank, text))


_is_written_kept = lru_cache(maxsize=4096)(_is_written)  # Few lines change between two saves.


def _letters(text: str) -> int:
    return sum(map(len, _LETTERS.findall(text)))


def _is_kind(item: Item, kind: str) -> bool:
    return {"any": True, "top": item.depth == 0, "numbered": item.number is not None}[kind]


def _within(parts: list[Part], scope: list[Part], *, keep: bool) -> list[Part]:
    starts: list[int] = []
    ends: list[int] = []
    for outer in scope:
        if not ends or outer.end > ends[-1]:
            starts.append(outer.start)
            ends.append(outer.end)

    def is_inside(part: Part) -> bool:
        at = bisect_right(starts, part.start)
        return at > 0 and part.start < ends[at - 1]

    return [part for part in parts if is_inside(part) is keep]
