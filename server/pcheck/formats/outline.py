"""The structure that people give to Markdown and its grammar does not: front matter, fields, soft headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pcheck.formats.document import BOLD_LEVEL, LABEL_LEVEL, Document, Field, Section

_FRONT_MATTER = re.compile(
    r"\n*(---|\+\+\+)[ \t]*\n(?=\s*[^\s#].*[:=]|#)((?:.*\n)*?)(?:\1|\.\.\.)[ \t]*$", re.M
)
_ENTRY = re.compile(r"""[ \t]*["']?([^\s:=#"'-][^:="']*+)["']?[ \t]*[:=](?:[ \t]+|$)(.*)""")
_FIELD = re.compile(
    r"(?:^|(?<= \| )) *+([^\n:：|]{1,48}?) *+[:：](?!//) *(.*?)(?= \| [^\n:：|]{1,48}[:：]|$)", re.M
)
_BOLD_LINE = re.compile(
    r"[^\w*_\n]{0,4}(\*\*|__)(?:(?!\1)[^\n]){1,80}\1 *+(?:[*_]*\([^)\n]*\)[*_]*)? *+[:：]? *+\\?"
)
_LABEL_LINE = re.compile(r"(?:\S+ ){0,3}\S{1,24}[:：] *")


@dataclass
class Entry:
    """A front matter entry, as pieces of text with their offsets."""

    key: str
    pieces: list[tuple[str, int]]

    def field_at(self, start: int) -> Field:
        end = start + sum(len(words) for words, _ in self.pieces)
        return Field(start, end, end, self.key, start + len(self.key) + 2, front_matter=True)


def front_matter(content: str) -> tuple[int, list[Entry]]:
    """Where the body starts, and the entries before it. Read by line, so that broken YAML still shows its keys."""
    block = _FRONT_MATTER.match(content)
    if not block:
        return 0, []
    entries: list[Entry] = []
    at = block.start(2)
    for line in block[2].split("\n"):
        if entry := _ENTRY.match(line):
            key = entry[1].rstrip()
            pieces = [(key, at + entry.start(1)), (": ", at + entry.end(1))]
            entries.append(Entry(key, [*pieces, _value(entry[2], at + entry.start(2))]))
        elif entries and line.strip() and not line.lstrip().startswith("#"):
            entries[-1].pieces += [(" ", at), _value(line, at)]
        at += len(line) + 1
    return block.end(), entries


def _value(text: str, at: int) -> tuple[str, int]:
    value = re.sub(r"(^|\s)#(\s.*|$)", "", text).rstrip(" \t\"']")
    bare = value.lstrip(" \t\"'[-|>")
    # Brackets make a YAML list, but `[DATE]` is a template's blank and has to stay one.
    if re.fullmatch(r"\W*\[(?:[A-Z][A-Z_ -]*|name|date|[a-zA-Z]+(?: [a-z]+)+)", value):
        return f"[{bare}]", at + len(value) - len(bare) - 1
    return bare, at + len(value) - len(bare)


def row_field(key: tuple[int, int], value: tuple[int, int]) -> Field:
    """A two-column table row. Its key is filled in once the words are known."""
    return Field(key[0], value[1], value[1], "", value[0])


def inline_fields(document: Document) -> list[Field]:
    """All the fields, in order: those already found, and each `Key: value` on a line."""
    found = {field.start: field for field in document.fields}
    for field in document.fields:
        field.key = field.key or document.words[field.start : field.value].rstrip(" |:：")
    for match in _field_matches(document.words):
        start = match.start(1)
        found.setdefault(start, Field(start, match.end(), match.end(), match[1], match.start(2)))
    return sorted(found.values(), key=lambda field: field.start)


def _field_matches(words: str) -> Iterator[re.Match[str]]:
    """A field starts a line or a table's cell, so the expression is not tried anywhere else."""
    start = 0
    for line in words.split("\n"):
        if " | " in line:
            yield from _FIELD.finditer(words, start, start + len(line))
        elif (":" in line or "：" in line) and (match := _FIELD.match(words, start)):
            yield match
        start += len(line) + 1


def soft_heading(document: Document, at: int, start: int, end: int) -> Section | None:
    """A paragraph that opens with a bold line, or with a short label and a colon, is used as a heading."""
    source = document.text.content[start:end].partition("\n")[0]
    head = document.words.find("\n", at)
    label = document.words[at:head]
    if _BOLD_LINE.fullmatch(source) and not label.endswith((".", "。", "!")):
        return Section(at, head, 0, BOLD_LEVEL)
    return Section(at, head, 0, LABEL_LEVEL) if _LABEL_LINE.fullmatch(label) else None


def close_sections(document: Document, sections: list[Section]) -> list[Section]:
    """Each section runs to the next heading of its rank or higher."""
    sections.sort(key=lambda section: section.start)
    open_sections: list[Section] = []
    for section in sections:
        previous = open_sections[-1] if open_sections else None
        if previous and previous.level == section.level == BOLD_LEVEL and previous.head + 1 == section.start:
            section.level = LABEL_LEVEL  # Two bold lines in a row are a heading and its subheading.
        while open_sections and open_sections[-1].level >= section.level:
            open_sections.pop().end = section.start
        section.end = len(document.words)
        open_sections.append(section)
    return sections
