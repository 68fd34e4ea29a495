"""What tests say that they validate: `Validates: FR-002`, and Kiro's `Feature: NAME`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from pcheck.testing.source.model import Comment, Definition, Group, SourceFile

_VALIDATES = re.compile(r"Validates\W{0,3}[:：]\s*(.+)", re.I)
_FEATURE = re.compile(r"Feature\W{0,3}[:：]\W{0,4}(\w(?:[\w.-]*\w)?)")
_PROPERTY = re.compile(r"\bProperty (\d+\w*)")
COMMENT_STARTS = ("#", "//", "/*", "*")


@dataclass(frozen=True)
class Claim:
    text: str
    """What follows `Validates:`."""
    feature: str | None
    """The spec that its ids belong to, if the test says."""


@dataclass(frozen=True)
class Note:
    """The title, docstring and comments of a test or of a group around it, or a comment about many tests."""

    text: str
    feature: str | None
    """What the nearest `Feature:` says, or else the only one in the file."""
    is_feature_near: bool
    """It was said of this test, or of something around it."""
    is_own: bool
    is_general: bool
    """It is about a whole file, or a stretch of one."""


@dataclass(eq=False)
class _Scope:
    """The file, a group or a test, with the words that are about it."""

    first_line: int
    end_line: int
    parent: "_Scope | None"
    notes: list[str]
    is_test: bool = False
    sections: list[Comment] = field(default_factory=list)
    """Comments directly in it that belong to no one test. Each speaks for what follows, up to the next."""


class FileClaims:
    """A claim may stand in a test's title, docstring or comments, in those of a group around it, in a comment
    of its own further up, or in the file's header.
    """

    def __init__(
        self, source: SourceFile, text: str, names_something: Callable[[str], object] = _VALIDATES.search
    ) -> None:
        """Only the comments that name something, or a feature, are read."""
        self._file = _Scope(0, text.count("\n") + 2, None, [])
        self._scopes = self._nested([*source.groups, *source.tests])
        self._ordered = [self._file, *self._scopes.values()]
        self._starts = [scope.first_line for scope in self._ordered]
        # Of several scopes that start on one line, a comment above is about the outermost.
        self._starting_at = {scope.first_line: scope for scope in reversed(self._ordered)}
        lines = text.split("\n")
        for comment in _blocks(source.comments, lines):
            if names_something(comment.text) or _FEATURE.search(comment.text):
                self._attach(comment, lines)
        features = set(_FEATURE.findall(text))
        self._only_feature = features.pop() if len(features) == 1 else None

    def of(self, test: Definition | Group) -> tuple[Claim, ...]:
        """The nearest claim comes first."""
        levels = list(self._levels(self._scopes[test], test.first_line))
        nearest_feature = self._feature(levels)
        claims = []
        for level in levels:
            if said := _VALIDATES.findall(level):
                claims.append(Claim(", ".join(said), self._feature([level], nearest_feature)))
        return tuple(claims)

    def notes_on(self, test: Definition) -> Iterator[Note]:
        """All the words that apply to a test, the nearest first."""
        levels = list(self._levels(self._scopes[test], test.first_line))
        nearest_feature = self._feature(levels)
        own, *groups = [
            "\n".join(scope.notes) for scope in self._outwards(self._scopes[test]) if scope.parent
        ]
        is_feature_near = any(map(_FEATURE.search, levels))
        for level in filter(None, levels):
            feature = self._feature([level], nearest_feature)
            yield Note(
                level,
                feature,
                is_feature_near=is_feature_near,
                is_own=level == own,
                is_general=level != own and level not in groups,
            )

    @staticmethod
    def _outwards(innermost: _Scope) -> Iterator[_Scope]:
        scope: _Scope | None = innermost
        while scope:
            yield scope
            scope = scope.parent

    def feature_at(self, line: int) -> str | None:
        """The feature that the ids on this line belong to."""
        return self._feature(self._levels(self._scope_at(line), line))

    def _feature(self, levels: Iterable[str], otherwise: str | None = None) -> str | None:
        for level in levels:
            if named := _FEATURE.search(level):
                return named[1]
        return otherwise or self._only_feature

    def _levels(self, innermost: _Scope, line: int) -> Iterator[str]:
        """The words that apply to a line, from the inside out."""
        for scope in self._outwards(innermost):
            if above := bisect_right(scope.sections, line, key=lambda comment: comment.line):
                yield scope.sections[above - 1].text
            yield "\n".join(scope.notes)

    def _nested(self, members: list[Group | Definition]) -> dict[Group | Definition, _Scope]:
        scopes: dict[Group | Definition, _Scope] = {}
        around = self._file
        for member in sorted(members, key=lambda each: (each.first_line, -each.end_line)):
            while around.parent and (around.is_test or around.end_line < member.end_line):
                around = around.parent
            notes = [member.name, member.description]
            around = _Scope(member.first_line, member.end_line, around, notes, isinstance(member, Definition))
            scopes[member] = around
        return scopes

    def _scope_at(self, line: int) -> _Scope:
        scope = self._ordered[bisect_right(self._starts, line) - 1]
        while scope.parent and scope.end_line < line:
            scope = scope.parent
        return scope

    def _attach(self, comment: Comment, lines: list[str]) -> None:
        scope = self._scope_at(comment.line)
        below = self._starting_at.get(comment.end_line + 1)
        if scope.is_test or scope.first_line == comment.line or _names_its_property(comment, scope):
            scope.notes.append(comment.text)
        elif below:
            below.notes.append(comment.text)
            below.first_line = comment.line
            self._starts[bisect_left(self._starts, comment.end_line + 1)] = comment.line
        elif scope is self._file and self._is_header(comment, lines):
            scope.notes.append(comment.text)
        else:
            scope.sections.append(comment)

    def _is_header(self, comment: Comment, lines: list[str]) -> bool:
        """It comes before every test, and other code such as the imports stands between."""
        first_test = self._starts[1] if len(self._starts) > 1 else len(lines)
        between = (line.strip() for line in lines[comment.end_line : first_test - 1])
        return any(line and not line.startswith(COMMENT_STARTS) for line in between)


def _names_its_property(comment: Comment, scope: _Scope) -> bool:
    """Kiro calls a group "Property 3: …", and may put that property's comment inside it, above its first test."""
    title = _PROPERTY.search(scope.notes[0]) if scope.parent else None
    return title is not None and title[1] in _PROPERTY.findall(comment.text)


def _blocks(comments: Iterable[Comment], lines: list[str]) -> Iterator[Comment]:
    """Joins comments that fill adjacent lines."""
    block: list[Comment] = []

    def fills_line(comment: Comment) -> bool:
        return comment.line <= len(lines) and lines[comment.line - 1].lstrip().startswith(COMMENT_STARTS)

    for comment in sorted(comments, key=lambda each: each.line):
        if block and not (
            comment.line == block[-1].end_line + 1 and all(map(fills_line, (comment, block[-1])))
        ):
            yield _joined(block)
            block = []
        block.append(comment)
    if block:
        yield _joined(block)


def _joined(block: list[Comment]) -> Comment:
    return Comment("\n".join(each.text for each in block), block[0].line, block[-1].end_line)
