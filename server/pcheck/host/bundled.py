"""The protocols and schemas that ship with pcheck."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from pcheck import __version__
from pcheck.formats.text import digest

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout has them at its top.
FOLDER = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]


@cache
def protocol_files() -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(FOLDER.glob("protocols/*/checks.yaml"))}


def vocabulary_files() -> list[Path]:
    """English comes first, because the first alias in a set of headings is the one that messages use."""
    common = FOLDER / "protocols" / "common"
    return [*sorted(common.glob("vocabulary/*.yaml")), *sorted(common.glob("languages/*.yaml"))]


@cache
def fingerprint() -> str:
    """Changes with pcheck's version, and with any edit to its models, its validation or what it bundles."""
    code = [path for part in ("config", "formats", "model") for path in sorted(_PACKAGE.glob(f"{part}/*.py"))]
    data = [*protocol_files().values(), *vocabulary_files()]
    contents = (path.read_text(encoding="utf-8") for path in (*code, *data))
    return digest(__version__, schema_text(), *contents)


@cache
def schema_text() -> str:
    return (FOLDER / "schemas" / "checks.schema.json").read_text(encoding="utf-8")


@cache
def schema() -> Any:
    return json.loads(schema_text())
