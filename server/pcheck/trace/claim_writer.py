"""The ways to write a `Validates:` link into a test's source."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.formats.text import Text, printable
from pcheck.testing.source import read_source
from pcheck.testing.source.model import Definition

_CLAIM = re.compile(r"Validates\W{0,3}[:：]\W*\w", re.I)
_CLOSING_MARKS = " \t*/\"'."
_PLAIN_ID = re.compile(r"[\w.-]+")
_LONGEST_LINE = 120


@dataclass(frozen=True)
class Addition:
    offset: int
    text: str


def with_additions(content: str, additions: list[Addition]) -> str:
    for each in sorted(additions, key=lambda each: each.offset, reverse=True):
        content = content[: each.offset] + each.text + content[each.offset :]
    return content


def ways_to_claim(text: Text, test: Definition, name: str, feature: str | None) -> Iterator[list[Addition]]:
    """First by extending the test's own claim, if it has one, and then with a comment above it."""
    name = _for_a_comment(name)
    heading = [f"Feature: {_for_a_comment(feature)}"] if feature else []
    if extension := _extension(text, test, name):
        yield [extension, _comment_above(text, test, heading)] if heading else [extension]
    yield [_comment_above(text, test, [*heading, claim_of(name)])]


def claim_of(name: str) -> str:
    """A bare number needs a word before it, to be read as a requirement's."""
    label = "Requirements " if re.fullmatch(r"[\d.]+", name) else ""
    return f"Validates: {label}{name}"


def _for_a_comment(words: str) -> str:
    """Nothing in it may end the comment. In Java, even an escaped line break would."""
    return " ".join(printable(words).replace("\\", " ").split())


def _comment_mark(text: Text) -> str:
    return "#" if text.path.lower().endswith((".py", ".rb")) else "//"


def _comment_above(text: Text, test: Definition, lines: list[str]) -> Addition:
    first = text.line(test.first_line)
    indent = first.removesuffix(first.lstrip())
    comment = "".join(f"{indent}{_comment_mark(text)} {line}\n" for line in lines)
    return Addition(_start_of(text, test.first_line), comment)


def _extension(text: Text, test: Definition, name: str) -> Addition | None:
    """A name may hold marks that would close a docstring or a block, so only a line comment is extended with one."""
    is_plain = _PLAIN_ID.fullmatch(name)
    for number in _lines_of_notes(text, test):
        line = text.line(number)
        if _CLAIM.search(line) and (is_plain or line.lstrip().startswith(_comment_mark(text))):
            more = f", {name}" if is_plain else f"; {name}"
            if len(line) + len(more) <= _LONGEST_LINE:
                return Addition(_start_of(text, number) + len(line.rstrip(_CLOSING_MARKS)), more)
    return None


def _lines_of_notes(text: Text, test: Definition) -> list[int]:
    """Those of its docstring and of the comments in it or just above it. A title is left alone: it names the test."""
    comments = read_source(text.path, text.content).comments
    commented = {line for each in comments for line in range(each.line, each.end_line + 1)}
    first = test.first_line
    while first - 1 in commented and text.line(first - 1).lstrip().startswith(("#", "/", "*")):
        first -= 1
    docstring = test.description if text.path.lower().endswith(".py") else ""

    def is_note(number: int) -> bool:
        words = text.line(number).strip(_CLOSING_MARKS)
        return number in commented or bool(words and words in docstring)

    return list(filter(is_note, range(first, test.end_line + 1)))


def _start_of(text: Text, line: int) -> int:
    return text.offset(line, 0, "utf-32")
