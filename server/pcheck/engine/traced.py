"""A project's requirements and tasks, as its protocol says to read them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcheck.checks.context import Context
from pcheck.checks.coverage import mentions_in
from pcheck.checks.queries import Finder
from pcheck.formats import regexes
from pcheck.formats.document import Document, Item, Part
from pcheck.formats.text import is_markdown
from pcheck.model.check_types import of_type
from pcheck.model.checks.documents import Coverage
from pcheck.model.last_answers import LastAnswers
from pcheck.model.protocol import Protocol
from pcheck.model.rules import Query
from pcheck.model.tracing import Traced, TracedTask
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Notation, Requirement, read_requirements


@dataclass(frozen=True, eq=False)
class Defined:
    """A requirement, with the way in which it is written."""

    requirement: Requirement
    source: Traced
    is_item: bool = False
    """It has no id, so its words stand for one."""
    own_box: bool | None = None

    @property
    def id(self) -> str:
        return self.source.prefix + self.requirement.id


_DEFINED = LastAnswers[list[Defined]]()


def sources_of(protocol: Protocol) -> tuple[Traced, ...]:
    if protocol.traced:
        return protocol.traced
    checks = of_type(protocol.checks, Coverage).values()
    found = tuple(_as_traced(check) for check in checks if check.prefix or check.noun == Coverage.noun)
    if found or not protocol.documents:
        return found
    return (Traced(files=protocol.documents[:1]),)


def _as_traced(check: Coverage) -> Traced:
    return Traced(
        files=check.subjects,
        requirement=check.requirement,
        reference=check.reference,
        numbered=check.numbered,
        named=check.named,
        catch_all=check.catch_all,
        prefix=check.prefix,
        not_in=check.need_no_cover,
    )


def notation_of(source: Traced, protocol: Protocol) -> Notation:
    reference = source.reference and regexes.expand(source.reference, protocol.terms)
    return Notation(
        regexes.expand(source.requirement, protocol.terms), reference, source.numbered, source.named
    )


def requirements_of(context: Context) -> list[Requirement]:
    """In the order of their documents, each under the id that the matrix shows."""
    return [replace(each.requirement, id=each.id) for each in definitions_of(context)]


def definitions_of(context: Context) -> list[Defined]:
    found: dict[tuple[str, str], Defined] = {}
    for source in sources_of(context.protocol):
        for path in _markdown_paths(source.files, context):
            for each in _defined_in_file(path, source, context):
                found.setdefault((path, each.id), each)
    return sorted(found.values(), key=lambda each: (each.requirement.place.path, each.requirement.place.line))


def _defined_in_file(path: str, source: Traced, context: Context) -> list[Defined]:
    return _DEFINED.get(
        (path, context.project, source),
        (context.text(path).digest, context.protocol),
        lambda: defined_in(context.document(path), source, context),
    )


def defined_in(document: Document, source: Traced, context: Context) -> list[Defined]:
    finder = Finder(document, context)
    left_out = (
        [document.place(Part(each.start, each.end, each.end)) for each in finder.sections(source.not_in)]
        if source.not_in
        else []
    )
    requirements = read_requirements(document, notation_of(source, context.protocol))
    if not requirements and source.otherwise_items_in:
        items = finder.find(Query(item="top", inside=source.otherwise_items_in), filled=True)
        return [_as_requirement(item, document, source) for item in items if isinstance(item, Item)]
    return [
        Defined(each, source)
        for each in requirements
        if not any(section.holds(each.place) for section in left_out)
    ]


def _as_requirement(item: Item, document: Document, source: Traced) -> Defined:
    name, text = (document.words[item.start : end].strip() for end in (item.head, item.end))
    return Defined(Requirement(name, document.place(item), text), source, is_item=True, own_box=item.ticked)


def tasks_of(definitions: list[Defined], context: Context) -> dict[Defined, list[TracedTask]]:
    """The tasks that refer to each requirement. A criterion's own box is its task."""
    found: dict[Defined, list[TracedTask]] = {}
    paths = _markdown_paths(context.protocol.tasks or _covering_files(context.protocol), context)
    documents = list(map(context.document, paths))
    for source in dict.fromkeys(each.source for each in definitions):
        own = {each.requirement: each for each in definitions if each.source == source and not each.is_item}
        notation = notation_of(source, context.protocol)
        index = RequirementIndex(own, [notation])
        for document in documents if own else ():
            boxes = _innermost_boxes(document)
            by_task: dict[int, list[Requirement]] = {}
            for mention in mentions_in(document, notation, index, source.catch_all, context):
                if mention.place.line in boxes:
                    by_task.setdefault(boxes[mention.place.line], []).extend(index.covered([mention]))
            for number, requirements in sorted(by_task.items()):
                task = as_task(document.items[number], document)
                for requirement in dict.fromkeys(requirements):
                    found.setdefault(own[requirement], []).append(task)
    for each in definitions:
        if each.own_box is not None:
            found[each] = [TracedTask(each.requirement.place, each.requirement.text, each.own_box)]
    return found


def as_task(item: Item, document: Document) -> TracedTask:
    return TracedTask(document.place(item), document.words[item.start : item.end].strip(), bool(item.ticked))


def _innermost_boxes(document: Document) -> dict[int, int]:
    """For each line that is part of a task, the task's position among the document's items."""
    boxes: dict[int, int] = {}
    for number, item in enumerate(document.items):
        if item.ticked is not None:
            whole = document.place(Part(item.start, item.end - 1, item.end - 1))
            boxes |= dict.fromkeys(range(whole.line, whole.end_line + 1), number)
    return boxes


def _covering_files(protocol: Protocol) -> tuple[str, ...]:
    return tuple(pattern for check in of_type(protocol.checks, Coverage).values() for pattern in check.by)


def _markdown_paths(patterns: tuple[str, ...], context: Context) -> Iterator[str]:
    for path in dict.fromkeys(path for pattern in patterns for path in context.find(pattern)):
        if is_markdown(path) and not context.files.is_folder(path):
            yield path
