"""Reads Markdown into a Document."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import Any

import pyromark

from pcheck.formats.boxes import mark_odd_boxes
from pcheck.formats.document import CODE, CodeBlock, Document, Field, Item, Part, Section
from pcheck.formats.markdown_limits import MOST_LIST_LEVELS, check_size, too_deep
from pcheck.formats.outline import close_sections, front_matter, inline_fields, row_field, soft_heading
from pcheck.formats.text import Text

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_STRIKETHROUGH
)
_UNREAD = ("CodeBlock", "Strikethrough", "Image")
_WRAPPED_WIDTH = 60
_RUNS_ON = re.compile(r"[ \t>]*(?![\w-]+:)(\w)")
_HTML = re.compile(r"<!--.*?(?:-->|\Z)|<(pre|code|script|style)\b.*?(?:</\1>|\Z)|</?(\w[^<>]*)>", re.S | re.I)
_TAG = re.compile(
    r"<!--|</?(?:a|b|i|u|s|p|br|hr|em|strong|code|pre|kbd|su[bp]|span|div|img|details|summary|h[1-6]|center"
    r"|t[dhr]|table|thead|tbody|[ou]l|li|del|ins|mark|small|picture|source|video|font|blockquote|section)"
    r"(?:\s+[\w-]+\s*=|\s+open|\s*/?>)",
    re.I,
)


@lru_cache(maxsize=32)
def read_markdown(path: str, content: str) -> Document:
    check_size(path, content)
    return _Reader(Text(path, content)).read()


class _Reader:
    def __init__(self, text: Text) -> None:
        self.document = Document(text, "", "", [])
        self._content = text.content
        self._words: list[str] = []
        self._prose: list[str] = []
        self._length = 0
        self._lists: list[int | None] = []
        self._open: list[Item] = []
        self._cells: list[tuple[int, int]] = []
        self._columns: list[tuple[int, int]] = []
        self._table_cells: list[tuple[tuple[int, int], tuple[int, int]]] = []
        self._paragraphs: list[tuple[int, int, int]] = []
        self._quote_starts: list[int] = []
        self._block = 0
        self._hidden = 0
        self._in_code_tag = False

    def read(self) -> Document:
        body, entries = front_matter(self._content)
        for entry in entries:
            self.document.fields.append(entry.field_at(self._length))
            for words, at in entry.pieces:
                self._add(words, at, at + len(words))
            self._break()
        self._body(body)
        document = self.document
        document.words, document.prose = "".join(self._words), "".join(self._prose)
        soft = (soft_heading(document, *paragraph) for paragraph in self._paragraphs)
        document.sections = close_sections(document, [*document.sections, *filter(None, soft)])
        for item in document.items:
            line_end = document.words.find("\n", item.start, item.end)
            item.head = item.end if line_end < 0 else line_end
        document.fields = inline_fields(document)
        document.cells = [
            Field(start, end, end, document.words[slice(*column)], start)
            for column, (start, end) in self._table_cells
        ]
        mark_odd_boxes(document)
        return document

    def _body(self, offset: int) -> None:
        source = re.sub("[\ud800-\udfff]", "\ufffd", self._content[offset:])
        # The parser counts bytes; each continuation byte before an offset is one too many.
        extra = [] if source.isascii() else [m.start() for m in re.finditer(rb"[\x80-\xbf]", source.encode())]
        event: Any
        for event, span in _PARSER.events_with_range(source):
            start, end = span["start"], span["end"]
            if extra:
                start, end = start - bisect_left(extra, start), end - bisect_left(extra, end)
            if isinstance(event, str):
                if event == "SoftBreak" and self._is_wrapped(start + offset, end + offset):
                    self._add(" ", start + offset, end + offset)
                else:
                    self._break()
                continue
            ((kind, value),) = event.items()
            if kind in ("Start", "End"):
                tag, detail = (value, None) if isinstance(value, str) else next(iter(value.items()))
                if kind == "Start":
                    self._start(tag, detail, start + offset, end + offset)
                else:
                    self._end(tag, detail)
            elif not self._hidden:
                self._leaf(kind, value, start + offset, end + offset)

    def _is_wrapped(self, start: int, end: int) -> bool:
        """A long line that runs on in lower case is one sentence. Other line ends part fields or steps."""
        width = start - self._content.rfind("\n", 0, start)
        following = _RUNS_ON.match(self._content, end)
        return width > _WRAPPED_WIDTH and following is not None and following[1].islower()

    def _leaf(self, kind: str, value: Any, start: int, end: int) -> None:
        if kind == "Text":
            self._add(value, start, end, code=self._in_code_tag)
        elif kind == "Code":
            self.document.spans.append(
                Part(self._length, self._length + len(value), self._length + len(value))
            )
            self._add(value, max(self._content.find(value, start, end), start), end, code=True)
        elif kind == "TaskListMarker" and self._open:
            self._open[-1].ticked = value
        elif kind == "InlineHtml":
            if value.lower() in ("<code>", "</code>"):
                self._in_code_tag = value[1] != "/"
            elif not _TAG.match(value):
                self._add(value, start, end)  # `<feature name>` is a placeholder, though it parses as a tag.
            elif value.lower().startswith("<br"):
                self._add(" ", start, end)

    def _start(self, tag: str, detail: Any, start: int, end: int) -> None:
        self._hidden += tag in _UNREAD
        if tag in ("Paragraph", "Heading", "TableHead", "TableRow"):
            self._break()
            self._block, self._cells, self._in_code_tag = self._length, [], False
            if tag == "Paragraph" and not self._open:
                self._paragraphs.append((self._length, start, end))
        elif tag == "TableCell":
            if self._cells:
                self._add(" | ", start, start)
            self._cells.append((self._length, self._length))
        elif tag == "List":
            self._break()
            self._lists.append(detail)
        elif tag == "Item":
            self._start_item(start)
        elif tag == "BlockQuote":
            self._quote_starts.append(self._length)
        elif tag == "CodeBlock":
            self._code_block(detail, start, end)
        elif tag == "Image" and self._is_a_whole_paragraph(start, end):
            self._add(CODE, start, end, code=True)  # A diagram is content, as a block of code is.
        elif tag == "HtmlBlock":
            self._html_block(start, end)

    def _is_a_whole_paragraph(self, start: int, end: int) -> bool:
        if not self._paragraphs:
            return False
        _, paragraph_start, paragraph_end = self._paragraphs[-1]
        return paragraph_start == start and not self._content[end:paragraph_end].strip()

    def _end(self, tag: str, detail: Any) -> None:
        self._hidden -= tag in _UNREAD
        if tag == "Heading":
            self.document.sections.append(Section(self._block, self._length, 0, int(detail[1])))
            self._break()
        elif tag == "TableCell":
            self._cells[-1] = (self._cells[-1][0], self._length)
        elif tag in ("TableHead", "TableRow"):
            if tag == "TableRow":
                self.document.items.append(Item(self._block, self._length, self._length))
                self._table_cells += zip(self._columns, self._cells, strict=False)
            else:
                self._columns = self._cells
            if len(self._cells) == 2:
                self.document.fields.append(row_field(*self._cells))
            self._break()
        elif tag == "List":
            self._lists.pop()
        elif tag == "Item":
            self._open.pop().end = self._length
            self._break()
        elif tag == "Paragraph":
            self._break()
        elif tag == "BlockQuote":
            self.document.block_quotes.append(Part(self._quote_starts.pop(), self._length, self._length))

    def _start_item(self, start: int) -> None:
        if len(self._lists) > MOST_LIST_LEVELS:
            raise too_deep(self.document.path, self.document.text.place(start, start).line)
        self._break()
        number = self._lists[-1]
        if number is not None:
            self._lists[-1] = number + 1
        self._open.append(Item(self._length, self._length, self._length, len(self._open), number))
        self.document.items.append(self._open[-1])
        self._add(" ", start, start + 1)  # Gives even an empty item a line of its own.

    def _code_block(self, detail: Any, start: int, end: int) -> None:
        language = "" if isinstance(detail, str) else "".join(detail["Fenced"].split()[:1])
        source = self._content[start:end]
        self._break()
        at = self._length
        self._add(CODE * min(len(source.partition("\n")[0]), 40), start, end, code=True)
        self.document.code.append(CodeBlock(at, self._length, self._length, language, source))
        self._break()

    def _html_block(self, start: int, end: int) -> None:
        self._break()
        at = start
        for match in _HTML.finditer(self._content, start, end):
            if match[2] and not _TAG.match(match[0]):
                continue
            self._add(self._content[at : match.start()], at, match.start())
            at = match.end()
            if heading := re.match(r"<(/?)(?:h([1-6])|summary)\b", match[0], re.I):
                if heading[1]:
                    level = int(heading[2] or 6)
                    self.document.sections.append(Section(self._block, self._length, 0, level))
                self._break()
                self._block = self._length
        self._add(self._content[at:end], at, end)
        self._break()

    def _add(self, words: str, start: int, end: int, *, code: bool = False) -> None:
        if words:
            self.document.runs.append((self._length, start, end))
            self._words.append(words)
            self._prose.append(CODE * len(words) if code else words.replace("\xa0", " "))
            self._length += len(words)

    def _break(self) -> None:
        at_item_start = self._open and self._length == self._open[-1].start + 1
        if self._words and not self._words[-1].endswith("\n") and not at_item_start:
            self._words.append("\n")
            self._prose.append("\n")
            self._length += 1
