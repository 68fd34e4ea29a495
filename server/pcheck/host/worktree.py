"""Writes what is in a working tree, or in its index, as a git tree. Nothing in the repository is changed."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pcheck.host.git import Git, GitError
from pcheck.host.temporary import TemporaryFolder

SUBMODULE_MODE = "160000"
_SETTINGS = {
    "core.hooksPath": os.devnull,  # Writing an index would start the post-index-change hook.
    "core.splitIndex": "false",  # Half of a split index is written to the git folder.
    "core.sparseCheckout": "false",
    "core.ignoreStat": "false",
    "core.safecrlf": "false",
    "core.looseCompression": "1",
}


def object_path(folders: Sequence[Path]) -> str:
    """Folders as GIT_ALTERNATE_OBJECT_DIRECTORIES lists them. The quotes allow a colon in a name."""
    escaped = (str(folder).replace("\\", "\\\\").replace('"', '\\"') for folder in folders)
    return os.pathsep.join(f'"{folder}"' for folder in escaped)


@dataclass(frozen=True)
class IndexEntry:
    path: str
    is_submodule: bool
    assume_unchanged: bool
    skip_worktree: bool
    record: str
    """Its mode, object, stage and path, as `git update-index --index-info` reads them."""


def index_entries(listing: bytes) -> Iterator[IndexEntry]:
    """Of what `git ls-files -z -v --stage` printed, the entries that are not ordinary files."""
    for record in os.fsdecode(listing).split("\0"):
        if record and not record.startswith(("H 1006", "H 1007", "H 12")):
            fields, _, path = record.partition("\t")
            tag, mode, *_ = fields.split()
            yield IndexEntry(path, mode == SUBMODULE_MODE, tag.islower(), tag in "Ss", record[2:])


@dataclass(frozen=True)
class TreeWriter:
    git: Git
    index: Path
    objects: Path
    """Where the objects go that the repository does not have."""

    def run(self, *arguments: str, index: Path | None = None, given: bytes = b"") -> bytes:
        variables = {
            "GIT_OBJECT_DIRECTORY": str(self.objects),
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": object_path([self.git.common_folder / "objects"]),
            "GIT_INDEX_FILE": str(index or self.index),
            "GIT_LITERAL_PATHSPECS": "1",
        }
        settings = (word for key, value in _SETTINGS.items() for word in ("-c", f"{key}={value}"))
        return self.git.raw(*settings, *arguments, given=given, variables=variables)

    def staged(self) -> str:
        with self._index_copy() as index:
            return self.run("write-tree", "--missing-ok", index=index).decode().strip()

    def working(self, prefix: str, matters: Callable[[str], bool]) -> str:
        """Every file under `prefix` that git does not ignore, as a test would find it.

        A submodule with uncommitted changes that `matters` stands as the tree of its files, which no commit equals.
        """
        with self._index_copy() as index:
            self._add(prefix, index)
            listing = self.run("ls-files", "-z", "-v", "--stage", "--", prefix or ".", index=index)
            entries = list(index_entries(listing))
            if self._clear_flags(entries, index):
                self._add(prefix, index)
            for entry in entries:
                if entry.is_submodule and (content := self._submodule_content(entry.path, matters)):
                    self.run("update-index", "--cacheinfo", SUBMODULE_MODE, content, entry.path, index=index)
            return self.run("write-tree", "--missing-ok", index=index).decode().strip()

    def mixed(self, tree: str, other: str, paths: Sequence[str]) -> str:
        """`tree`, with these paths as they are in `other`."""
        with TemporaryFolder() as folder:
            index = folder / "index"
            self.run("read-tree", tree, index=index)
            from_input = ("--pathspec-from-file=-", "--pathspec-file-nul")
            self.run("reset", "-q", other, *from_input, index=index, given=os.fsencode("\0".join(paths)))
            return self.run("write-tree", "--missing-ok", index=index).decode().strip()

    def with_texts(self, tree: str, texts: Mapping[str, str]) -> str:
        """`tree`, with these files written over."""
        with TemporaryFolder() as folder:
            index = folder / "index"
            self.run("read-tree", tree, index=index)
            for path, text in texts.items():
                mode = self.run("ls-tree", tree, "--", path)[:6].decode() or "100644"
                name = self.run("hash-object", "-w", "--stdin", given=text.encode("utf-8", "replace"))
                self.run(
                    "update-index", "--add", "--cacheinfo", mode, name.decode().strip(), path, index=index
                )
            return self.run("write-tree", "--missing-ok", index=index).decode().strip()

    def _add(self, prefix: str, index: Path) -> None:
        try:
            self.run("add", "-A", "--ignore-errors", "--", prefix or ".", index=index)
        except GitError as error:
            # git adds all the rest, but reports a nested repository with no commit as an error.
            if "does not have a commit checked out" not in str(error):
                raise

    def _clear_flags(self, entries: list[IndexEntry], index: Path) -> bool:
        """These flags hide an edit from git, but not from the tests. Returns whether there were any.

        Each entry is written anew, which also drops its size and time. git does not keep those up to date under a
        flag, and would trust them over the content.
        """
        flagged = [entry for entry in entries if entry.assume_unchanged or entry.skip_worktree]
        if flagged and self.git.ask("config", "--bool", "core.sparseCheckout") == "true":
            # What a sparse checkout leaves out has not been deleted.
            flagged = [
                entry
                for entry in flagged
                if not entry.skip_worktree or os.path.lexists(self.git.top / entry.path)
            ]
        if flagged:
            records = "".join(f"{entry.record}\0" for entry in flagged)
            self.run("update-index", "-z", "--index-info", index=index, given=os.fsencode(records))
        return bool(flagged)

    def _submodule_content(self, path: str, matters: Callable[[str], bool]) -> str | None:
        submodule = self.git.submodule(path)
        head = submodule and submodule.ask("rev-parse", "-q", "--verify", "HEAD")
        if not (submodule and head):
            return None

        def matters_inside(inner: str) -> bool:
            return matters(f"{path}/{inner}")

        writer = TreeWriter(submodule, submodule.folder / "index", self.objects)
        tree = writer.working("", matters_inside)
        changed = writer.run("diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none", head, tree)
        return tree if any(map(matters_inside, filter(None, os.fsdecode(changed).split("\0")))) else head

    @contextmanager
    def _index_copy(self) -> Iterator[Path]:
        with TemporaryFolder() as folder:
            with suppress(FileNotFoundError):
                shutil.copy2(self.index, folder / "index")  # With its time, by which git spots a quick edit.
            yield folder / "index"
