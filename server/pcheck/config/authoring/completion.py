"""What could be typed at a cursor."""

import re
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from pcheck.config.authoring.draft import Draft, schema_of
from pcheck.config.authoring.yaml_cursor import Cursor
from pcheck.config.hints import is_model, item_hint, keys_of, meaning, value_hint
from pcheck.config.references import PLACEHOLDERS
from pcheck.formats import patterns
from pcheck.host import bundled
from pcheck.model.check_types import Check
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.keys import Regex
from pcheck.model.records import Record
from pcheck.model.rules import Clause, Query, TermPattern

_MOST_PATHS = 200


@dataclass(frozen=True)
class Suggestion:
    label: str
    kind: Literal["key", "value", "id", "snippet", "path"]
    text: str
    description: str | None = None
    replaces: int | None = None
    """How many characters before the cursor it replaces, if not the whole word."""


class Insertion(NamedTuple):
    before: int
    after: int
    """How many characters it replaces on each side of the cursor."""
    text: str


def insertion(suggestion: Suggestion, cursor: Cursor, rest: str) -> Insertion:
    """Accepting a suggestion must leave valid YAML. `rest` is the line after the cursor."""
    before, text = len(cursor.word) if suggestion.replaces is None else suggestion.replaces, suggestion.text
    is_placeholder = text.startswith("{")
    closing = r"\}?" if is_placeholder and before else "(?:: ?)?" if text.rstrip().endswith(":") else ""
    after = len(re.findall(rf"^[\w.-]*{closing}", rest)[0]) if cursor.word else 0
    kept = cursor.word[: len(cursor.word) - before]
    # YAML takes a bare brace for a mapping at the start of a value, and anywhere between brackets.
    if is_placeholder and (cursor.in_flow or not kept) and _is_whole_value(cursor, rest[after:]):
        before, text = len(cursor.word), f'"{kept}{text}"'
    return Insertion(before, after, f" {text}" if cursor.before.endswith(":") and not cursor.word else text)


def _is_whole_value(cursor: Cursor, rest: str) -> bool:
    return bool(re.search(r"(?:[:\[,]|^ *-) *$", cursor.before) and re.match(r" *(?:[,}\]#]|$)", rest))


def suggestions(draft: Draft, cursor: Cursor) -> Iterator[Suggestion]:
    hint = draft.hint(cursor, cursor.path)
    if cursor.path[:1] == ["checks"] and cursor.path[2:] == ["type"]:
        for name, model in CHECK_TYPES.items():
            yield Suggestion(name, "value", name, schema_of(model)["description"])
    elif hint is TermPattern and _is_in_plain_pattern(cursor):
        yield from _values(Regex, draft, cursor)
    elif is_model(hint):
        if not cursor.after_key:
            yield from _keys(hint, cursor)
    elif value_hint(hint):
        if not cursor.after_key:
            yield from _entries(draft, cursor)
    else:
        yield from _values(hint, draft, cursor)


def _is_in_plain_pattern(cursor: Cursor) -> bool:
    """A term's pattern is a string or a mapping, and only where a key could start is it taken for a mapping."""
    could_start_key = re.search(r"(?:^|[-{,]) *$", cursor.before) and "{" not in cursor.word
    return cursor.after_key or not could_start_key


def _keys(model: Any, cursor: Cursor) -> Iterator[Suggestion]:
    present = cursor.maps[-1].keys()
    taken = {*present, *(model.one_of if present & set(model.one_of) else ())}
    for name, schema in schema_of(model)["properties"].items():
        hint = keys_of(model)[name].hint if name in keys_of(model) else None
        opens_block = not cursor.in_flow and (value_hint(hint) or is_model(item_hint(hint)))
        if name not in taken:
            yield Suggestion(name, "key", f"{name}:{'' if opens_block else ' '}", schema["description"])
    if model is Check and not present and not cursor.in_flow:
        yield from _snippets(named=False)


def _entries(draft: Draft, cursor: Cursor) -> Iterator[Suggestion]:
    section = cursor.path[0]
    for name in draft.inherited.map(section).keys:
        if name not in cursor.maps[-1]:
            yield Suggestion(name, "id", f"{name}:", "Override what is inherited.")
    if section == "checks" and not cursor.in_flow:
        yield from _snippets(named=True)
    elif section == "gates" and not cursor.in_flow:
        yield Suggestion("gate", "snippet", "${1:id}:\n  all: [${2}]", "A new gate.")


def _snippets(*, named: bool) -> Iterator[Suggestion]:
    model: Any
    for name, model in CHECK_TYPES.items():
        required = bundled.schema()["$defs"][f"Complete{model.__name__}"].get("required", [])
        lines = [f"type: {name}"]
        for number, key in enumerate([*model.one_of[:1], *required], 2):
            lines += _to_fill(key, keys_of(model)[key].hint, f"${{{number}}}")
        text = "\n  ".join(["${1:id}:", *lines]) if named else "\n".join(lines)
        yield Suggestion(name, "snippet", text, schema_of(model)["description"])


def _to_fill(key: str, hint: Any, blank: str) -> list[str]:
    if hint is Query:
        return [f"{key}: {{section: {blank}}}"]
    if hint is Record:
        return [f'{key}: {{file: "{blank}"}}']
    if item_hint(hint) is Clause:
        return [f"{key}:", f"  - require: {{section: {blank}}}"]
    if hint in (int, float):
        return [f"{key}: {blank.replace('}', ':1}')}"]
    return [f'{key}: "{blank}"']


def _values(hint: Any, draft: Draft, cursor: Cursor) -> Iterator[Suggestion]:
    kind = meaning(hint)
    choices = ("true", "false") if hint is bool else typing.get_args(hint) if not kind else ()
    yield from (Suggestion(choice, "value", choice) for choice in choices)
    if kind == "protocol":
        yield from (Suggestion(name, "id", name) for name in draft.catalog.names)
    for section in {
        "member": ["checks", "gates"],
        "gate": ["gates"],
        "step": ["evidence"],
        "rule": ["rules"],
        "heading": ["headings"],
    }.get(kind or "", []):
        for name in draft.names(section):
            if [section, name] != cursor.path[:2]:
                description = draft.inherited.map(section).map(name).string("description")
                yield Suggestion(name, "id", name, description or section.removesuffix("s").capitalize())
    _, brace, typed = cursor.word.rpartition("{")
    started = len(typed) + 1 if brace and "}" not in typed else 0
    if started or kind in ("glob", "shell"):
        for name in draft.names("terms") if kind == "regex" else PLACEHOLDERS.get(kind or "", []):
            yield Suggestion(f"{{{name}}}", "value", f"{{{name}}}", replaces=started)
    if kind == "glob" and not started:
        yield from _paths(draft, cursor.word)


def _paths(draft: Draft, typed: str) -> Iterator[Suggestion]:
    folder, slash, start = typed.rpartition("/")
    pattern = f"{folder}{slash}{'.' if start.startswith('.') else ''}*"
    if patterns.fault(pattern):
        return
    names = {
        path.rpartition("/")[2] + ("/" if draft.files.is_folder(path) else "")
        for path in [path for path in draft.files.find(pattern) if start.casefold() in path.casefold()][
            :_MOST_PATHS
        ]
    }
    yield from (Suggestion(name, "path", name, replaces=len(start)) for name in sorted(names))
