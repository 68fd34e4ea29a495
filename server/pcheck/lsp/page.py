"""The editor features of a spec, a plan or a test."""

from collections.abc import Iterator
from dataclasses import dataclass

from lsprotocol import types

from pcheck.api import editor
from pcheck.api.editor import DocumentTrace, Files, Link, Note, View
from pcheck.formats.escaping import escaped
from pcheck.formats.wording import count, excerpt
from pcheck.lsp.command_names import Command
from pcheck.lsp.convert import Converter, lines_of
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.markup import as_label, result_markdown
from pcheck.lsp.offer import Offer
from pcheck.lsp.offers import next_offer, note_offers, offers
from pcheck.lsp.requirement_page import RequirementPage
from pcheck.model.cached import cached_property
from pcheck.model.report import Outcome, Place

QUICK_FIX = types.CodeActionKind.QuickFix
_MOST_LINKS = 8


@dataclass
class Page:
    """One open file, for the length of one request."""

    file: OpenFile
    view: View
    files: Files
    convert: Converter
    trace: DocumentTrace | None = None
    can_store_key: bool = False
    is_calm: bool = False

    @cached_property
    def requirements(self) -> RequirementPage:
        return RequirementPage(self.file, self.trace, self.files, self.convert)

    @property
    def path(self) -> str:
        return self.file.relative

    def point(self, position: types.Position) -> Place:
        return self.convert.point(self.path, position)

    def hover(self, point: Place) -> str:
        notes = {note.result.check: note for note in self.view.notes if note.finding.place.holds(point)}
        links = self._links(point)[:_MOST_LINKS]
        parts = [*map(_note_markdown, notes.values()), *self.requirements.hover(point)]
        traced = {
            (link.place.path, link.place.line) for each in self.requirements.at(point) for link in each.links
        }
        parts += [
            self._link_markdown(link)
            for link in links
            if not (self.is_calm and _is_told_by_trace(link, traced))
        ]
        return "\n\n---\n\n".join(parts)

    def definitions(self, point: Place) -> list[Place]:
        """From a reference to its requirement, and from a requirement back to what covers it."""
        links = self._links(point)
        covering = editor.references_of([link for link in links if not link.from_reference])
        places = [link.requirement.place for link in links if link.from_reference]
        return self._with_traced([*places, *(each.place for each in covering)], point)

    def references(self, point: Place, *, declaration: bool) -> list[Place]:
        links = self._links(point)
        places = [link.requirement.place for link in links if declaration]
        if declaration:
            places += [each.place for each in self.requirements.at(point)]
        places += [each.place for each in editor.references_of(links)]
        return self._with_traced(list(dict.fromkeys(places)), point)

    def lenses(self) -> list[types.CodeLens]:
        file_report = self.view.file_reports.get(self.path)
        if not file_report or not file_report.is_document:
            return self.requirements.lenses()
        title = self.convert.range(editor.title_of(self.files, file_report, self.path))
        report, protocol = file_report.report, file_report.subject.protocol
        passed = sum(gate.outcome is Outcome.PASS for gate in report.gates)
        standing = f"{editor.project_words(report, protocol)} · {passed} of {count(len(report.gates), 'gate')} passed"
        shown = [Offer(standing, Command.RUN, self.file.uri)] if report.gates else []
        shown.append(next_offer(self.view, file_report, self.file).plainly)
        return [types.CodeLens(title, offer.command) for offer in shown] + self.requirements.lenses()

    def completions(self, point: Place, *, snippets: bool, trigger: str | None) -> list[types.CompletionItem]:
        """A character that the user has typed opens the list only if it ends the start of an id, as in `FR-`."""
        choices = editor.requirement_choices(self.view, self.files, point)
        if trigger:
            choices = [each for each in choices if each.is_begun]
        return [
            types.CompletionItem(
                each.requirement.id,
                label_details=types.CompletionItemLabelDetails(description=each.project),
                kind=types.CompletionItemKind.Reference,
                detail=excerpt(each.requirement.text, 200),
                sort_text=f"{rank:05}",
                text_edit=types.TextEdit(self.convert.range(each.replaces), each.requirement.id),
            )
            for rank, each in enumerate(choices)
        ]

    def actions(self, selection: types.Range) -> list[types.CodeAction]:
        """An underline offers what belongs to it. Only the title stands for the document, with all its sign-offs."""
        lines, notes = lines_of(selection), self._notes_meant(selection)
        file_report = self.view.file_reports.get(self.path)
        is_title = (
            file_report is not None and editor.title_of(self.files, file_report, self.path).line in lines
        )
        actions = [
            types.CodeAction(
                (offer.plainly if self.is_calm and offer.name != Command.APPROVE else offer).command.title,
                QUICK_FIX,
                command=offer.command,
                is_preferred=offer.is_next or None,
            )
            for offer in offers(self.view, self.file)
            if offer.name != Command.APPROVE or is_title or not notes
        ]
        next_steps = [action for action in actions if action.is_preferred]
        own = [action for note in notes for action in self._actions_on(note)]
        # What several findings on the line have in common is offered once. So are commands that read alike.
        by_effect: dict[str, types.CodeAction] = {}
        for action in (*next_steps, *own, *self._linking(lines.start), *actions):
            by_effect.setdefault(repr(action.edit) if action.edit else action.title, action)
        return [*by_effect.values(), *self.requirements.actions(lines)]

    def _notes_meant(self, selection: types.Range) -> list[Note]:
        """Those under the cursor. Beside any underline, or at the start of the line, all of the line's are meant."""
        notes = [
            note
            for note in self.view.notes
            if note.finding.place.path == self.path and note.finding.place.line in lines_of(selection)
        ]
        start, end = self.point(selection.start), self.point(selection.end)
        under = [note for note in notes if note.finding.place.holds(start) and note.finding.place.holds(end)]
        return under if under and start.column > 1 else notes

    def _linking(self, line: int) -> Iterator[types.CodeAction]:
        if editor.linkable_test(self.view, self.files, self.path, line):
            offer = Offer(
                "Link this test to a requirement…", Command.LINK_TEST, self.file.uri, {"line": line}
            )
            yield types.CodeAction(offer.command.title, QUICK_FIX, command=offer.command)

    def _actions_on(self, note: Note) -> Iterator[types.CodeAction]:
        finding, diagnostics = note.finding, [self.convert.note(note)]
        if finding.replacement is not None:
            title = f'Change to "{excerpt(finding.replacement)}"' if finding.replacement else "Remove it"
            edit = self.convert.edit((finding.place, finding.replacement))
            yield types.CodeAction(as_label(title), QUICK_FIX, diagnostics, edit=edit)
        for offer in note_offers(note, self.file, can_store_key=self.can_store_key):
            yield types.CodeAction(offer.command.title, QUICK_FIX, diagnostics, command=offer.command)

    def _with_traced(self, places: list[Place], point: Place) -> list[Place]:
        """Adds the tasks and tests of the requirement at this point, from the files that `places` does not reach."""
        reached = {self.path, *(place.path for place in places)}
        links = (link for each in self.requirements.at(point) for link in each.links)
        return places + [link.place for link in links if link.place.path not in reached]

    def _links(self, point: Place) -> list[Link]:
        file_report = self.view.involving(self.path)
        return list(editor.links_at(self.files, file_report.subject, point)) if file_report else []

    def _link_markdown(self, link: Link) -> str:
        parts = [f"**{escaped(link.requirement.id)}**"]
        if link.from_reference:
            parts.append(escaped(excerpt(link.requirement.text, 400)))
        references = editor.references_of([link])
        parts.append("Covered by:" if references else "Nothing covers it.")
        for path, line in dict.fromkeys((each.place.path, each.place.line) for each in references):
            parts.append(f"- {escaped(f'{path}:{line}  {excerpt(self.files.read(path).line(line))}')}")
        return "\n\n".join(parts)


def _is_told_by_trace(link: Link, traced: set[tuple[str, int]]) -> bool:
    """`traced` has the file and line of each task and test that the hover lists already."""
    covering = {(each.place.path, each.place.line) for each in editor.references_of([link])}
    return not link.from_reference and bool(covering) and covering <= traced


def _note_markdown(note: Note) -> str:
    check = note.subject.protocol.checks.get(note.result.check)
    asked = (check.asks or check.description) if check else None  # A proof's findings come from no check.
    parts = (
        f"**{escaped(note.result.check)}**",
        asked and escaped(asked),
        result_markdown(note.result, but=note.finding.message),
    )
    return "\n\n".join(filter(None, parts))
