"""Help with a checks.yaml that is being typed."""

import re
import textwrap
from dataclasses import dataclass

from pcheck.checks.rule_examples import rule_example_problems
from pcheck.config.authoring import symbols
from pcheck.config.authoring.completion import Insertion, Suggestion, insertion, suggestions
from pcheck.config.authoring.draft import Draft, schema_of
from pcheck.config.catalog import Catalog
from pcheck.config.hints import is_model
from pcheck.config.sources import source_of
from pcheck.formats.yaml_tree import Map
from pcheck.host.files import Files
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place, Problem


@dataclass(frozen=True)
class Member:
    """A check or gate that the file defines."""

    name: str
    is_gate: bool
    check_type: str | None
    key: Place
    whole: Place


@dataclass(frozen=True)
class Definition:
    yaml: str
    inherited_from: str | None


def is_just_begun(text: str) -> bool:
    """It is empty, or holds no more than its first word."""
    return re.fullmatch(r"\s*\w*:?\s*", text) is not None


class ProtocolFile:
    def __init__(self, files: Files, path: str, text: str) -> None:
        self._files = files
        self._catalog = Catalog(files)
        self._source = source_of(path, text)

    @cached_property
    def _draft(self) -> Draft:
        return Draft(self._files, self._source.path)

    def problems(self) -> list[Problem]:
        """Those that are in this file."""
        found = [
            *self._catalog.problems(self._source),
            *rule_example_problems(self._source, self._catalog, self._files),
        ]
        own = [each for each in found if each.place.path == self._source.path]
        if own and is_just_begun(self._source.content):
            message = (
                'Start with "extends: " and a bundled protocol, or with "checks:". Completion lists the keys.'
            )
            return [Problem(self._source.text.line_place(1), message, warning=True)]
        return own

    def completions(self, point: Place) -> list[tuple[Suggestion, Insertion]]:
        cursor = self._draft.cursor(point.line, point.column)
        if not cursor:
            return []
        rest = self._draft.lines[point.line - 1][point.column - 1 :]
        return [(each, insertion(each, cursor, rest)) for each in suggestions(self._draft, cursor)]

    def members(self) -> list[Member]:
        return [
            Member(
                symbol.name,
                symbol.section == "gates",
                symbol.body.string("type") if isinstance(symbol.body, Map) else None,
                symbol.key.place,
                self._source.text.place(*symbol.span),
            )
            for symbol in symbols.symbols(self._source.tree)
        ]

    def id_at(self, point: Place) -> str | None:
        word = symbols.id_at(self._source, point)
        return word.value if word else None

    def definitions(self, name: str) -> list[Definition]:
        """The nearest first: an override, then what it overrides."""
        found = []
        for source, symbol in symbols.definitions(self._catalog, self._source, name):
            start, end = symbol.span
            text = textwrap.dedent(" " * (symbol.key.place.column - 1) + source.content[start:end])
            found.append(
                Definition(text, None if source == self._source else source.stated_name or source.path)
            )
        return found

    def definition_place(self, point: Place) -> Place | None:
        """From an override, it leads to what is overridden."""
        if not (word := symbols.id_at(self._source, point)):
            return None
        keys = [symbol.key for _, symbol in symbols.definitions(self._catalog, self._source, word.value)]
        elsewhere = [key for key in keys if key is not word]
        return next((key.inner for key in elsewhere or keys), None)

    def references(self, point: Place, *, with_definition: bool) -> list[Place]:
        name = self.id_at(point)
        return symbols.occurrences(self._catalog, self._source, name, defined=with_definition) if name else []

    def places_to_rename(self, point: Place, new_name: str | None) -> list[Place]:
        """With no new name, it only checks that the id can be renamed."""
        name = self.id_at(point)
        if name is None:
            raise PcheckError("only a check or a gate can be renamed, and only while the file is valid YAML")
        return symbols.renaming(self._catalog, self._source, name, name if new_name is None else new_name)

    def describe_key(self, point: Place) -> str:
        draft = self._draft
        line = draft.lines[point.line - 1] if point.line <= len(draft.lines) else ""
        keys = re.finditer(r"\w+:(?=\s|$)", line)
        key = next((match for match in keys if match.start() < point.column <= match.end()), None)
        cursor = key and draft.cursor(point.line, key.end() + 1)
        if not cursor or not cursor.path:
            return ""
        if cursor.path[2:] == ["type"]:
            cursor.maps[2]["type"] = "".join(re.findall(r"type: *[\"']?(\w+)", line)[:1])
        model = draft.hint(cursor, cursor.path[:-1])
        schema = schema_of(model)["properties"].get(cursor.path[-1]) if is_model(model) else None
        return str(schema["description"]) if schema else ""
