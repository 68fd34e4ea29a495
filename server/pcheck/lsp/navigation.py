"""Hover, definition and references in specs, plans and tests."""

import re

from pcheck.engine.tracing import Link, links_at
from pcheck.engine.view import Note, View
from pcheck.formats.wording import excerpt
from pcheck.host.files import Files
from pcheck.model.checks import LlmCheck
from pcheck.model.report import Judge, Place, Result

_JUDGES = {
    Judge.RULE: "a rule",
    Judge.MODEL: "the model",
    Judge.PERSON: "a person",
    Judge.COMMAND: "a command",
}


def escaped(text: str) -> str:
    """Users' text stays text in a hover: no links, images or HTML."""
    return re.sub(r"[\\`*_\[\]<>#|&~]", r"\\\g<0>", text).replace("\n", "  \n")


def result_markdown(result: Result) -> str:
    judge = f", decided by {_JUDGES[result.decided_by]}" if result.decided_by else ""
    cached = " (cached)" if result.cached else ""
    return f"{result.outcome.mark} {result.outcome}{judge}{cached}: {escaped(result.reason)}"


def _links(view: View, files: Files, point: Place) -> list[Link]:
    standing = view.involving(point.path)
    return list(links_at(files, standing.subject, point)) if standing else []


def definitions(view: View, files: Files, point: Place) -> list[Place]:
    """From a reference to its requirement, and from a requirement back to what covers it."""
    return [
        place
        for link in _links(view, files, point)
        for place in ([link.requirement.place] if link.from_reference else [r.place for r in link.references])
    ]


def references(view: View, files: Files, point: Place, *, declaration: bool) -> list[Place]:
    links = _links(view, files, point)
    places = [link.requirement.place for link in links if declaration]
    return list(dict.fromkeys([*places, *(each.place for link in links for each in link.references)]))


def hover(view: View, files: Files, point: Place) -> str:
    notes = {note.result.check: note for note in view.notes if note.finding.place.holds(point)}
    links = _links(view, files, point)[:8]
    return "\n\n---\n\n".join(
        [*map(_note_markdown, notes.values()), *(_link_markdown(each, files) for each in links)]
    )


def _note_markdown(note: Note) -> str:
    check = note.subject.protocol.checks[note.result.check]
    asked = check.question if isinstance(check, LlmCheck) else check.description
    parts = (f"**{escaped(note.result.check)}**", asked and escaped(asked), result_markdown(note.result))
    return "\n\n".join(filter(None, parts))


def _link_markdown(link: Link, files: Files) -> str:
    requirement = link.requirement
    lines = [f"**{escaped(requirement.id)}**"]
    if link.from_reference:
        lines.append(escaped(excerpt(requirement.text, 400)))
    lines.append("Covered by:" if link.references else "Nothing covers it.")
    places = dict.fromkeys((each.place.path, each.place.line) for each in link.references)
    covering = (
        f"- {escaped(f'{path}:{line}  {excerpt(files.read(path).line(line))}')}" for path, line in places
    )
    return "\n\n".join([*lines, "\n".join(covering)]).strip()
