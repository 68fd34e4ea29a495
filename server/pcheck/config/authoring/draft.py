"""A checks.yaml as it is being typed: what it defines and inherits, whether or not it parses."""

import json
from typing import Any

from pcheck.config.authoring.yaml_cursor import Cursor, children, cursor_at
from pcheck.config.catalog import Catalog
from pcheck.config.hints import is_model, item_hint, keys_of, model_of, value_hint
from pcheck.config.loader import ConfigError
from pcheck.config.sources import source_of
from pcheck.formats.yaml_tree import Map
from pcheck.host import bundled
from pcheck.host.files import Files
from pcheck.model.cached import cached_property
from pcheck.model.protocol import Definition
from pcheck.model.rules import Clause, Rule


class Draft:
    def __init__(self, files: Files, path: str) -> None:
        self.files = files
        self.path = path
        self.catalog = Catalog(files)
        self.lines = files.read(path).content.split("\n")

    @cached_property
    def inherited(self) -> Map:
        line = next((line for line in self.lines if line.startswith("extends:")), "")
        name = line.removeprefix("extends:").partition("#")[0].strip(" \"'")
        try:
            return self.catalog.chain(source_of(self.path, f"extends: {json.dumps(name)}")).inherited
        except ConfigError:
            return self.catalog.chain(source_of(self.path, "")).inherited

    def names(self, section: str) -> list[str]:
        return list(dict.fromkeys([*children(self.lines, section), *self.inherited.map(section).keys]))

    def cursor(self, line: int, column: int) -> Cursor | None:
        return cursor_at(self.lines, line - 1, column - 1) if line <= len(self.lines) else None

    def check_type(self, cursor: Cursor) -> str | None:
        if len(cursor.path) < 2:
            return None
        own = cursor.maps[2].get("type") if len(cursor.maps) > 2 else None
        return own or self.inherited.map("checks").map(cursor.path[1]).string("type")

    def hint(self, cursor: Cursor, path: list[str]) -> Any:
        """What the value under a path is; for a list, what its items are. None if the path is unknown."""
        hint: Any = Definition
        for at, name in enumerate(path):
            keys = keys_of(hint) if is_model(hint) else {}
            hint = keys[name].hint if name in keys else value_hint(hint)
            hint = model_of(item_hint(hint) or hint, self.check_type(cursor))
            if hint is Rule and _is_list_of_clauses(cursor, path[at + 1 :]):
                hint = Clause
        return hint


def _is_list_of_clauses(cursor: Cursor, keys_below: list[str]) -> bool:
    """A named rule is a list of clauses, or a mapping that has such a list and examples."""
    if written := keys_below[:1] or cursor.path[2:3] or list(cursor.maps[-1]):
        return written[0] not in keys_of(Rule)
    return "-" in cursor.before or "[" in cursor.before


def schema_of(model: Any) -> dict[str, Any]:
    schema: dict[str, Any] = (
        bundled.schema() if model is Definition else bundled.schema()["$defs"][model.__name__]
    )
    return schema
