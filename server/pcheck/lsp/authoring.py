"""The editor features of a checks.yaml."""

import re
from dataclasses import dataclass
from functools import cache

from lsprotocol import types

from pcheck.api.editor import Insertion, ProtocolFile, Suggestion
from pcheck.formats.escaping import escaped, fenced
from pcheck.formats.wording import excerpt
from pcheck.lsp.command_names import Command
from pcheck.lsp.convert import lines_of
from pcheck.lsp.markup import result_markdown
from pcheck.lsp.offer import Offer
from pcheck.lsp.page import QUICK_FIX, Page
from pcheck.model.report import Outcome, Place

_KINDS = {
    "key": types.CompletionItemKind.Property,
    "value": types.CompletionItemKind.EnumMember,
    "id": types.CompletionItemKind.Reference,
    "snippet": types.CompletionItemKind.Snippet,
    "path": types.CompletionItemKind.File,
}
_LINES_SHOWN = 14


@dataclass
class ProtocolPage(Page):
    def __post_init__(self) -> None:
        self.protocol = ProtocolFile(self.files, self.path, self.file.buffer)

    def completions(self, point: Place, *, snippets: bool, trigger: str | None) -> list[types.CompletionItem]:
        if trigger == "-":  # It is there for the ids of requirements.
            return []

        @cache
        def around(before: int, after: int) -> types.Range:
            return self.convert.range(
                Place(self.path, point.line, point.column - before, point.line, point.column + after)
            )

        def item(rank: int, each: Suggestion, insertion: Insertion) -> types.CompletionItem:
            typed, after, text = insertion
            if each.kind == "snippet" and not snippets:
                text = re.sub(r"\$\{\d+:?(\w*)\}", r"\1", text).replace(
                    "\n", "\n" + " " * (point.column - 1 - typed)
                )
            return types.CompletionItem(
                each.label,
                kind=_KINDS[each.kind],
                documentation=each.description,
                sort_text=f"{rank:04}",
                insert_text_format=types.InsertTextFormat.Snippet
                if each.kind == "snippet" and snippets
                else None,
                text_edit=types.TextEdit(around(typed, after), text),
            )

        return [item(rank, *each) for rank, each in enumerate(self.protocol.completions(point))]

    def hover(self, point: Place) -> str:
        name = self.protocol.id_at(point)
        return self._about_id(name) if name else self.protocol.describe_key(point)

    def definitions(self, point: Place) -> list[Place]:
        place = self.protocol.definition_place(point)
        return [place] if place else []

    def references(self, point: Place, *, declaration: bool) -> list[Place]:
        return self.protocol.references(point, with_definition=declaration)

    def outline(self) -> list[types.DocumentSymbol]:
        return [
            types.DocumentSymbol(
                member.name or "?",
                types.SymbolKind.Interface if member.is_gate else types.SymbolKind.Function,
                self.convert.range(member.whole),
                self.convert.range(member.key),
                detail="gate" if member.is_gate else member.check_type,
            )
            for member in self.protocol.members()
        ]

    def lenses(self) -> list[types.CodeLens]:
        outcomes = self._outcomes()
        lenses = []
        for member in self.protocol.members():
            title = f"{outcomes[member.name].mark} Run" if member.name in outcomes else "Run"
            offer = Offer(title, Command.RUN, self.file.uri, {"member": member.name})
            lenses.append(types.CodeLens(self.convert.range(member.key), offer.command))
        return lenses

    def actions(self, selection: types.Range) -> list[types.CodeAction]:
        return [
            types.CodeAction(
                f'Change to "{problem.replacement}"',
                QUICK_FIX,
                [self.convert.problem(problem)],
                is_preferred=True,
                edit=self.convert.edit((problem.place, problem.replacement)),
            )
            for problem in self.protocol.problems()
            if problem.replacement and problem.place.line in lines_of(selection)
        ]

    def _outcomes(self) -> dict[str, Outcome]:
        file_report = self.view.file_reports.get(self.path)
        if not file_report:
            return {}
        checks = {result.check: result.outcome for result in file_report.report.checks if not result.deferred}
        return checks | {gate.id: gate.outcome for gate in file_report.report.gates}

    def _about_id(self, name: str) -> str:
        parts = []
        for definition in self.protocol.definitions(name)[:2]:
            lines = definition.yaml.split("\n")
            shown = [line[:120] for line in lines[:_LINES_SHOWN]]
            if len(lines) > _LINES_SHOWN:
                shown.append("…")
            if definition.inherited_from:
                parts.append(f"From {escaped(definition.inherited_from)}:")
            parts.append(fenced("\n".join(shown), "yaml"))
        if file_report := self.view.file_reports.get(self.path):
            latest = {result.check: result_markdown(result) for result in file_report.report.checks}
            latest |= {gate.id: f"{gate.outcome.mark} {gate.outcome}" for gate in file_report.report.gates}
            about = (
                f" for {escaped(excerpt(file_report.report.project))}" if file_report.report.project else ""
            )
            parts += [f"Latest result{about}: {latest[name]}"] if name in latest else []
        return "\n\n".join(parts)
