"""The editor features of a checks.yaml."""

import re
import textwrap
from dataclasses import dataclass
from functools import cache

from lsprotocol import types

from pcheck.config.authoring import symbols
from pcheck.config.authoring.completion import Suggestion, insertion, suggestions
from pcheck.config.authoring.draft import Draft, schema_of
from pcheck.config.hints import is_model
from pcheck.config.sources import source_of
from pcheck.formats.escaping import escaped, fenced
from pcheck.formats.wording import excerpt
from pcheck.formats.yaml_tree import Map
from pcheck.lsp.capabilities import Command
from pcheck.lsp.markup import result_markdown
from pcheck.lsp.offer import Offer
from pcheck.lsp.page import QUICK_FIX, Page
from pcheck.model.errors import PcheckError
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
        self.draft = Draft(self.files, self.path)
        self.catalog = self.draft.catalog
        self.source = source_of(self.path, self.file.buffer)

    def completions(self, point: Place, *, snippets: bool) -> list[types.CompletionItem]:
        cursor = self.draft.cursor(point.line, point.column)
        if not cursor:
            return []
        rest = self.draft.lines[point.line - 1][point.column - 1 :]

        @cache
        def around(before: int, after: int) -> types.Range:
            return self.convert.range(
                Place(self.path, point.line, point.column - before, point.line, point.column + after)
            )

        def item(rank: int, each: Suggestion) -> types.CompletionItem:
            typed, after, text = insertion(each, cursor, rest)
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

        return [item(rank, each) for rank, each in enumerate(suggestions(self.draft, cursor))]

    def hover(self, point: Place) -> str:
        word = symbols.id_at(self.source, point)
        return self._about_id(word.value) if word else self._about_key(point)

    def definitions(self, point: Place) -> list[Place]:
        word = symbols.id_at(self.source, point)
        found = (
            [symbol.key for _, symbol in symbols.definitions(self.catalog, self.source, word.value)]
            if word
            else []
        )
        return [key.inner for key in ([key for key in found if key is not word] or found)[:1]]

    def references(self, point: Place, *, declaration: bool) -> list[Place]:
        word = symbols.id_at(self.source, point)
        return symbols.occurrences(self.catalog, self.source, word.value, defined=declaration) if word else []

    def renaming(self, point: Place, name: str | None) -> list[Place]:
        if word := symbols.id_at(self.source, point):
            return symbols.renaming(
                self.catalog, self.source, word.value, word.value if name is None else name
            )
        raise PcheckError("only a check or a gate can be renamed, and only while the file is valid YAML")

    def outline(self) -> list[types.DocumentSymbol]:
        return [
            types.DocumentSymbol(
                symbol.name or "?",
                types.SymbolKind.Function if symbol.section == "checks" else types.SymbolKind.Interface,
                self.convert.range(self.source.text.place(*symbol.span)),
                self.convert.range(symbol.key.place),
                detail="gate" if symbol.section == "gates" else _body(symbol).string("type"),
            )
            for symbol in symbols.symbols(self.source.tree)
        ]

    def lenses(self) -> list[types.CodeLens]:
        outcomes = self._outcomes()
        lenses = []
        for symbol in symbols.symbols(self.source.tree):
            title = f"{outcomes[symbol.name].mark} Run" if symbol.name in outcomes else "Run"
            offer = Offer(title, Command.RUN, self.file.uri, {"member": symbol.name})
            lenses.append(types.CodeLens(self.convert.range(symbol.key.place), offer.command))
        return lenses

    def actions(self, lines: range) -> list[types.CodeAction]:
        return [
            types.CodeAction(
                f'Change to "{problem.replacement}"',
                QUICK_FIX,
                [self.convert.problem(problem)],
                is_preferred=True,
                edit=self.convert.edit((problem.place, problem.replacement)),
            )
            for problem in self.catalog.problems(self.source)
            if problem.replacement and problem.place.path == self.path and problem.place.line in lines
        ]

    def _outcomes(self) -> dict[str, Outcome]:
        file_report = self.view.file_reports.get(self.path)
        if not file_report:
            return {}
        checks = {result.check: result.outcome for result in file_report.report.checks if not result.deferred}
        return checks | {gate.id: gate.outcome for gate in file_report.report.gates}

    def _about_id(self, name: str) -> str:
        parts = []
        for source, symbol in symbols.definitions(self.catalog, self.source, name)[:2]:
            start, end = symbol.span
            indent = " " * (symbol.key.place.column - 1)
            lines = textwrap.dedent(indent + source.content[start:end]).split("\n")
            shown = [line[:120] for line in lines[:_LINES_SHOWN]]
            if len(lines) > _LINES_SHOWN:
                shown.append("…")
            if source != self.source:
                parts.append(f"From {escaped(source.name)}:")
            parts.append(fenced("\n".join(shown), "yaml"))
        if file_report := self.view.file_reports.get(self.path):
            latest = {result.check: result_markdown(result) for result in file_report.report.checks}
            latest |= {gate.id: f"{gate.outcome.mark} {gate.outcome}" for gate in file_report.report.gates}
            about = (
                f" for {escaped(excerpt(file_report.report.project))}" if file_report.report.project else ""
            )
            parts += [f"Latest result{about}: {latest[name]}"] if name in latest else []
        return "\n\n".join(parts)

    def _about_key(self, point: Place) -> str:
        line = self.draft.lines[point.line - 1] if point.line <= len(self.draft.lines) else ""
        key = next(
            (m for m in re.finditer(r"\w+:(?=\s|$)", line) if m.start() < point.column <= m.end()), None
        )
        cursor = key and self.draft.cursor(point.line, key.end() + 1)
        if not cursor or not cursor.path:
            return ""
        if cursor.path[2:] == ["type"]:
            cursor.maps[2]["type"] = "".join(re.findall(r"type: *[\"']?(\w+)", line)[:1])
        model = self.draft.hint(cursor, cursor.path[:-1])
        schema = schema_of(model)["properties"].get(cursor.path[-1]) if is_model(model) else None
        return str(schema["description"]) if schema else ""


def _body(symbol: symbols.Symbol) -> Map:
    return symbol.body if isinstance(symbol.body, Map) else Map(symbol.body.text, 0, 0)
