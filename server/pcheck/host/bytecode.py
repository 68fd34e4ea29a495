"""Where the tests that pcheck runs keep their compiled Python."""

import shutil
import sys
import tempfile
from pathlib import Path

from pcheck.host.store import cache_folder


def fresh_bytecode(root: Path) -> dict[str, str]:
    """Keeps Python's bytecode out of the tree, and forgets the repository's own.

    Python reuses bytecode when size and second are unchanged, so a quick edit could be tested as it was.
    """
    prefix = cache_folder() / "bytecode"
    for scratch in prefix.joinpath(*Path(tempfile.gettempdir()).resolve().parts[1:]).glob("pcheck-*"):
        shutil.rmtree(scratch, ignore_errors=True)  # Left by runs in temporary folders.
    mirror = prefix / (root.relative_to(root.anchor) if sys.platform == "win32" else str(root).lstrip("/"))
    for entry in mirror.glob("*"):
        if not entry.is_dir():
            entry.unlink(missing_ok=True)
        elif entry.name not in (".venv", "venv"):
            shutil.rmtree(entry, ignore_errors=True)
    return {"PYTHONPYCACHEPREFIX": str(prefix)}
