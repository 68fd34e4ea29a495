"""Generates schemas/checks.schema.json from the models: `make schema`."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter

from pcheck.config.hints import is_model, item_hint, keys_of, value_hint
from pcheck.model.checks import CHECK_TYPES
from pcheck.model.protocol import Definition, Gate, Step

Schema = dict[str, Any]


def generate() -> str:
    models = _models(Definition, *CHECK_TYPES.values())
    _, top = TypeAdapter.json_schemas((model, "validation", TypeAdapter(model)) for model in models)
    definitions: Schema = top["$defs"]
    for model in models:
        definition = definitions[model.__name__]
        definition.pop("title", None)
        definition["description"] = " ".join((model.__doc__ or "").split())
        definition["properties"] = {key: _plain(value) for key, value in definition["properties"].items()}
        for key, description in _inherited_descriptions(model):
            definition["properties"][key].setdefault("description", description)
        demands = _demands(model, definition.pop("required", []))
        # An override of an inherited check or gate may give any one key, so these have a second, strict form.
        if model in (Gate, Step) or model in CHECK_TYPES.values():
            definitions[f"Complete{model.__name__}"] = {**_ref(model.__name__), **demands}
        else:
            definition.update(demands)
    _dispatch_on_type(definitions)
    root = definitions.pop("Definition")
    for key, name in (("checks", "Check"), ("gates", "Gate"), ("evidence", "Step")):
        root["properties"][key]["additionalProperties"] = {"if": {"type": "null"}, "else": _ref(name)}
    root["properties"]["terms"]["additionalProperties"] = {
        "type": ["array", "string"],
        "items": {"type": ["string", "object"], "if": {"type": "object"}, "then": _ref("TermPattern")},
    }
    root["properties"]["rules"]["additionalProperties"] = {
        "type": ["array", "object"],
        "items": _ref("Clause"),
        "if": {"type": "object"},
        "then": _ref("Rule"),
    }
    complete = {
        "checks": {"additionalProperties": _ref("CompleteCheck")},
        "gates": {"additionalProperties": _ref("CompleteGate")},
        "evidence": {"additionalProperties": _ref("CompleteStep")},
    }
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "pcheck protocol",
        **root,
        "if": {"required": ["extends"]},
        "else": {"properties": complete},
        "$defs": dict(sorted(definitions.items())),
    }
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def _models(*roots: Any) -> list[Any]:
    found = list(roots)
    for model in found:
        for key in keys_of(model).values():
            hint = value_hint(key.hint) or key.hint
            hint = item_hint(hint) or hint
            if is_model(hint) and hint not in found:
                found.append(hint)
    return found


def _inherited_descriptions(model: Any) -> Iterator[tuple[str, str]]:
    """pydantic reads the docstrings of a dataclass's own attributes only."""
    for base in model.__mro__[1:]:
        if hasattr(base, "__dataclass_fields__"):
            for key, value in TypeAdapter(base).json_schema()["properties"].items():
                if "description" in value:
                    yield key, _plain(value)["description"]


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _plain(schema: Schema) -> Schema:
    """A key is left out rather than null, and one string may stand for a list of them."""
    plain = {key: value for key, value in schema.items() if key not in ("title", "anyOf")}
    plain.update(schema.get("anyOf", [{}])[0])
    if plain.get("default") in (None, [], ()):
        plain.pop("default", None)
    if "const" in plain:
        plain["enum"] = [plain.pop("const")]
    if plain.get("items") == {"type": "string"}:
        plain["type"] = ["array", "string"]
    if "additionalProperties" in plain:
        plain["additionalProperties"] = _plain(plain["additionalProperties"])
    if "description" in plain:
        plain["description"] = " ".join(plain["description"].split())
    return plain


def _demands(model: Any, required: list[str]) -> Schema:
    demands = {
        "required": required,
        "oneOf": [{"required": [key]} for key in model.one_of],
        "anyOf": [{"required": [key]} for key in model.some_of],
    }
    return {keyword: value for keyword, value in demands.items() if value}


def _dispatch_on_type(definitions: Schema) -> None:
    """`if`/`then`, not `oneOf`: under `oneOf` a validator can say only that nothing matched."""
    kinds = {"description": "The kind of check.", "type": "string", "enum": list(CHECK_TYPES)}
    every_key: Schema = {}
    for name, model in CHECK_TYPES.items():
        properties = definitions[model.__name__]["properties"]
        every_key = properties | every_key
        properties["type"] = {"description": definitions[model.__name__]["description"], "const": name}

    def branches(prefix: str) -> list[Schema]:
        return [
            {
                "if": {"properties": {"type": {"const": name}}, "required": ["type"]},
                "then": _ref(prefix + model.__name__),
            }
            for name, model in CHECK_TYPES.items()
        ]

    definitions["Check"] = {
        "description": "Something that passes, fails or is undecided.",
        "type": "object",
        "properties": {"type": kinds},
        "allOf": branches(""),
        "if": {"required": ["type"]},
        "else": {"properties": every_key, "additionalProperties": False},
    }
    definitions["CompleteCheck"] = {"type": "object", "required": ["type"], "allOf": branches("Complete")}


if __name__ == "__main__":
    print(generate(), end="")
