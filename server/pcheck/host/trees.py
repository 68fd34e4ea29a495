"""Content as git trees.

A tree that is written here goes to a temporary folder, so the user's index and objects are untouched and a
read-only checkout will do. Only what evidence is about is kept.
"""

import codecs
import io
import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from pcheck.formats.text import decode_output
from pcheck.host.git import Git, GitError
from pcheck.host.snapshots import SnapshotStore
from pcheck.host.temporary import TemporaryFolder
from pcheck.host.worktree import IndexEntry, TreeWriter, index_entries, object_path
from pcheck.model.cached import cached_property

DELETED = "deleted"


class Trees:
    """Paths are relative to the root, and what lies outside it is ignored."""

    def __init__(self, git: Git, root: Path, folder: Path, is_exempt: Callable[[str], bool]) -> None:
        """An edit to an exempt path does not make the submodule that holds it differ from its commit."""
        self.git = git
        self.prefix = "".join(f"{part}/" for part in root.relative_to(git.top).parts)
        self.kept = SnapshotStore(folder)
        self._is_exempt = is_exempt
        self._written: TemporaryFolder | None = None
        self._texts: dict[tuple[str, str], str | None] = {}

    @cached_property
    def _writer(self) -> TreeWriter:
        self._written = TemporaryFolder()
        return TreeWriter(self.git, self.index, self._written.path)

    def object_folders(self) -> list[Path]:
        """Where the objects are that the repository itself does not have."""
        return [*([self._written.path] if self._written else []), *self.kept.object_folders()]

    def run(self, *arguments: str, index: Path | None = None, given: bytes = b"") -> bytes:
        """A git command that only reads."""
        variables = {
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": object_path(self.object_folders()),
            "GIT_LITERAL_PATHSPECS": "1",
        }
        if index:
            variables["GIT_INDEX_FILE"] = str(index)
        return self.git.raw(*arguments, given=given, variables=variables)

    def keep(self, journal: Path, tree: str) -> None:
        """Stores a tree that was written here, for a journal's entry about it."""
        self.kept.keep(journal, tree, self._writer.objects)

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
        return self._writer.staged()

    def working(self) -> str:
        """Every file that git does not ignore."""
        return self._writer.working(
            self.prefix, lambda path: not self._is_exempt(path.removeprefix(self.prefix))
        )

    def mixed(self, tree: str, other: str, paths: Sequence[str]) -> str:
        """`tree`, with these paths as they are in `other`."""
        return self._writer.mixed(tree, other, [self.prefix + path for path in paths]) if paths else tree

    def with_texts(self, tree: str, texts: Mapping[str, str]) -> str:
        """`tree`, with these files written over."""
        placed = {self.prefix + path: text for path, text in texts.items()}
        return self._writer.with_texts(tree, placed) if texts else tree

    def objects(self, tree: str) -> dict[str, str]:
        """For each path in a tree, its mode, type and object id."""
        listing = os.fsdecode(self.run("ls-tree", "-r", "-z", tree, "--", self.prefix or "."))
        entries = (entry.partition("\t") for entry in listing.split("\0") if entry)
        return {path.removeprefix(self.prefix): description for description, _, path in entries}

    def written_lines(self, old: str, new: str, path: str) -> set[int]:
        """The lines of a file in `new` that were added or edited, apart from their indentation."""
        patch = self.run("diff-tree", "-p", "-U0", "-w", "--text", old, new, "--", self.prefix + path)
        hunks = re.findall(rb"(?m)^@@ -\S+ \+(\d+)(?:,(\d+))? @@", patch)
        return {line for start, size in hunks for line in range(int(start), int(start) + int(size or 1))}

    def special_entries(self) -> dict[str, IndexEntry]:
        """The submodules in the index, and the files whose flags hide their edits from `git add`."""
        listing = self.run("ls-files", "-z", "-v", "--stage", "--", self.prefix or ".", index=self.index)
        return {entry.path.removeprefix(self.prefix): entry for entry in index_entries(listing)}

    def changed_objects(self, old: str, new: str) -> dict[str, str]:
        """For each path that differs, its mode and object id in `new`."""
        fields = os.fsdecode(self.diff(old, new, "-z", "--raw", "--no-abbrev")).split("\0")
        objects = {}
        for description, path in zip(fields[::2], fields[1::2], strict=False):
            _, mode, _, name, kind = description.split()
            objects[path] = DELETED if kind == "D" else f"{mode} {name}"
        return objects

    def difference(self, old: str, new: str) -> dict[str, str]:
        """For each path that differs: A if only `new` has it, D if only `old` does, else M."""
        fields = os.fsdecode(self.diff(old, new, "-z", "--name-status")).split("\0")
        return dict(zip(fields[1::2], fields[::2], strict=False))

    def diff(self, old: str, new: str, *options: str) -> bytes:
        usual = ("-r", "--no-renames", "--ignore-submodules=none", f"--relative={self.prefix}")
        return self.run("diff-tree", *usual, *options, old, new)

    def read(self, tree: str, path: str) -> str | None:
        if (tree, path) not in self._texts:
            try:
                self._texts[tree, path] = decode_output(
                    self.run("cat-file", "blob", f"{tree}:{self.prefix}{path}")
                )
            except GitError:
                self._texts[tree, path] = None
        return self._texts[tree, path]

    def read_together(self, tree: str, objects: Mapping[str, str]) -> None:
        """Reads these files of a tree with one command, for `read` to give. They are as `changed_objects` has them."""
        files = {path: each.split()[1] for path, each in objects.items() if each.startswith("100")}
        self._texts |= {(tree, path): None for path, each in objects.items() if each == DELETED}
        with suppress(GitError):
            output = io.BytesIO(self.run("cat-file", "--batch", given="\n".join(files.values()).encode()))
            for path in files:
                if found := re.fullmatch(rb"\w+ blob (\d+)\n", output.readline()):
                    self._texts[tree, path] = decode_output(output.read(int(found[1]) + 1)[:-1])

    def differ_only_in_line_ends(self, old: str, new: str, path: str) -> bool:
        with suppress(GitError):
            one, other = (self.run("cat-file", "blob", f"{tree}:{self.prefix}{path}") for tree in (old, new))
            plain = {data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n") for data in (one, other)}
            if one != other and b"\0" not in one and len(plain) == 1:
                modes = {self.run("ls-tree", tree, "--", self.prefix + path)[:6] for tree in (old, new)}
                return len(modes) == 1
        return False

    def is_tracked(self, path: str) -> bool:
        """In the index, or in HEAD."""
        listed = self.run("ls-files", "--", self.prefix + path, index=self.index)
        return bool(listed) or self.read(self.head, path) is not None

    def merged(self, ours: str, theirs: str) -> tuple[str, set[str]]:
        """The tree that merging gives by itself, and the paths in conflict."""
        try:
            output = self._writer.run(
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
