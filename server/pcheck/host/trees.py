"""Content as git trees. Snapshots go in a store of our own, so the user's index and objects are untouched."""

import codecs
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pcheck.formats.text import decode_output
from pcheck.host.git import Git, GitError
from pcheck.host.scratch import remove_tree


class Trees:
    """Paths are relative to the root, and what lies outside it is ignored."""

    def __init__(self, git: Git, root: Path, folder: Path) -> None:
        self.git = git
        self.prefix = "".join(f"{part}/" for part in root.relative_to(git.top).parts)
        self._objects = folder / "objects"
        self._texts: dict[tuple[str, str], str | None] = {}

    def run(self, *arguments: str, index: Path | None = None, given: bytes = b"") -> bytes:
        variables = {"GIT_OBJECT_DIRECTORY": str(self._objects), "GIT_LITERAL_PATHSPECS": "1"}
        alternates = self._objects / "info" / "alternates"
        if not alternates.exists():
            alternates.parent.mkdir(parents=True, exist_ok=True)
            alternates.write_bytes(
                os.fsencode(os.path.relpath(self.git.common_folder / "objects", self._objects))
            )
        return self.git.raw(
            *arguments, given=given, variables=variables | ({"GIT_INDEX_FILE": str(index)} if index else {})
        )

    def commit(self, revision: str) -> str | None:
        return self.git.ask("rev-parse", "-q", "--verify", f"{revision}^{{commit}}")

    def of(self, commit: str | None) -> str:
        """Before the first commit there is the empty tree."""
        return commit or self.run("hash-object", "-t", "tree", "--stdin").decode().strip()

    @property
    def head(self) -> str:
        return self.of(self.commit("HEAD"))

    @property
    def index(self) -> Path:
        """`commit -a` and `commit PATH` give a hook a temporary one."""
        return self.git.top / (os.environ.get("GIT_INDEX_FILE") or self.git.folder / "index")

    def staged(self) -> str:
        with self._index_copy() as index:
            return self.run("write-tree", index=index).decode().strip()

    def working(self) -> str:
        """Every file that git does not ignore."""
        with self._index_copy() as index:
            try:
                self.run(
                    "-c",
                    "core.safecrlf=false",
                    "add",
                    "-A",
                    "--ignore-errors",
                    "--",
                    self.prefix or ".",
                    index=index,
                )
            except GitError as error:
                # git adds all the rest, but reports a nested repository with no commit as an error.
                if "does not have a commit checked out" not in str(error):
                    raise
            return self.run("write-tree", index=index).decode().strip()

    def difference(self, old: str, new: str) -> dict[str, str]:
        """For each path that differs: A if only `new` has it, D if only `old` does, else M."""
        fields = os.fsdecode(self.diff(old, new, "-z", "--name-status")).split("\0")
        return dict(zip(fields[1::2], fields[::2], strict=False))

    def diff(self, old: str, new: str, *options: str) -> bytes:
        return self.run("diff-tree", "-r", "--no-renames", f"--relative={self.prefix}", *options, old, new)

    def read(self, tree: str, path: str) -> str | None:
        if (tree, path) not in self._texts:
            try:
                self._texts[tree, path] = decode_output(
                    self.run("cat-file", "blob", f"{tree}:{self.prefix}{path}")
                )
            except GitError:
                self._texts[tree, path] = None
        return self._texts[tree, path]

    def differ_only_in_line_ends(self, old: str, new: str, path: str) -> bool:
        with suppress(GitError):
            one, other = (self.run("cat-file", "blob", f"{tree}:{self.prefix}{path}") for tree in (old, new))
            plain = {data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n") for data in (one, other)}
            return one != other and b"\0" not in one and len(plain) == 1
        return False

    def is_tracked(self, path: str) -> bool:
        """In the index, or in HEAD."""
        listed = self.run("ls-files", "--", self.prefix + path, index=self.index)
        return bool(listed) or self.read(self.head, path) is not None

    def merged(self, ours: str, theirs: str) -> tuple[str, set[str]]:
        """The tree that merging gives by itself, and the paths in conflict."""
        try:
            output = self.run(
                "merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs
            )
        except GitError as error:
            if not error.output:  # A git before 2.38: take whatever the other side touched to be its doing.
                return ours, set(self.difference(ours, theirs))
            output = error.output
        tree, *conflicts = os.fsdecode(output).split("\0")
        return tree, {path.removeprefix(self.prefix) for path in conflicts}

    def mentions(self, tree: str, word: str) -> list[str]:
        """The files of a tree in which a word appears."""
        with suppress(GitError):
            found = os.fsdecode(self.run("grep", "-lzwFI", "-e", word, tree, "--", self.prefix or "."))
            return [path.removeprefix(f"{tree}:{self.prefix}") for path in found.split("\0") if path]
        return []

    def discard(self) -> None:
        remove_tree(self._objects)

    @contextmanager
    def _index_copy(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="pcheck-") as folder:
            with suppress(FileNotFoundError):
                # With its time, by which git spots a quick edit.
                shutil.copy2(self.index, Path(folder, "index"))
            yield Path(folder, "index")
