"""The protocols and schemas that ship with pcheck."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from pcheck import __version__
from pcheck.formats.text import digest
from pcheck.host.files import stamp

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
    """Changes with pcheck's version, any edit to its code or what it bundles, and any package installed beside it."""
    stamps = [stamp(folder) for folder in sys.path if folder.endswith("-packages")]
    for top in (_PACKAGE, FOLDER / "protocols", FOLDER / "schemas"):
        for folder, folders, names in os.walk(top):
            folders[:] = sorted(set(folders) - {"__pycache__"})
            stamps += [stamp(f"{folder}/{name}") for name in sorted(names)]
    return digest(__version__, sys.version, repr(stamps))


@cache
def schema_text() -> str:
    return (FOLDER / "schemas" / "checks.schema.json").read_text(encoding="utf-8")


@cache
def schema() -> Any:
    return json.loads(schema_text())
