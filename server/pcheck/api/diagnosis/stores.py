"""Whether each store can be read and written, and is undamaged. Nothing in them is changed."""

import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from pcheck.api.diagnosis.items import Health, Item
from pcheck.engine.workspace import Workspace
from pcheck.host import signoffs, trust
from pcheck.host.store import cache_folder
from pcheck.model.errors import NewerFormatError, PcheckError, StoreError
from pcheck.pgs.store import RoundStore
from pcheck.psm import keys
from pcheck.psm.journal import Journal


def examine_stores(workspace: Workspace) -> Iterator[Item]:
    if workspace.git:
        journal = Journal(workspace.state_folder / "journal.jsonl")
        fix = "Run `pcheck reset --reason TEXT` to start afresh."
        yield _examine("journal", journal.path, lambda: _read_journal(journal), fix)
        fix = "Run `pcheck pgs reset --reason TEXT` to start afresh."
        yield _examine("pgs_rounds", workspace.rounds_file, RoundStore(workspace).read, fix)
    yield _examine(
        "signoffs",
        workspace.root / signoffs.FOLDER,
        lambda: signoffs.approved_hashes(workspace.files),
        "Restore the file from git, or move it away and sign off again.",
    )
    yield _examine(
        "trust_list",
        trust.trust_file(),
        lambda: trust.trusted_commands(workspace.root),
        "Move the file away, then run `pcheck trust`.",
    )
    yield _examine(
        "keys",
        keys.keys_file(),
        keys.all_keys,
        "Restore the file, or move it away and run `pcheck reset --reason TEXT`.",
    )
    yield _examine("cache", cache_folder(), _read_cache, "Delete it. That costs only time.")


def _read_journal(journal: Journal) -> None:
    if damage := journal.read().damage:
        raise StoreError(damage)


def _read_cache() -> None:
    if os.path.lexists(cache_folder()):
        list(cache_folder().iterdir())


def _examine(name: str, path: Path, read: Callable[[], object], fix: str) -> Item:
    if os.path.lexists(path) and not os.access(path, os.R_OK):
        return Item(name, Health.BROKEN, f"{path} cannot be read.", "Give yourself the right to read it.")
    try:
        read()
    except (PcheckError, OSError) as error:
        if isinstance(error, NewerFormatError):
            fix = "Upgrade pcheck."
        return Item(name, Health.BROKEN, str(error), fix)
    if cause := _why_unwritable(path):
        fix = "Check its permissions, and the space on its disk."
        return Item(name, Health.BROKEN, f"{path} cannot be written: {cause}.", fix)
    if not os.path.lexists(path):
        return Item(name, Health.OK, f"Nothing is stored yet, and {path} can be written.")
    return Item(name, Health.OK, f"{path} is undamaged and can be written.")


def _why_unwritable(path: Path) -> str | None:
    """A real write, since permissions say nothing about a full disk."""
    if os.path.lexists(path) and path.is_file():
        if not os.access(path, os.W_OK):
            return "it is read-only"
        path = path.parent
    nearest = next(folder for folder in (path, *path.parents) if os.path.lexists(folder))
    try:
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as file:
            file.write(b"pcheck")
    except OSError as error:
        return error.strerror
    return None
