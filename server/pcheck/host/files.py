"""The files under a root, as one evaluation sees them."""

import codecs
import hashlib
import os
import stat
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from pcheck.formats.patterns import ANY_DEPTH, Segment, alternatives, for_group, project_key
from pcheck.formats.text import Text, decode, encoding_of, normalize
from pcheck.host.ignores import Ignores
from pcheck.host.listings import Listing, list_folder
from pcheck.host.observations import Lookup, Observations
from pcheck.host.writing import write_atomically
from pcheck.model.cached import cached_property
from pcheck.model.errors import PcheckError, UnreadableError
from pcheck.model.protocol import PROJECT

MOST_BYTES = 4 * 2**20
_TEXTS_KEPT = 2048
_NEVER_SEARCHED = frozenset({".git", ".hg", "node_modules", ".venv", "__pycache__", ".tox"})

Stamp = tuple[int, int, int, int] | None

# The kinds of lookup that `Files` notes and answers.
CONTENT, LISTING, FIND, WALK = "content", "listing", "find", "walk"
IS_FOLDER, IS_REAL, EXISTS = "is folder", "is real", "exists"
SEARCHES = (FIND, WALK)


def stamp(path: str | Path) -> Stamp:
    """Changes whenever the file, or the list of names in the folder, does."""
    try:
        info = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return info.st_mtime_ns, info.st_ctime_ns, info.st_size, info.st_ino


def read_bytes(path: str | Path, name: str, most: int = MOST_BYTES) -> bytes:
    try:
        info = os.stat(path)  # noqa: PTH116
        if not stat.S_ISREG(info.st_mode):  # Opening a pipe or a device could wait for ever.
            raise UnreadableError(f"{name} is not a regular file")
        if info.st_size > most:
            raise UnreadableError(f"{name} is over the limit of {most // 2**20} MB")
        return Path(path).read_bytes()
    except OSError as error:
        raise UnreadableError(f"{name} cannot be read: {error.strerror}") from None


