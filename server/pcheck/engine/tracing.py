"""What a place in a document has to do with requirements: for going there and back, and for hover."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pcheck.checks.context import Context, MissingError
from pcheck.checks.coverage import trace
from pcheck.engine.projects import Subject
from pcheck.formats.requirements import Reference, Requirement
from pcheck.host.files import Files
from pcheck.model.checks import Coverage
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place


@dataclass(frozen=True)
class Link:
    requirement: Requirement
    references: list[Reference]
    from_reference: bool


def links_at(files: Files, subject: Subject, point: Place) -> Iterator[Link]:
    """Anywhere on a requirement's first line means that requirement."""
    context = Context(files, subject.protocol, subject.project)
    for check in subject.protocol.checks.values():
        if not isinstance(check, Coverage):
            continue
        with suppress(MissingError, PcheckError):
            found = trace(check, context)
            here = [reference for reference in found.references if reference.place.holds(point)]
            for requirement in found.requirements:
                is_defined_here = (requirement.place.path, requirement.place.line) == (point.path, point.line)
                if is_defined_here or any(reference.covers(requirement.id) for reference in here):
                    yield Link(requirement, found.covering(requirement), not is_defined_here)
