"""`coverage`."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pcheck.checks.context import Context, MissingError
from pcheck.checks.queries import Finder
from pcheck.formats import regexes
from pcheck.formats.document import Document, Part
from pcheck.formats.text import is_markdown
from pcheck.formats.wording import count, nearest, series
from pcheck.model.checks import Coverage
from pcheck.model.report import Finding, Judge, Result
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import Notation, Reference, Requirement, read_references, read_requirements

# Finding a near match is slow, so it is done for the first unknown ids only, among their neighbours in the alphabet.
_MOST_SUGGESTIONS = 50
_NEIGHBOURS = 100
_LONGEST_COMPARED = 200


@dataclass(frozen=True)
class Trace:
    requirements: list[Requirement]
    references: list[Reference]
    sources: list[str]
    """The files that were searched for references."""

    @cached_property
    def index(self) -> RequirementIndex:
        return RequirementIndex(self.requirements)

    def covering(self, requirements: list[Requirement]) -> list[Reference]:
        """The references that cover any of these requirements."""
        return list(filter(RequirementIndex(requirements).knows, self.references))


def notation_of(check: Coverage, context: Context) -> Notation:
    terms = context.protocol.terms
    reference = check.reference and regexes.expand(check.reference, terms)
    return Notation(regexes.expand(check.requirement, terms), reference, check.numbered, check.named)


def trace(check: Coverage, context: Context) -> Trace:
    notation, documents = notation_of(check, context), context.documents(check)
    requirements = [each for document in documents for each in read_requirements(document, notation)]
    names = tuple(requirement.id for requirement in requirements)
    defining = {document.path for document in documents}
    found = dict.fromkeys(path for pattern in check.by for path in context.find(pattern))
    sources = [path for path in found if path not in defining and not context.files.is_folder(path)]
    references = [each for path in sources for each in _references(path, notation, names, context)]
    return Trace(requirements, references, sources)


def _references(path: str, notation: Notation, names: tuple[str, ...], context: Context) -> list[Reference]:
    """In Markdown, a comment or an example covers nothing. In a test, a comment is how it says what it covers."""
    if not is_markdown(path):
        text = context.text(path)
        return list(read_references(text.content, text.place, notation, names))
    document = context.document(path)
    words = _without_settled(document, context)
    return list(read_references(words, lambda a, b: document.place(Part(a, b, b)), notation, names))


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
    if not found.references:
        return _without_ids(name, check, found, where, context)
    covered = set(found.index.covered(found.references))
    uncovered = [requirement for requirement in found.requirements if requirement not in covered]
    findings = [
        Finding(
            "uncovered-requirement",
            each.place,
            f"Nothing in {where} refers to {each.id}",
            check.fix or "Cover it there, by its id.",
            about=each.id,
        )
        for each in uncovered
    ]
    unknown = [reference for reference in found.references if not found.index.knows(reference)]
    findings += _unknown_findings(unknown, uncovered)
    reason = f"{len(found.requirements) - len(uncovered)} of {count(len(found.requirements), 'requirement')} covered"
    reason += f"; {count(len(unknown), 'unknown reference')}" if unknown else ""
    return Result(name, Judge.RULE, reason, tuple(findings))


def _unknown_findings(unknown: list[Reference], uncovered: list[Requirement]) -> Iterator[Finding]:
    ids = sorted({each.id for each in uncovered if len(each.id) <= _LONGEST_COMPARED})
    fixes: dict[str, str] = {}
    for name in list(dict.fromkeys(reference.id for reference in unknown))[:_MOST_SUGGESTIONS]:
        at = bisect_left(ids, name)
        if close := nearest(name[:_LONGEST_COMPARED], ids[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS], 1):
            fixes[name] = f"Did you mean {close[0]}?"
    for reference in unknown:
        fix = fixes.get(reference.id, "Correct the reference, or add the requirement.")
        yield Finding(
            "unknown-requirement",
            reference.place,
            f"There is no requirement {reference.id}",
            fix,
            reference.id,
        )


def _without_ids(name: str, check: Coverage, found: Trace, where: str, context: Context) -> Result:
    """Documents that use no ids say nothing about coverage either way."""
    if found.requirements:
        place, message = context.top(found.sources[0]), f"Nothing in {where} refers to a requirement"
        fix = f"To have coverage checked, name the requirements there, such as {found.requirements[0].id}."
    else:
        place, message = context.documents(check)[0].top, "No requirement has an id"
        fix = "To have coverage checked, give each one an id."
    finding = Finding("no-references", place, message, fix, is_doubt=True)
    return Result(name, None, message, (finding,), optional=check.without_ids == "optional")
