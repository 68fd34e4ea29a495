"""An append-only file of signed events, one to a line.

Each entry holds a hash of every byte before it, so an edit or a reordering shows. A signed count in a second
file shows entries cut off the end. Reading takes no lock.

Only the holder of a key can check what it signed. So each home that works in a repository, such as a host's and
its container's, has a journal of its own, and neither disturbs the other's.
"""

import hashlib
import hmac
import json
import os
import re
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pcheck.host.files import read_bytes
from pcheck.host.store import check_version, keep_newest, locked
from pcheck.host.writing import write_atomically
from pcheck.model.errors import StoreError
from pcheck.psm.keys import all_keys, current_key, keys_file
from pcheck.psm.model import Event

VERSION = 1
RESET = "reset"
"""The one kind of event that makes a fresh start after damage."""
LONG_BYTES = 2**20
MOST_ARCHIVES = 2
MOST_OTHER_HOMES = 8
_MOST_BYTES = 512 * 2**20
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


def _line(event: Event, before: bytes) -> bytes:
    chain = hashlib.sha256(before).hexdigest()
    return _signed({"before": chain, "at": event.at, "kind": event.kind, "data": event.data})


def _is_from_another_home(line: bytes, keys: Mapping[str, str]) -> bool:
    signer = re.search(rb'"key":"(\w+)"', line)
    return signer is not None and signer[1].decode() not in keys


def _content(path: Path) -> bytes:
    return read_bytes(path, str(path), _MOST_BYTES) if path.exists() else b""


def _count_file(path: Path) -> Path:
    return path.with_suffix(".count")


class Journal:
    def __init__(self, path: Path) -> None:
        """`path` belongs to the first home that writes. The others' journals are beside it."""
        self._first_path = path

    @property
    def path(self) -> Path:
        """This home's file."""
        first = self._first_path
        count = _content(_count_file(first))
        keys = all_keys() if count else {}
        own_paths = [first.with_suffix(f".home-{key}.jsonl") for key in keys or ["new"]]
        if existing := next((path for path in own_paths if _count_file(path).exists()), None):
            return existing
        if _is_from_another_home(count, keys):
            lines = _content(first).split(b"\n")[:-1]
            if not lines or _is_from_another_home(lines[-1], keys):
                return own_paths[0]
        return first

    def other_homes(self) -> list[Path]:
        """The journals that were signed with keys which this home does not have."""
        first = self._first_path
        everyones = [first, *first.parent.glob(f"{first.stem}.home-*.jsonl")]
        return [path for path in everyones if path.exists() and path != self.path]

    def read(self) -> History:
        path = self.path
        while True:
            count = _content(_count_file(path))
            history = self._history(path, count, _content(path))
            # A journal that was shortened between the two reads only looks damaged.
            if not history.damage or count == _content(_count_file(path)):
                return history

    def _history(self, path: Path, count: bytes, data: bytes) -> History:
        keys = all_keys() if count or data else {}
        *lines, torn = data.split(b"\n")
        if torn and self._verified(torn, keys):
            lines, torn = [*lines, torn], b""
        events: list[Event] = []
        damage, before = None, hashlib.sha256()
        for number, line in enumerate(lines, 1):
            entry = self._verified(line, keys)
            if _is_from_another_home(line[:200], keys):
                damage = damage or f"line {number} was signed with a key that is not in {keys_file()}"
            elif not entry or entry.get("before") != before.hexdigest():
                damage = damage or f"line {number} was edited"
            elif not damage or entry["kind"] == RESET:
                damage = None
                events.append(Event(entry["kind"], entry["at"], entry["data"]))
            before.update(line + b"\n")
        expected = self._verified(count.strip(), keys) or {"count": len(lines) + 2 if lines or count else 0}
        # A torn line may be one that was already counted; but tearing off a violation must not erase it.
        if expected["count"] > len(lines) + bool(torn and expected.get("last") != "violation"):
            damage = damage or "entries were removed from its end"
        damage = damage and f"the journal {path.name} cannot be trusted: {damage}"
        return History(tuple(events), damage, b"".join(line + b"\n" for line in lines))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold this from reading the history to appending what follows from it."""
        with locked(self._first_path.with_suffix(".lock")):
            yield

    def append(self, kind: str, data: Mapping[str, Any]) -> None:
        current_key()  # A home's file is named after its key, so that has to exist first.
        path, history = self.path, self.read()
        if history.damage and kind != RESET:
            raise StoreError(f"{history.damage}; run `pcheck reset --reason TEXT`")
        if not history.kept and not history.damage:
            self._forget_idle_homes()
            write_atomically(_count_file(path), _signed({"count": 0}))
        at = max([int(time.time()), *(event.at for event in history.events[-1:])])
        line = _line(Event(kind, at, data), history.kept)
        try:
            with path.open("ab") as file:
                file.truncate(whole := min(len(history.kept), file.tell()))
                file.write(history.kept[whole:] + line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise StoreError(f"{path} cannot be written: {error.strerror}") from None
        write_atomically(_count_file(path), _signed({"count": history.kept.count(b"\n") + 1, "last": kind}))

    @property
    def is_long(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > LONG_BYTES

    def shorten(self, events: Iterable[Event]) -> None:
        """Starts the file again with only these events, and sets the old one aside. Hold the lock.

        A count that is too low is no damage, so a kill between any two steps leaves a journal that opens.
        """
        path, data = self.path, b""
        for event in events:
            data += _line(event, data)
        write_atomically(_count_file(path), _signed({"count": 0}))
        with suppress(OSError):  # The old entries are only there for a person to read.
            os.link(path, path.with_name(f"{self._first_path.stem}.{time.time_ns()}.jsonl"))
        write_atomically(path, data)
        write_atomically(_count_file(path), _signed({"count": data.count(b"\n")}))
        keep_newest(path.parent.glob(f"{self._first_path.stem}.[0-9]*.jsonl"), MOST_ARCHIVES)

    def _forget_idle_homes(self) -> None:
        """A container that is made anew each day has a new home each day."""
        first = self._first_path
        for suffix in ("jsonl", "count"):
            keep_newest(first.parent.glob(f"{first.stem}.home-*.{suffix}"), MOST_OTHER_HOMES - 1)

    def _verified(self, line: bytes, keys: Mapping[str, str]) -> dict[str, Any] | None:
        mac, body = line[8:72], line[82:-1]
        if _FRAME % (mac, body) != line + b"\n":
            return None
        if not any(hmac.compare_digest(mac, _mac(key, body)) for key in keys.values()):
            return None
        entry: dict[str, Any] = json.loads(body)
        check_version(self._first_path, entry, VERSION)
        return entry
