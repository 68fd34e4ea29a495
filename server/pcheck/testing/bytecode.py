"""Where the tests that pcheck runs keep their compiled Python."""

import sys
import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

from pcheck.host.store import cache_folder
from pcheck.host.temporary import remove_tree

_ENVIRONMENTS = (".venv", "venv")


def fresh_bytecode(root: Path) -> dict[str, str]:
    """Keeps Python's bytecode out of the tree, and forgets the repository's own.

    Python reuses bytecode when size and second are unchanged, so a quick edit could be tested as it was.
    """
    # Each month starts afresh, so that folders which are long gone do not take up room for ever.
    prefix = cache_folder() / "bytecode" / f"{date.today():%Y-%m}"
    with suppress(OSError):  # Python does without a cache that it cannot write.
        for earlier in prefix.parent.iterdir():
            if earlier != prefix:
                remove_tree(earlier)
        for scratch in _mirror(prefix, Path(tempfile.gettempdir()).resolve()).glob("pcheck-*"):
            remove_tree(scratch)
        for entry in _mirror(prefix, root).glob("*"):
            if not entry.is_dir():
                entry.unlink(missing_ok=True)
            elif entry.name not in _ENVIRONMENTS:
                remove_tree(entry)
    return {"PYTHONPYCACHEPREFIX": str(prefix)}


def _mirror(prefix: Path, folder: Path) -> Path:
    """Where Python puts the bytecode of a folder's files."""
    return prefix / (
        folder.relative_to(folder.anchor) if sys.platform == "win32" else str(folder).lstrip("/")
    )
