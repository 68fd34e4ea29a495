"""The protocols and schemas that ship with pcheck."""

import json
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them at its top.
FOLDER = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


@cache
def protocol_files() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(FOLDER.glob("protocols/*/checks.yaml"))}


@cache
def schema_text() -> str:
    return (FOLDER / "schemas" / "checks.schema.json").read_text(encoding="utf-8")


@cache
def schema() -> Any:
    return json.loads(schema_text())
