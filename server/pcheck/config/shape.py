"""Validates a tree against the JSON Schema, and words each error for the person who wrote the file."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

from pcheck.config.hints import BOOLEANS
from pcheck.config.inherit import only
from pcheck.formats.wording import excerpt, nearest, quoted, suggestion
from pcheck.formats.yaml_tree import Map, Node, Scalar, Sequence, is_null
from pcheck.host import bundled
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.report import Problem

_TYPE_NAMES = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "array": "a list",
    "object": "a mapping of keys to values",
}
_SECTIONS = ("checks", "gates", "evidence")
_BOUNDS = {"minimum": "at least", "exclusiveMinimum": "more than", "maximum": "at most"}


class _Error(NamedTuple):
    path: tuple[str | int, ...]
    keyword: str
    expected: Any
    keys: tuple[str, ...]
    """The keys that the schema allows there."""


def shape_problems(tree: Map, inherited: Map) -> Iterator[Problem]:
    """Checks and gates are validated one at a time, so that an edit pays only for the one that it touches."""
    top = Map(tree.text, tree.start, tree.end)
    for key, value in tree.values.items():
        split = key in _SECTIONS and isinstance(value, Map)
        if not split and value is not inherited.values.get(key):
            top.put(tree.keys[key], value)
    if isinstance(terms := top.values.get("terms"), Map):
        # The inherited terms are many, and have been validated already.
        known = inherited.map("terms").values
        top.values["terms"] = only(terms, tuple(n for n in terms.keys if terms.values[n] is not known.get(n)))
    yield from _problems("#", top, top, "the protocol")
    for section in _SECTIONS:
        entries, parents = tree.map(section), inherited.map(section).values
        for name, node in entries.values.items():
            if node is parents.get(name):
                continue
            kind = node.string("type") if isinstance(node, Map) else None
            if section == "gates":
                yield from _problems("#/$defs/CompleteGate", node, entries.keys[name], f'gate "{name}"')
            elif section == "evidence":
                yield from _problems("#/$defs/CompleteStep", node, entries.keys[name], f'step "{name}"')
            elif kind and kind in CHECK_TYPES:
                ref = f"#/$defs/Complete{CHECK_TYPES[kind].__name__}"
                yield from _problems(ref, node, entries.keys[name], f'{kind} "{name}"')
            else:
                yield _untyped(node, entries.keys[name], list(parents))


def _untyped(node: Node, key: Scalar, inherited: list[str]) -> Problem:
    owner = f'check "{key.value}"'
    if not isinstance(node, Map):
        return Problem(key.place, f'{owner} must be a mapping with a "type": {quoted(CHECK_TYPES)}')
    if isinstance(kind := node.values.get("type"), Scalar) and kind.value:
        return unknown(kind, f'type "{kind.value}" in {owner}', list(CHECK_TYPES))
    if close := nearest("type", node.keys.keys() - {"type"}, 1):
        return unknown(node.keys[close[0]], f'key "{close[0]}" in {owner}', ["type"])
    if close := nearest(key.value, inherited, 1):
        return Problem(key.inner, f'{owner} has no "type"; did you mean to override "{close[0]}"?', close[0])
    return Problem(key.place, f'{owner} has no "type"; expected {quoted(CHECK_TYPES)}')


def unknown(word: Scalar, what: str, choices: list[str]) -> Problem:
    replacement = next(iter(nearest(word.value, choices, 1)), None)
    return Problem(word.inner, f"unknown {what}{suggestion(word.value, choices, 1)}", replacement)


@cache
def _validator(ref: str) -> Any:
    import jsonschema

    root = jsonschema.Draft202012Validator(bundled.schema())
    return root if ref == "#" else root.evolve(schema={"$ref": ref})


@lru_cache(maxsize=4096)
def _errors(ref: str, data: str) -> tuple[_Error, ...]:
    return tuple(
        _Error(
            tuple(error.path), error.validator, error.validator_value, (*error.schema.get("properties", ()),)
        )
        for error in _validator(ref).iter_errors(json.loads(data))
    )


def _problems(ref: str, root: Node, anchor: Node, owner: str) -> Iterator[Problem]:
    errors = _errors(ref, json.dumps(root.data))
    meant: set[tuple[Node, str | None]] = set()
    # Unknown keys first: a misspelt key explains the one that is then missing.
    for error in sorted(errors, key=lambda error: error.keyword != "additionalProperties"):
        node, key, where = _locate(root, anchor, error.path, owner)
        if error.keyword == "additionalProperties" and isinstance(node, Map):
            for name in [name for name in node.keys if name not in error.keys]:
                unused = [allowed for allowed in error.keys if allowed not in node.keys]
                problem = unknown(node.keys[name], f'key "{name}" in {where}', unused)
                meant.add((node, problem.replacement))
                yield problem
        elif error.keyword in ("required", "oneOf", "anyOf"):
            if isinstance(node, Map):
                yield from _missing(error, node, key, where, meant)
        elif wrong := _wrong_value(error, node, key, where):
            yield wrong


def _locate(root: Node, anchor: Node, path: tuple[str | int, ...], owner: str) -> tuple[Node, Node, str]:
    node, key, where = root, anchor, owner
    for part in path:
        if isinstance(node, Map):
            key, node, where = node.keys[str(part)], node.values[str(part)], f'"{part}" of {owner}'
        elif isinstance(node, Sequence):
            key = node = node.items[int(part)]
            where = f"an item in {where}"
    return node, key, where


def _missing(
    error: _Error, node: Map, key: Node, where: str, meant: set[tuple[Node, str | None]]
) -> Iterator[Problem]:
    if error.keyword == "required":
        for name in error.expected:
            if name not in node.keys and (node, name) not in meant:
                yield Problem(key.place, f'{where} needs the key "{name}"')
        return
    names = [choice["required"][0] for choice in error.expected]
    given = [name for name in node.keys if name in names]
    if given:
        yield Problem(node.keys[given[1]].place, f"{where} has {quoted(given, 'and')}; keep one")
    elif not any((node, name) in meant for name in names):
        yield Problem(key.place, f"{where} needs {quoted(names)}")


def _wrong_value(error: _Error, node: Node, key: Node, where: str) -> Problem | None:
    if error.keyword == "enum" and isinstance(node, Scalar):
        return unknown(node, f'value "{excerpt(node.value)}" for {where}', error.expected)
    if error.keyword in _BOUNDS:
        return Problem(node.place, f"{where} must be {_BOUNDS[error.keyword]} {error.expected}")
    if error.keyword == "minItems":
        return Problem(node.place, f"{where} is empty; it needs at least one item")
    if error.keyword != "type":
        return None if error.keyword == "enum" else Problem(node.place, f"{where} is not valid")
    types = [error.expected] if isinstance(error.expected, str) else error.expected
    wanted = " or ".join(_TYPE_NAMES[name] for name in types)
    if is_null(node):
        return Problem(key.place, f"{where} has no value; it must be {wanted}")
    if not isinstance(node, Scalar):
        found = "a list" if isinstance(node, Sequence) else "a mapping"
        return Problem(node.place, f"{where} must be {wanted}, not {found}")
    if "string" in types or ("boolean" in types and node.value.lower() in BOOLEANS):
        return None
    quotes = "" if node.plain else " in quotes"
    return Problem(node.place, f'{where} must be {wanted}, not "{excerpt(node.value)}"{quotes}')
