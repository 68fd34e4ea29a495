"""What a place in a document has to do with requirements: for going there and back, and for hover."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from pcheck.checks.context import Context, MissingError
from pcheck.checks.coverage import trace
from pcheck.engine.projects import Subject
from pcheck.host.files import Files
from pcheck.model.check_types import of_type
from pcheck.model.checks.documents import Coverage
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.trace.index import Trace
from pcheck.trace.requirements import Reference, Requirement


@dataclass(frozen=True)
class Link:
    requirement: Requirement
    trace: Trace
    from_reference: bool


def references_of(links: list[Link]) -> list[Reference]:
    """What covers any of the links' requirements. A range links to thousands, so they are looked up together."""
    traces = {id(link.trace): link.trace for link in links}
    return [
        reference
        for found in traces.values()
        for reference in found.covering([link.requirement for link in links if link.trace is found])
    ]


def links_at(files: Files, subject: Subject, point: Place) -> Iterator[Link]:
    """Anywhere on a requirement's first line means that requirement."""
    context = Context(files, subject.protocol, subject.project)
    for check in of_type(subject.protocol.checks, Coverage).values():
        with suppress(MissingError, PcheckError):
            found = trace(check, context)
            referred_to = set(
                found.requirements.covered(each for each in found.references if each.place.holds(point))
            )
            for requirement in found.requirements:
                is_defined_here = (requirement.place.path, requirement.place.line) == (point.path, point.line)
                if is_defined_here or requirement in referred_to:
                    yield Link(requirement, found, not is_defined_here)
