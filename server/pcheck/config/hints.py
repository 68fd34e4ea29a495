"""Follows the models' type hints down a YAML tree, to know what each value means."""

import dataclasses
import types
import typing
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple

from pcheck.formats.yaml_tree import Map, Node, Scalar, Sequence, listed
from pcheck.model.check_types import Check
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.keys import Keys, Regex
from pcheck.model.rules import Clause, Rule, TermPattern

BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Key(NamedTuple):
    attribute: str
    hint: Any


@cache
def keys_of(model: Any) -> dict[str, Key]:
    """A model's fields, by their spelling in YAML."""
    hints = typing.get_type_hints(model, include_extras=True)
    return {
        field.metadata.get("alias", field.name): Key(
            field.name,
            _without_none(hints[field.name]),
        )
        for field in dataclasses.fields(model)
    }


def _without_none(hint: Any) -> Any:
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    return typing.get_args(hint)[0] if is_union else hint


def is_model(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, Keys)


@cache
def item_hint(hint: Any) -> Any:
    """What a list holds; None if the hint is not a list's."""
    return typing.get_args(hint)[0] if typing.get_origin(hint) is tuple else None


@cache
def value_hint(hint: Any) -> Any:
    """What a mapping with free keys holds; None if the hint is not such a mapping's."""
    return typing.get_args(hint)[1] if typing.get_origin(hint) is Mapping else None


def meaning(hint: Any) -> str | None:
    """What kind of string it is: a glob, a regex, a member of a gate."""
    return str(hint.__metadata__[0]) if typing.get_origin(hint) is Annotated else None


def model_of(hint: Any, check_type: str | None) -> Any:
    return CHECK_TYPES.get(check_type or "", Check) if hint is Check else hint


def build(hint: Any, node: Node) -> Any:
    """The value that a valid tree stands for. A scalar is read as its key's type, so `0071` can be text."""
    if item := item_hint(hint):
        return tuple(build(item, each) for each in listed(node))
    if isinstance(node, Scalar):
        if hint is TermPattern:
            return TermPattern(pattern=node.value)
        if hint is bool:
            return BOOLEANS[node.value.lower()]
        return hint(node.data) if hint in (int, float) else node.value
    if hint is Rule and isinstance(node, Sequence):
        return Rule(clauses=build(tuple[Clause, ...], node))
    assert isinstance(node, Map)
    if value := value_hint(hint):
        return {name: build(value, each) for name, each in node.values.items()}
    model = model_of(hint, node.string("type"))
    return model(**arguments(model, node))


def arguments(model: Any, node: Map) -> dict[str, Any]:
    keys = keys_of(model)
    return {keys[k].attribute: build(keys[k].hint, value) for k, value in node.values.items() if k in keys}


def strings(
    hint: Any, node: Node, path: tuple[str, ...] = ()
) -> Iterator[tuple[str, Scalar, tuple[str, ...]]]:
    """Each string that has a meaning, with the keys that lead to it. The tree need not be valid."""
    if hint is Rule and isinstance(node, Sequence):
        hint = tuple[Clause, ...]
    if item := item_hint(hint):
        for each in listed(node):
            yield from strings(item, each, path)
    elif isinstance(node, Scalar):
        if kind := meaning(Regex if hint is TermPattern else hint):
            yield kind, node, path
    elif isinstance(node, Map):
        keys = keys_of(model_of(hint, node.string("type"))) if is_model(hint) else {}
        for name, value in node.values.items():
            if inner := keys[name].hint if name in keys else value_hint(hint):
                yield from strings(inner, value, (*path, name))
