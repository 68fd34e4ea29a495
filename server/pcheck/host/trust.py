"""The folders whose commands the editor may run. The list is the user's: a clone cannot supply it."""

from collections.abc import Iterable
from pathlib import Path

from pcheck.host.store import config_folder, damaged, locked, read_json, write_json

VERSION = 1


def trust_file() -> Path:
    return config_folder() / "trust.json"


def _folders() -> dict[str, dict[str, list[str]]]:
    folders = read_json(trust_file(), VERSION).get("folders", {})
    if not isinstance(folders, dict) or not all(
        isinstance(entry, dict) and isinstance(entry.get("commands"), list) for entry in folders.values()
    ):
        raise damaged(trust_file(), "it holds no list of folders")
    return folders


def trusted_commands(root: Path) -> list[str] | None:
    """The commands as they stood when the folder was trusted; None if it never was."""
    entry = _folders().get(str(root))
    return None if entry is None else entry["commands"]


def set_trust(root: Path, commands: Iterable[str] | None) -> None:
    with locked(trust_file().with_suffix(".lock")):
        folders = _folders()
        folders.pop(str(root), None)
        if commands is not None:
            folders[str(root)] = {"commands": sorted(commands)}
        write_json(trust_file(), VERSION, {"folders": folders})
