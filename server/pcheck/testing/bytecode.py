"""Where the tests that pcheck runs keep their compiled Python.

Python takes bytecode for current if its source's size and second are unchanged. So a quick edit could be tested as it
was, and a file that a scratch checkout has written anew would be compiled anew. Here it is the content that decides.
"""

import hashlib
import json
import os
import struct
import sys
import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pcheck.host.store import cache_folder
from pcheck.host.temporary import remove_tree

_ENVIRONMENTS = (".venv", "venv")
_CHECKOUT = "pcheck-checkout-"
"""How the folder of a scratch checkout is named. It has the same path each time."""
_SOURCES = "sources.json"
_STAMP = slice(4, 16)
"""The part of a `.pyc` file that holds its flags, and its source's time and size."""
_CHECKS_ITS_HASH = struct.pack("<I", 3)
"""With these flags, which recent versions of pytest set, it has a hash of its source in their place."""


class _Source(NamedTuple):
    digest: str
    stamp: str


def fresh_bytecode(root: Path) -> dict[str, str]:
    """Keeps Python's bytecode out of the tree, and forgets whatever of the repository's own may be stale."""
    # Each month starts afresh, so that folders which are long gone do not take up room for ever.
    prefix = cache_folder() / "bytecode" / f"{date.today():%Y-%m}"
    temporary, own = _mirror(prefix, Path(tempfile.gettempdir()).resolve()), _mirror(prefix, root)
    with suppress(OSError):  # Python does without a cache that it cannot write.
        for earlier in prefix.parent.iterdir():
            if earlier != prefix:
                remove_tree(earlier)
        for folder in temporary.glob("pcheck-*"):
            if not folder.name.startswith(_CHECKOUT):
                remove_tree(folder)
    checkout = next((each for each in own.parents if each.name.startswith(_CHECKOUT)), None)
    if checkout:
        _keep_unchanged(root, own, checkout)
    else:
        _forget(own)
    return {"PYTHONPYCACHEPREFIX": str(prefix)}


def _forget(mirror: Path) -> None:
    with suppress(OSError):
        for entry in mirror.glob("*"):
            if not entry.is_dir():
                entry.unlink(missing_ok=True)
            elif entry.name not in _ENVIRONMENTS:
                remove_tree(entry)


def _keep_unchanged(root: Path, mirror: Path, checkout: Path) -> None:
    """Compiling a suite can take as long as running it, and a proof lays the same files out several times."""
    try:
        before, now = _recorded(checkout / _SOURCES), _sources(root, mirror)
        for compiled in list(checkout.rglob("*.pyc")):
            module = str(compiled.with_name(compiled.name.partition(".")[0]))
            if not _carry_over(compiled, before.get(module), now.get(module)):
                compiled.unlink()
        checkout.mkdir(parents=True, exist_ok=True)
        (checkout / _SOURCES).write_text(json.dumps(now), encoding="utf-8")
    except OSError:
        remove_tree(checkout)


def _recorded(file: Path) -> dict[str, _Source]:
    """The sources as they were before the last run."""
    try:
        return {module: _Source(*each) for module, each in json.loads(file.read_bytes()).items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _sources(root: Path, mirror: Path) -> dict[str, _Source]:
    """Each is listed under the path of its bytecode, without the endings."""
    found = {}
    for folder, folders, names in os.walk(root):
        folders[:] = [each for each in folders if each[0] != "." and each not in ("venv", "node_modules")]
        for file in (Path(folder, name) for name in names if name.endswith(".py")):
            if file.is_file():
                status = file.stat()
                stamp = struct.pack("<III", 0, int(status.st_mtime) % 2**32, status.st_size % 2**32)
                module = str(mirror / file.relative_to(root).with_suffix(""))
                found[module] = _Source(hashlib.sha256(file.read_bytes()).hexdigest(), stamp.hex())
    return found


def _carry_over(compiled: Path, before: _Source | None, now: _Source | None) -> bool:
    """If it was made from the content that its source has now, it is given that file's time."""
    if not (before and now and before.digest == now.digest):
        return False
    with compiled.open("r+b") as stream:
        stamp = stream.read(_STAMP.stop)[_STAMP]
        if stamp.hex() != before.stamp:
            return stamp.startswith(_CHECKS_ITS_HASH)
        stream.seek(_STAMP.start)
        stream.write(bytes.fromhex(now.stamp))
    return True


def _mirror(prefix: Path, folder: Path) -> Path:
    """Where Python puts the bytecode of a folder's files."""
    return prefix / (
        folder.relative_to(folder.anchor) if sys.platform == "win32" else str(folder).lstrip("/")
    )
