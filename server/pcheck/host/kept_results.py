"""Results that are kept between runs, each with what it looked at, and used again while all of that is the same."""

import pickle
import time
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pcheck.host.files import CONTENT, LISTING, SEARCHES, Files, Stamp, stamp
from pcheck.host.listings import SETTLED_NANOSECONDS
from pcheck.host.observations import UNREPEATABLE, Lookup, Seen
from pcheck.host.user_cache import CacheFile

_MOST_ROOTS = 20


class Name(NamedTuple):
    kind: str
    project: str | None = None
    protocol: str | None = None


@dataclass(frozen=True)
class Entry:
    """Its larger parts stay pickled, since most runs need few of them."""

    seen: Seen
    searches: bytes
    """The paths that each pattern matched. They are looked at again only when a folder's names have changed."""
    result: bytes

    @property
    def value(self) -> Any:
        return pickle.loads(self.result)


@dataclass
class Notes:
    """What has been learned about a root. Every entry's searches agree with `folders`."""

    entries: dict[Name, Entry] = field(default_factory=dict)
    folders: Seen = field(default_factory=dict)
    """The names in each folder that was searched, and the content of each .gitignore there."""
    stamped: dict[Lookup, tuple[Stamp, object]] = field(default_factory=dict)
    """Answers about files and folders, which need not be read again while their stamps are the same."""


class KeptResults:
    def __init__(
        self, files: Files, version: str | None, others: Mapping[str, Callable[..., object]]
    ) -> None:
        """`others` answers the kinds of lookup that are not about files. With no `version`, nothing is kept."""
        self._files, self._others = files, others
        self._file = None
        if version is not None:
            self._file = CacheFile("results", str(files.root), version, most_files=_MOST_ROOTS)
        self._notes: Notes = (self._file and self._file.load()) or Notes()
        self._answers: Seen = {}
        self._has_changed = False
        if not self._is_as_seen(self._notes.folders):
            self._search_again()

    def find(self, name: Name) -> Entry | None:
        entry = self._notes.entries.get(name)
        return entry if entry and self._is_as_seen(entry.seen) else None

    def get(self, name: Name, compute: Callable[[], Any]) -> Any:
        if not (entry := self.find(name)):
            entry = self.record(compute)
            self.add(Notes({name: entry}))
        return entry.value

    def record(self, compute: Callable[[], object]) -> Entry:
        """Runs it, and notes what it looks at."""
        with self._files.observations.recording() as seen:
            result = compute()
        searches = {lookup: answer for lookup, answer in seen.items() if lookup[0] in SEARCHES}
        others = {lookup: answer for lookup, answer in seen.items() if lookup[0] not in SEARCHES}
        return Entry(others, pickle.dumps(searches), pickle.dumps(result))

    def notes_with(self, entries: dict[Name, Entry]) -> Notes:
        """With all that this process has read, for another process to add to its own."""
        folders = {lookup: self._files.look_up(lookup) for lookup in self._files.lookups_behind_searches()}
        settled = time.time_ns() - SETTLED_NANOSECONDS
        contents = {
            lookup: answer
            for entry in entries.values()
            for lookup, answer in entry.seen.items()
            if lookup[0] == CONTENT and lookup not in self._answers
        }
        stamped: dict[Lookup, tuple[Stamp, object]] = {}
        for lookup, answer in (self._answers | contents | folders).items():
            before = self._files.stamp_before_reading(lookup[1]) if lookup[0] in (CONTENT, LISTING) else None
            if before and max(before[:2]) < settled:
                stamped[lookup] = before, answer
        return Notes(entries, folders, stamped)

    def add(self, notes: Notes) -> None:
        kept = self._notes
        for name, entry in notes.entries.items():
            if UNREPEATABLE in entry.seen:
                kept.entries.pop(name, None)
            else:
                kept.entries[name] = entry
                self._has_changed = True
        # Where a folder changed during this run, its older names stay, so that the next run searches again.
        kept.folders = notes.folders | kept.folders if notes.folders else kept.folders
        kept.stamped |= notes.stamped

    def save(self, projects: Container[str | None]) -> None:
        """What was kept for any other project is dropped."""
        known = dict(self._notes.stamped)
        self.add(self.notes_with(self._notes.entries))
        if not self._file or not (self._has_changed or self._notes.stamped != known):
            return
        entries = {name: entry for name, entry in self._notes.entries.items() if name.project in projects}
        needed = {lookup for entry in entries.values() for lookup in entry.seen}.union(self._notes.folders)
        stamped = {lookup: each for lookup, each in self._notes.stamped.items() if lookup in needed}
        self._file.save(Notes(entries, self._notes.folders, stamped))

    def _search_again(self) -> None:
        """Some folder has other names, so each entry's patterns may match other paths."""
        entries = self._notes.entries
        self._notes.entries = {
            name: entry for name, entry in entries.items() if self._is_as_seen(pickle.loads(entry.searches))
        }
        self._notes.folders = {}
        self._has_changed = True

    def _is_as_seen(self, seen: Seen) -> bool:
        for lookup, answer in seen.items():
            if lookup not in self._answers:
                self._answers[lookup] = self._look_up(lookup)
            if self._answers[lookup] != answer:
                return False
        return True

    def _look_up(self, lookup: Lookup) -> object:
        if lookup[0] in self._others:
            return self._others[lookup[0]](*lookup[1:])
        if lookup in self._notes.stamped and not self._files.is_stood_in_for(lookup[1]):
            known, answer = self._notes.stamped[lookup]
            if stamp(f"{self._files.root}/{lookup[1]}") == known:
                return answer
        return self._files.look_up(lookup)