class Files:
    """Finds and reads files, never outside the root, and remembers what it looked at.

    Paths are strings with `/`, relative to the root. `buffers` holds text that stands in for a file's, such as an
    editor's unsaved text; None hides the file.
    """

    def __init__(self, root: Path, buffers: Mapping[Path, str | None] | None = None) -> None:
        self.root = root
        self._prefix = str(root).rstrip(os.sep) + os.sep
        self._buffers = buffers or {}
        self._stamps: dict[str, Stamp] = {}
        self._texts: dict[str, Text] = {}
        self._listings: dict[str, Listing] = {}
        self._ids: dict[tuple[str, Segment, bool], dict[str, list[tuple[str, str]]]] = {}
        self._found: dict[tuple[str, str | None], list[str]] = {}
        self._walked: dict[Lookup, list[tuple[str, str | None]]] = {}
        self._searched: dict[str, list[str]] = {}
        self.observations = Observations()

    def find(self, pattern: str, project: str | None = None) -> list[str]:
        """The paths that match for one project; with none, `{project}` matches any id."""
        if (pattern, project) not in self._found:
            matches = self._matches(pattern, project, exact=False)
            self._found[pattern, project] = list(dict.fromkeys(path for path, _ in matches))
        self.observations.note((FIND, pattern, project), self._found[pattern, project])
        return self._found[pattern, project]

    def walk(
        self, pattern: str, project: str | None = None, *, exact: bool = False
    ) -> Iterator[tuple[str, str | None]]:
        """Each match, with the project's id as that path spells it.

        Unless `exact`, an id may run on past where it would end by itself: `add-user` in `add-user-form.md`.
        """
        if not self.observations.is_recording:
            return self._matches(pattern, project, exact=exact)
        key = (WALK, pattern, project, exact)
        if key not in self._walked:
            self._walked[key] = list(self._matches(pattern, project, exact=exact))
        self.observations.note(key, self._walked[key])
        return iter(self._walked[key])

    def _matches(self, pattern: str, project: str | None, *, exact: bool) -> Iterator[tuple[str, str | None]]:
        if (in_group := for_group(pattern, project)) != pattern:
            yield from ((path, project) for path, _ in self._matches(in_group, None, exact=False))
            return
        for segments in alternatives(pattern):
            found = False
            for match in self._walk("", segments, project, None):
                found = True
                yield match
            if project and not (found or exact) and "-" in project and f"{PROJECT}/" not in pattern:
                spelt_out = tuple(segment.for_project(project) for segment in segments)
                yield from ((path, project) for path, _ in self._walk("", spelt_out, None, None))

    def read(self, path: str) -> Text:
        if (text := self._texts.get(path)) is None:
            if len(self._texts) > _TEXTS_KEPT:
                self._texts = {}
            try:
                text = self._texts[path] = self._read(path)
            except UnreadableError as error:
                self.observations.note((CONTENT, path), str(error))
                raise
        if self.observations.is_recording:
            self.observations.note((CONTENT, path), text.digest)
        return text

    def _read(self, path: str) -> Text:
        self.watch(self._prefix + path)
        if not self.is_inside(path):
            raise UnreadableError(f"{path} is a link to somewhere outside the root, so it is not read")
        if self._buffers and (buffer := self._buffers.get(self.root / path)) is not None:
            if len(buffer) > MOST_BYTES:
                raise UnreadableError(f"{path} is over the limit of {MOST_BYTES // 2**20} MB")
            if "\0" not in buffer:
                return Text(path, normalize(buffer))
        return Text(path, decode(read_bytes(self._prefix + path, path), path))

    def rewrite(self, path: str, text: str) -> None:
        """With the encoding and line endings that it has."""
        data = read_bytes(self.root / path, path)
        encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else encoding_of(data)
        line_end = "\r\n" if "\r\n" in data.decode(encoding) else "\n"
        file = (self.root / path).resolve()
        write_atomically(
            file, text.replace("\n", line_end).encode(encoding), stat.S_IMODE(file.stat().st_mode)
        )

    def describe(self, path: str) -> str:
        file = self.root / path
        if file.is_symlink() or not file.is_file():
            return f"{path} -> {file.readlink() if file.is_symlink() else None}"
        with file.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def create(self, path: str, text: str) -> None:
        """Never over a file that is there."""
        if not self.is_inside(path):
            raise PcheckError(f"{path} would be outside the root")
        if os.path.lexists(self.root / path):
            raise PcheckError(f"{path} already exists and was left as it is")
        write_atomically(self.root / path, text.encode())

    def is_inside(self, path: str) -> bool:
        return (os.path.realpath(self._prefix + path) + os.sep).startswith(self._prefix)

    def is_real(self, path: str) -> bool:
        """False for a link that leads outside the root, or nowhere."""
        file = self.root / path
        return self._noted(IS_REAL, path, self.is_inside(path) and (not file.is_symlink() or file.exists()))

    def exists(self, path: str) -> bool:
        if self.root / path in self._buffers:
            return self._noted(EXISTS, path, self._buffers[self.root / path] is not None)
        self.watch(self._prefix + path)
        return self._noted(EXISTS, path, os.path.lexists(self._prefix + path))

    def is_folder(self, path: str) -> bool:
        return self._noted(IS_FOLDER, path, os.path.isdir(self._prefix + path))  # noqa: PTH112

    def _noted(self, kind: str, path: str, answer: bool) -> bool:
        self.observations.note((kind, path), answer)
        return answer

    def look_up(self, lookup: Lookup) -> object:
        """The answer that would be noted now."""
        kind, path, *details = lookup
        if kind == CONTENT:
            try:
                return self.read(path).digest
            except UnreadableError as error:
                return str(error)
        if kind == LISTING:
            return self._list(path)
        if kind == FIND:
            return self.find(path, details[0])
        if kind == WALK:
            return list(self._matches(path, details[0], exact=details[1]))
        return {IS_FOLDER: self.is_folder, IS_REAL: self.is_real, EXISTS: self.exists}[kind](path)

    def lookups_behind_searches(self) -> list[Lookup]:
        """While these have the same answers, every pattern matches the same paths as it has so far."""
        ignoring = (folder for folder, listing in self._listings.items() if ".gitignore" in listing.names)
        rules = [(CONTENT, f"{folder}/.gitignore".lstrip("/")) for folder in ignoring]
        return [*((LISTING, folder) for folder in self._listings), *rules]

    def is_stood_in_for(self, path: str) -> bool:
        """Whether a buffer changes what this file holds, or may change what this folder does."""
        return path in self._around_buffers

    @cached_property
    def _around_buffers(self) -> set[str]:
        paths = (each.relative_to(self.root) for each in self._buffers if each.is_relative_to(self.root))
        return {"/".join(path.parts[:depth]) for path in paths for depth in range(len(path.parts) + 1)}

    def stamp_before_reading(self, path: str) -> Stamp:
        """None if it has not been read from disk."""
        return None if self.is_stood_in_for(path) else self._stamps.get(self._prefix + path)

    def relative(self, path: Path) -> str | None:
        return path.relative_to(self.root).as_posix() if path.is_relative_to(self.root) else None

    def watch(self, path: str | Path) -> None:
        """Count a change to this path, in the root or not, as a change to what was seen."""
        if str(path) not in self._stamps:
            self._stamps[str(path)] = stamp(path)

    def changed(self) -> bool:
        return any(stamp(path) != seen for path, seen in list(self._stamps.items()))

    def _walk(
        self, at: str, segments: tuple[Segment, ...], project: str | None, spelt: str | None
    ) -> Iterator[tuple[str, str | None]]:
        if not segments:
            yield at, spelt
            return
        segment, rest = segments[0], segments[1:]
        if segment.text == ANY_DEPTH:
            for folder in self._folders(at):
                yield from self._walk(folder, rest or (Segment("*"),), project, spelt)
            return
        for name, found in self._children(at, segment, project, to_enter=bool(rest)):
            yield from self._walk(f"{at}/{name}" if at else name, rest, project, spelt or found)

    def _children(
        self, folder: str, segment: Segment, project: str | None, *, to_enter: bool
    ) -> Sequence[tuple[str, str | None]]:
        names = self._list(folder).enterable if to_enter else self._list(folder).names
        if segment.is_literal and names[(at := bisect_left(names, segment.text)) : at + 1] == (segment.text,):
            return [(segment.text, None)]
        if not segment.has_project:
            hidden_too = segment.text.startswith(".")
            return [(n, None) for n in names if segment.fits(n) and (hidden_too or not n.startswith("."))]
        if (key := (folder, segment, to_enter)) not in self._ids:
            self._ids[key] = _index(names, segment)
        index = self._ids[key]
        if project is None:
            return [entry for entries in index.values() for entry in entries]
        return index.get(project_key(project), [])

    def _list(self, folder: str) -> Listing:
        if folder not in self._listings:
            self.watch(self._prefix + folder)
            listing = list_folder(self._prefix + folder) if self.is_inside(folder) else Listing()
            for path, text in self._buffers.items():
                if path.parent == self.root / folder and (path.name in listing.names) == (text is None):
                    listing = listing._replace(names=tuple(sorted({*listing.names} ^ {path.name})))
                elif text is not None and path.parent in self._absent_folders:
                    listing = self._with_folder_of(path, folder, listing)
            self._listings[folder] = listing
        return self._listings[folder]

    @cached_property
    def _absent_folders(self) -> set[Path]:
        """The folders of buffers that are not on disk, as when a branch has deleted the base's `.pcheck`."""
        return {path.parent for path in self._buffers if not path.parent.is_dir()}

    def _with_folder_of(self, buffer: Path, folder: str, listing: Listing) -> Listing:
        if self.root / folder not in buffer.parent.parents:
            return listing
        name = buffer.relative_to(self.root / folder).parts[0]
        return Listing(tuple(sorted({*listing.names, name})), tuple(sorted({*listing.enterable, name})))

    def _folders(self, top: str) -> Iterator[str]:
        """The folder and all below it. A search that has gone through them all is not made again."""
        if top in self._searched:
            yield from self._searched[top]
            return
        found = []
        for folder in self._search(top):
            found.append(folder)
            yield folder
        self._searched[top] = found

    @cached_property
    def _ignores_of_root(self) -> Ignores:
        return Ignores().entering(self.root, "")

    def _search(self, top: str) -> Iterator[str]:
        """It leaves out links, and what a .gitignore on the way excludes."""
        pending = [(top, self._ignores_of_root)]
        while pending:
            folder, ignores = pending.pop()
            yield folder
            listing = self._list(folder)
            if folder and ".gitignore" in listing.names:
                ignores = ignores.entering(self.root, folder)
            for name in reversed(listing.enterable):
                path = f"{folder}/{name}" if folder else name
                if name in _NEVER_SEARCHED or not self.is_folder(path) or ignores.exclude(path):
                    continue
                if not (self.root / path).is_symlink():
                    pending.append((path, ignores))


@lru_cache(maxsize=16)
def _index(names: tuple[str, ...], segment: Segment) -> dict[str, list[tuple[str, str]]]:
    """A folder's names by project, so that a save costs the same among thousands of projects."""
    index: dict[str, list[tuple[str, str]]] = {}
    for name in names:
        if match := segment.match(name):
            index.setdefault(project_key(match["project"]), []).append((name, match["project"]))
    return index
