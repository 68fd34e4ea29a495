"""What the trace adds to an open document that defines requirements."""

from dataclasses import dataclass

from lsprotocol import types

from pcheck.api.editor import DocumentTrace, Files
from pcheck.formats.wording import excerpt
from pcheck.lsp.command_names import Command
from pcheck.lsp.convert import Converter
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offer import Offer
from pcheck.lsp.requirement_texts import hover_markdown, lens_title, suspect_warning
from pcheck.model.cached import cached_property
from pcheck.model.report import Place
from pcheck.model.tracing import TracedRequirement


@dataclass
class RequirementPage:
    file: OpenFile
    trace: DocumentTrace | None
    """None until the first trace has ended, and for any other kind of file."""
    files: Files
    convert: Converter

    @cached_property
    def _requirements(self) -> list[TracedRequirement]:
        return self.trace.placed_in(self.files, self.file.relative) if self.trace else []

    def at(self, point: Place) -> list[TracedRequirement]:
        """Anywhere on a requirement's first line means that requirement."""
        return [each for each in self._requirements if each.place.line == point.line]

    def hover(self, point: Place) -> list[str]:
        notes = self.trace.notes if self.trace else ()
        return [hover_markdown(each, notes, self.convert) for each in self.at(point)]

    def lenses(self) -> list[types.CodeLens]:
        """Where no test names any requirement of the project, they would only be a wall, and the hover has the hint."""
        if not (self.trace and self.trace.has_tests):
            return []
        return [
            types.CodeLens(
                self.convert.range(each.place),
                Offer(lens_title(each), Command.SHOW_LINKS, self.file.uri, {"requirement": each.id}).command,
            )
            for each in self._requirements
        ]

    def actions(self, lines: range) -> list[types.CodeAction]:
        if not (self.trace and any(each.suspect for each in self.trace.requirements)):
            return []
        actions = []
        for each in self._requirements:
            if each.suspect and each.place.line in lines:
                title = f"Sign off that the tasks and tests of {excerpt(each.id)} still fit"
                command = Offer(
                    title, Command.APPROVE_REQUIREMENT, self.file.uri, {"requirement": each.id}
                ).command
                warning = suspect_warning(each, self.convert)
                actions.append(
                    types.CodeAction(command.title, types.CodeActionKind.QuickFix, [warning], command=command)
                )
        return actions
