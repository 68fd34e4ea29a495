"""The user's signing keys. They live outside every repository, so a clone cannot supply one."""

import json
import secrets
from pathlib import Path

from pcheck.host.store import config_folder, damaged, locked, read_json
from pcheck.host.writing import write_atomically

VERSION = 1


def keys_file() -> Path:
    return config_folder() / "keys.json"


def all_keys() -> dict[str, str]:
    """By id, the newest last. Old keys are kept, to check what they signed."""
    keys = read_json(keys_file(), VERSION).get("keys", {})
    if not isinstance(keys, dict) or not all(isinstance(key, str) for key in keys.values()):
        raise damaged(keys_file(), "it holds no keys")
    return keys


def current_key(*, rotate: bool = False) -> tuple[str, str]:
    if rotate or not all_keys():
        with locked(keys_file().with_suffix(".lock")):
            if rotate or not all_keys():
                keys = {**all_keys(), secrets.token_hex(4): secrets.token_hex(32)}
                write_atomically(keys_file(), json.dumps({"version": VERSION, "keys": keys}).encode(), 0o600)
    return list(all_keys().items())[-1]
