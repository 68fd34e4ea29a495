"""`coverage`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from pcheck.checks.context import Context, MissingError
from pcheck.checks.queries import Finder
from pcheck.formats import regexes
from pcheck.formats.document import Document, Part
from pcheck.formats.text import Text, is_markdown
from pcheck.formats.wording import count, nearest, series
from pcheck.model.checks.documents import Coverage
from pcheck.model.report import Finding, Judge, Result
from pcheck.testing.source import read_source
from pcheck.trace.claims import FileClaims
from pcheck.trace.index import LinkedTest, Task, Trace, linked_test
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Notation, Reference, Requirement, read_references, read_requirements

# Finding a near match is slow, so it is done for the first unknown ids only, among their neighbours in the alphabet.
_MOST_SUGGESTIONS = 50
_NEIGHBOURS = 100
_LONGEST_COMPARED = 200
_FEWEST_IN_CATCH_ALL = 5
_FEWEST_IN_A_LONG_LIST = 30


def notation_of(check: Coverage, context: Context) -> Notation:
    terms = context.protocol.terms
    reference = check.reference and regexes.expand(check.reference, terms)
    return Notation(regexes.expand(check.requirement, terms), reference, check.numbered, check.named)


def trace(check: Coverage, context: Context) -> Trace:
    notation, documents = notation_of(check, context), context.documents(check)
    requirements = [each for document in documents for each in read_requirements(document, notation)]
    index = RequirementIndex(requirements, [notation])
    names = tuple(requirement.id for requirement in requirements)
    defining = {document.path for document in documents}
    found = dict.fromkeys(path for pattern in check.by for path in context.find(pattern))
    sources = [path for path in found if path not in defining and not context.files.is_folder(path)]
    sources = [path for path in sources if not _has_another_spec(path, defining, context)] or sources
    references: list[Reference] = []
    tasks: list[Task] = []
    tests: list[LinkedTest] = []
    for path in sources:
        if is_markdown(path):
            document = context.document(path)
            mentions = mentions_in(document, notation, index, check.catch_all, context)
            tasks += _tasks(document, mentions)
        else:
            mentions, linked = _in_code(context.text(path), notation, names, index)
            tests += linked
        references += mentions
    return Trace(index, references, sources, tasks, tests)


def _has_another_spec(path: str, specs: Collection[str], context: Context) -> bool:
    """`tasks-phase2.md` cites `requirements-phase2.md`, if there is one, and its numbers are not this spec's."""
    file = PurePosixPath(path)
    ending = re.sub(r"\A[^-_.]+", "", file.name)
    companions = (file.with_name(PurePosixPath(spec).stem + ending).as_posix() for spec in specs)
    is_variant = is_markdown(path) and ending != file.suffix
    return is_variant and any(each not in specs and context.files.exists(each) for each in companions)


def mentions_in(
    document: Document, notation: Notation, index: RequirementIndex, catch_all: str | None, context: Context
) -> list[Reference]:
    """In Markdown, a comment or an example covers nothing."""
    words, names = _without_settled(document, context), tuple(requirement.id for requirement in index)
    mentions = list(
        read_references(words, lambda start, end: document.place(Part(start, end, end)), notation, names)
    )
    pattern = catch_all and regexes.expand(catch_all, context.protocol.terms)
    catch_alls = [each for each in mentions if pattern and _is_catch_all(each, document, index, pattern)]
    ends = {(each.place.line, end) for each in catch_alls for end in (each.id, each.through)}
    return [each for each in mentions if (each.place.line, each.id) not in ends]


def _is_catch_all(reference: Reference, document: Document, index: RequirementIndex, pattern: str) -> bool:
    """`FR-001 to FR-020: all are met` does not say which work delivers any of them."""
    if not reference.through:
        return False
    if len(index) >= _FEWEST_IN_CATCH_ALL and len(index.covered([reference])) == len(index):
        return True
    return regexes.is_found(pattern, document.text.line(reference.place.line))


def _tasks(document: Document, mentions: list[Reference]) -> Iterator[Task]:
    """A task refers to what it mentions, and to what the items under it mention."""
    by_line = sorted(mentions, key=lambda each: each.place.line)
    lines = [each.place.line for each in by_line]
    for item in document.items:
        if item.ticked is not None:
            whole = document.place(Part(item.start, item.end, item.end))
            inside = by_line[bisect_left(lines, whole.line) : bisect_right(lines, whole.end_line)]
            yield Task(document.place(item), item.ticked, tuple(inside))


def _in_code(
    text: Text, notation: Notation, names: Sequence[str], index: RequirementIndex
) -> tuple[list[Reference], list[LinkedTest]]:
    """In a test, a comment is how it says what it covers. A test of another feature covers nothing here."""
    mentions = list(read_references(text.content, text.place, notation, names))
    if not mentions:
        return [], []
    source = read_source(text.path, text.content)
    claims = FileClaims(source, text.content)
    mentions = [replace(each, feature=claims.feature_at(each.place.line)) for each in mentions]
    tests = [linked_test(test.id, test.line, claims.of(test), index) for test in source.tests]
    return [each for each in mentions if not index.is_about_another_spec(each)], tests


def _without_settled(document: Document, context: Context) -> str:
    """Ruling a requirement out is not covering it, so such sections are blanked."""
    pieces, done = [], 0
    for section in Finder(document, context).sections(("settled",)):
        if section.start >= done:
            pieces += [document.words[done : section.start], " " * (section.end - section.start)]
            done = section.end
    return "".join([*pieces, document.words[done:]])


