"""The ticked tasks of a document, and the files and identifiers that each says it wrote."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pcheck.formats import regexes
from pcheck.formats.document import CODE, Document, Item, Part, between


class Wording:
    """The protocol's terms, each written out once."""

    def __init__(self, terms: Mapping[str, Sequence[str]]) -> None:
        self._terms = terms
        self._patterns: dict[str, str] = {}

    def is_in(self, pattern: str, text: str) -> bool:
        return regexes.is_found(self._expanded(pattern), text)

    def find_all(self, pattern: str, text: str) -> list[regexes.Match]:
        return regexes.find_all(self._expanded(pattern), text)

    def _expanded(self, pattern: str) -> str:
        if pattern not in self._patterns:
            self._patterns[pattern] = regexes.expand(pattern, self._terms)
        return self._patterns[pattern]


@dataclass(frozen=True)
class Task:
    document: Document
    item: Item
    end: int
    """Where its own words end: at the first task inside it, if there is one."""

    @property
    def text(self) -> str:
        return self.document.words[self.item.start : self.end].strip()

    @property
    def title(self) -> str:
        return " ".join(self.text.partition("\n")[0].split())


@dataclass(frozen=True)
class Claim:
    name: str
    part: Part
    is_file: bool
    is_detail: bool = False
    """It stands under the task's title, among steps that are rarely followed to the letter."""
    contents: tuple[str, ...] = ()
    """The identifiers that the task names, where the file is only the place to put them."""


def ticked_tasks(document: Document, wording: Wording) -> list[Task]:
    """Without those that were ticked to close them, and say that the work was dropped or done in another way."""
    boxes = [item for item in document.items if item.ticked is not None]
    tasks = []
    for item, following in zip(boxes, [*boxes[1:], None], strict=False):
        if not item.ticked:
            continue
        task = Task(document, item, min(item.end, following.start) if following else item.end)
        is_struck_out = "~~" in document.text.line(document.place(item).line)
        if not is_struck_out and not wording.is_in("{task_set_aside}", document.prose[item.start : task.end]):
            tasks.append(task)
    return tasks


def claims_of(task: Task, wording: Wording) -> list[Claim]:
    claims: dict[str, Claim] = {}
    for sentence in wording.find_all("{task_sentence}", task.document.prose[task.item.start : task.end]):
        start, end = (task.item.start + offset for offset in sentence.span())
        for claim in _claims_in(task, start, end, wording):
            claims.setdefault(claim.name, claim)
    return list(claims.values())


def _claims_in(task: Task, start: int, end: int, wording: Wording) -> Iterator[Claim]:
    """A sentence claims only what it says to create. A name that it merely mentions may be anyone's."""
    document = task.document
    words, prose = document.words[start:end], document.prose[start:end]
    if not wording.is_in("{creating}|{creating_last}", prose) or wording.is_in("{removing}", prose):
        return
    asides = [match.span() for match in wording.find_all("{task_aside}", prose)]
    spans = between(document.spans, start, end)

    def found(term: str) -> Iterator[tuple[str, Part]]:
        for match in wording.find_all(term, words):
            part = Part(start + match.start(), start + match.end(), start + match.end())
            is_aside = any(first <= match.start() < last for first, last in asides)
            if not is_aside and not _is_in_longer_code(part, spans, document):
                yield match[0], part

    def around(part: Part) -> tuple[str, str]:
        return prose[: part.start - start].rstrip(CODE), prose[part.end - start :].lstrip(CODE)

    def is_place(part: Part) -> bool:
        before, after = around(part)
        return wording.is_in(r"{before_place}\Z", before) or wording.is_in(r"\A{after_place}", after)

    def is_created(part: Part) -> bool:
        before, after = around(part)
        if wording.is_in(r"\A(?:{not_the_name})", after):
            return False
        if wording.is_in(r"{creating}{before_created}\Z", before[-120:]):
            return True
        return wording.is_in(r"\A{after_created}{creating_last}", after)

    files = list(found("{source_path}"))
    is_detail = "\n" in document.words[task.item.start : start].lstrip()
    is_about_prose = not files and wording.is_in("{names_a_document}", words)
    for name, part in () if is_about_prose else found("{task_identifier}"):
        is_code = prose[part.start - start] == CODE
        is_plain_code = wording.is_in(r"\A{plain_identifier}", words[part.start - start :])
        is_in_path = any(path.start <= part.start < path.end for _, path in files)
        if (is_code or is_plain_code) and not is_in_path and is_created(part):
            yield Claim(name, part, is_file=False, is_detail=is_detail)
    for path, part in files:
        if wording.is_in("{unwritten_path}", path):
            continue
        if is_created(part):
            yield Claim(path, part, is_file=True)
        elif "/" in path and is_place(part):
            contents = (
                match[0] for match in wording.find_all("{task_identifier}", task.text.replace(path, " "))
            )
            yield Claim(path, part, is_file=True, contents=tuple(contents))


def _is_in_longer_code(part: Part, spans: list[Part], document: Document) -> bool:
    """As a name is in a command or an expression. A call, or a method with its class, is still only a name."""
    for span in spans:
        if span.start <= part.start < span.end:
            before, after = document.words[span.start : part.start], document.words[part.end : span.end]
            return not re.fullmatch(r"(?:[A-Z]\w+(?:\.|::|#))?", before) or after[:1] not in ("", "(", "<")
    return False
