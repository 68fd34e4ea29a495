"""An append-only file of signed events, one to a line.

Each entry holds a hash of every byte before it, so an edit or a reordering shows. A signed count in a second
file shows entries cut off the end. Reading takes no lock.
"""

import hashlib
import hmac
import json
import os
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcheck.host.files import read_bytes
from pcheck.host.keys import all_keys, current_key, keys_file
from pcheck.host.store import StoreError, check_version, locked, write_atomically
from pcheck.model.cycles import Event

VERSION = 1
RESET = "reset"
"""The one kind of event that makes a fresh start after damage."""
_MOST_BYTES = 512 * 2**20
_ARCHIVE_BYTES = 2**20
_FRAME = b'{"mac":"%s","entry":%s}\n'


@dataclass(frozen=True)
class History:
    events: tuple[Event, ...]
    damage: str | None
    kept: bytes
    """The file's whole lines. What follows them is a write that was torn."""


def _mac(key: str, body: bytes) -> bytes:
    return hmac.new(key.encode(), body, "sha256").hexdigest().encode()


def _signed(entry: Mapping[str, Any]) -> bytes:
    name, key = current_key()
    body = json.dumps({"version": VERSION, "key": name, **entry}, separators=(",", ":")).encode()
    return _FRAME % (_mac(key, body), body)


def _fault(line: bytes, keys: Mapping[str, str]) -> str:
    """An editor started with another HOME or XDG_CONFIG_HOME than the terminal's signs with another key."""
    signer = re.search(rb'"key":"(\w+)"', line)
    if signer and signer[1].decode() not in keys:
        return f"was signed with a key that is not in {keys_file()}, by another user or from another config folder"
    return "was edited"


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._count = path.with_suffix(".count")

    def read(self) -> History:
        count, data = (
            read_bytes(p, str(p), _MOST_BYTES) if p.exists() else b"" for p in (self._count, self.path)
        )
        keys = all_keys() if count or data else {}
        *lines, torn = data.split(b"\n")
        if torn and self._verified(torn, keys):
            lines, torn = [*lines, torn], b""
        events: list[Event] = []
        damage, before = None, hashlib.sha256()
        for number, line in enumerate(lines, 1):
            entry = self._verified(line, keys)
            if not entry or entry.get("before") != before.hexdigest():
                damage = damage or f"line {number} {_fault(line, keys)}"
            elif not damage or entry["kind"] == RESET:
                damage = None
                events.append(Event(entry["kind"], entry["at"], entry["data"]))
            before.update(line + b"\n")
        expected = self._verified(count.strip(), keys) or {"count": len(lines) + 2 if lines or count else 0}
        # A torn line may be one that was already counted; but tearing off a violation must not erase it.
        if expected["count"] > len(lines) + bool(torn and expected.get("last") != "violation"):
            damage = damage or "entries were removed from its end"
        damage = damage and f"the journal {self.path.name} cannot be trusted: {damage}"
        return History(tuple(events), damage, b"".join(line + b"\n" for line in lines))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold this from reading the history to appending what follows from it."""
        with locked(self.path.with_suffix(".lock")):
            yield

    def append(self, kind: str, data: Mapping[str, Any]) -> None:
        history = self.read()
        if history.damage and kind != RESET:
            raise StoreError(f"{history.damage}; run `pcheck reset --reason TEXT`")
        if not history.kept and not history.damage:
            write_atomically(self._count, _signed({"count": 0}))
        at = max([int(time.time()), *(event.at for event in history.events[-1:])])
        line = _signed(
            {"before": hashlib.sha256(history.kept).hexdigest(), "at": at, "kind": kind, "data": data}
        )
        try:
            with self.path.open("ab") as file:
                file.truncate(whole := min(len(history.kept), file.tell()))
                file.write(history.kept[whole:] + line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise StoreError(f"{self.path} cannot be written: {error.strerror}") from None
        write_atomically(self._count, _signed({"count": history.kept.count(b"\n") + 1, "last": kind}))

    def archive(self) -> None:
        """Sets a long journal aside, at a moment when nothing in it is open, so that reading stays quick."""
        if self.path.exists() and self.path.stat().st_size > _ARCHIVE_BYTES:
            write_atomically(self._count, _signed({"count": 0}))
            self.path.rename(self.path.with_suffix(f".{time.time_ns()}.jsonl"))

    def _verified(self, line: bytes, keys: Mapping[str, str]) -> dict[str, Any] | None:
        mac, body = line[8:72], line[82:-1]
        if _FRAME % (mac, body) != line + b"\n" or not any(
            hmac.compare_digest(mac, _mac(k, body)) for k in keys.values()
        ):
            return None
        entry: dict[str, Any] = json.loads(body)
        check_version(self.path, entry, VERSION)
        return entry