def coverage(name: str, check: Coverage, context: Context) -> Result:
    found = trace(check, context)
    if not found.sources:
        raise MissingError(check.by[0])
    where = series((path.rpartition("/")[2] for path in found.sources), "or", most=3)
    # Bare numbers may count anything, so they are unknown only beside a spec that numbers such things.
    are_bare_numbers = check.numbered or check.noun != Coverage.noun
    if not found.references or (are_bare_numbers and not len(found.requirements)):
        return _without_ids(name, check, found, where, context)
    if check.opt_in and not _opts_in(check, found, context):
        return _without_ids(name, check, found, where, context)
    covered = set(found.requirements.covered(found.references))
    excused = _needing_no_cover(check, found.requirements, context)
    uncovered = [each for each in found.requirements if each not in covered and each not in excused]
    unknown = [
        reference
        for reference in found.references
        if not found.requirements.knows(reference) and not _is_said_to_be_withdrawn(reference, context)
    ]
    are_strays = check.ignore_strays and bool(uncovered or not covered) and _are_strays(found)
    if are_strays and not unknown:
        return _without_ids(name, check, found, where, context)
    findings = [
        Finding(
            "uncovered-requirement",
            each.place,
            f"Nothing in {where} refers to {_called(each.id, check)}",
            check.fix or "Cover it there, by its id.",
            about=each.id,
        )
        for each in ([] if are_strays else uncovered)
    ]
    findings += _unknown_findings(unknown, uncovered, check.noun)
    reason = (
        f"{len(found.requirements) - len(uncovered)} of {count(len(found.requirements), check.noun)} covered"
    )
    reason += f"; {count(len(unknown), 'unknown reference')}" if unknown else ""
    return Result(name, Judge.RULE, reason, tuple(findings))


def _is_said_to_be_withdrawn(reference: Reference, context: Context) -> bool:
    place = reference.place
    rest_of_line = context.text(place.path).line(place.end_line)[place.end_column - 1 :]
    return regexes.is_found(
        regexes.expand("{said_to_be_withdrawn}", context.protocol.terms), rest_of_line[:80]
    )


def _opts_in(check: Coverage, found: Trace, context: Context) -> bool:
    """Whether the author has written a reference on purpose, rather than used a requirement's words."""
    notation = notation_of(check, context)
    texts = (
        context.document(path).words if is_markdown(path) else context.text(path).content
        for path in found.sources
    )
    return any(regexes.is_found(notation.reference or notation.requirement, text) for text in texts)


def _needing_no_cover(check: Coverage, requirements: RequirementIndex, context: Context) -> set[Requirement]:
    excused: set[Requirement] = set()
    for document in context.documents(check) if check.need_no_cover else ():
        for section in Finder(document, context).sections(check.need_no_cover):
            whole = document.place(Part(section.start, section.end, section.end))
            excused.update(each for each in requirements if whole.holds(each.place))
    return excused


def _called(name: str, check: Coverage) -> str:
    return name if check.noun == Coverage.noun else f"{check.noun} {name}"


def _are_strays(found: Trace) -> bool:
    """Whether so few are named that the authors do not mean to name them all.

    A line outside the tasks counts once, however many it names, since it is a remark in passing.
    """
    in_tasks = {reference for task in found.tasks for reference in task.references}
    remarks = {(each.place.path, each.place.line) for each in found.references if each not in in_tasks}
    covered = len(found.requirements.covered(found.references))
    named, total = (
        min(covered, len(found.requirements.covered(in_tasks)) + len(remarks)),
        len(found.requirements),
    )
    if 4 * named < total or (named == 1 and total > 2):
        return True
    # In a long list, a few tasks that name many requirements do not show that the other tasks were meant to.
    citing = sum(1 for task in found.tasks if task.references)
    return (
        len(found.tasks) >= _FEWEST_IN_A_LONG_LIST and 3 * citing < len(found.tasks) and 4 * named < 3 * total
    )


def _unknown_findings(unknown: list[Reference], uncovered: list[Requirement], noun: str) -> Iterator[Finding]:
    ids = sorted({each.id for each in uncovered if len(each.id) <= _LONGEST_COMPARED})
    meant: dict[str, str] = {}
    for name in list(dict.fromkeys(reference.id for reference in unknown))[:_MOST_SUGGESTIONS]:
        at = bisect_left(ids, name)
        if close := nearest(name[:_LONGEST_COMPARED], ids[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS], 1):
            meant[name] = close[0]
    for reference in unknown:
        likely = meant.get(reference.id)
        fix = f"Did you mean {likely}?" if likely else f"Correct the reference, or add the {noun}."
        place = reference.place
        is_written_in_full = place.end_column - place.column == len(
            reference.id
        )  # Unlike the 002 of FR-001/002.
        yield Finding(
            "unknown-requirement",
            reference.place,
            f"There is no {noun} {reference.id}",
            fix,
            reference.id,
            replacement=likely if is_written_in_full else None,
        )


def _without_ids(name: str, check: Coverage, found: Trace, where: str, context: Context) -> Result:
    """Documents that use no ids say nothing about coverage either way."""
    if example := next(iter(found.requirements), None):
        how_much = "Almost nothing" if found.references else "Nothing"
        place, message = context.top(found.sources[0]), f"{how_much} in {where} refers to a {check.noun}"
        fix = f"To have coverage checked, name each {check.noun} there, such as {_called(example.id, check)}."
    else:
        place, message = context.documents(check)[0].top, f"No {check.noun} has an id"
        fix = "To have coverage checked, give each one an id."
    finding = Finding("no-references", place, message, fix, is_doubt=True)
    return Result(
        name, None, message, (finding,), nothing_to_judge=True, optional=check.without_ids == "optional"
    )
