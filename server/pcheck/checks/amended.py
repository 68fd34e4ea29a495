"""What `amendment` and `delta` share: the document that is amended, and the names of sections."""

from dataclasses import dataclass

from pcheck.checks.context import Context
from pcheck.checks.queries import Finder, name_key
from pcheck.formats import patterns, regexes
from pcheck.formats.document import Document, Part
from pcheck.model.checks.amending import AmendingCheck


@dataclass(frozen=True)
class Named:
    name: str
    part: Part


def shared_path(check: AmendingCheck, document: Document, context: Context) -> str:
    """The end of the document's path, which is also the path of its original in the folder amended."""
    pattern = next(each for each in check.subjects if document.path in context.find(each))
    return patterns.from_first_wildcard(pattern, document.path)


def document_at(path: str, context: Context) -> Document | None:
    found = context.find(patterns.literal(path))
    return context.document(found[0]) if found else None


def name_in(label: str, check: AmendingCheck, finder: Finder) -> str:
    """The name in a heading, or in a quotation of one, in the form in which names are compared."""
    name = label.strip().lstrip("# ")
    if check.prefix and (prefix := regexes.search(rf"\A(?:{finder.regex(check.prefix)})", name)):
        name = name[prefix.end() :].strip()
    return name if check.exact else name_key(name)


def named(part: Part, check: AmendingCheck, finder: Finder) -> Named:
    return Named(name_in(finder.document.label(part), check, finder), part)


def renames(check: AmendingCheck, finder: Finder) -> list[tuple[Named, Named]]:
    """Each old name with its new one, in the document's order."""
    if check.renames is None:
        return []

    def side(match: regexes.Match, group: str) -> Named:
        start, end = match.span(group) if match.groupdict().get(group) else (match.start(), match.start())
        return named(Part(start, end, end), check, finder)

    matches = regexes.find_all(finder.regex(check.renames), finder.document.words)
    return [(side(match, "old"), side(match, "new")) for match in matches]
