"""The content that a cycle is judged on."""

import hashlib
import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import PurePosixPath

from pcheck.formats import patterns
from pcheck.host.git import GitError
from pcheck.host.trees import Trees
from pcheck.model.protocol import Protocol

_MOST_INSPECTED = 30
_POSITIONS = re.compile(rb"\A.*\n|^index .*\n(?:--- .*\n\+\+\+ .*\n)?|^@@ .*\n", re.M)
_MODULES = (".py", ".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".rs", ".rb")
# Files that take effect without being named anywhere.
_SELF_STARTING = (
    "**/*.{go,java,kt,cs,swift,ini,toml,cfg,pth}",
    "**/{__*__.py,*.config.*,package.json,index.*}",
)


class Snapshot:
    def __init__(self, trees: Trees, tree: str, protocol: Protocol) -> None:
        self.trees = trees
        self.tree = tree
        self._protocol = protocol
        self._changes: dict[str, list[str]] = {}

    def of(self, tree: str) -> "Snapshot":
        """Other content, under the same protocol."""
        return Snapshot(self.trees, tree, self._protocol)

    def read(self, path: str, tree: str | None = None) -> str | None:
        return self.trees.read(tree or self.tree, path) if path else None

    def needing_cycle(self, since: str) -> dict[str, str]:
        difference = self.trees.difference(since, self.tree)
        return {
            path: kind
            for path, kind in difference.items()
            if not patterns.matches(self._protocol.exempt, path)
        }

    def change_id(self, since: str) -> str:
        """A hash of the lines added and removed, without their numbers or context, so a clean rebase keeps it."""
        paths = self.trees.difference(since, self.tree)
        patch = self.trees.diff(since, self.tree, "-p", "-U0", "--text", "--no-indent-heuristic")
        sections = re.split(rb"(?m)^diff --git ", patch)[1:]
        kept = hashlib.sha256()
        # A change of type, from a file to a link, is two sections with one heading.
        for path, (_, group) in zip(
            paths, groupby(sections, lambda each: each.partition(b"\n")[0]), strict=True
        ):
            if not patterns.matches(self._protocol.exempt, path):
                kept.update(os.fsencode(path) + b"\0" + _POSITIONS.sub(b"", b"".join(group)) + b"\0")
        return kept.hexdigest()[:32]

    def changed_since(self, tree: str) -> list[str]:
        if tree not in self._changes:
            self._changes[tree] = list(self._changed_paths(tree))
        return self._changes[tree]

    def differs_from(self, tree: str) -> bool:
        """It stops at the first changed path, since looking at each takes calls of git."""
        return any(self._changed_paths(tree))

    def _changed_paths(self, tree: str) -> Iterator[str]:
        try:
            difference = self.needing_cycle(tree) if tree != self.tree else {}
        except GitError:
            yield "content that git has since discarded"
            return
        for number, (path, kind) in enumerate(difference.items()):
            if number >= _MOST_INSPECTED or not self._is_idle(path, kind, tree):
                yield path

    def _is_idle(self, path: str, kind: str, earlier: str) -> bool:
        """A difference that no test could notice: line endings, or a stray untracked file that nothing names."""
        if kind == "M" and self.trees.differ_only_in_line_ends(earlier, self.tree, path):
            return True
        if patterns.matches((*self._protocol.test_files, *_SELF_STARTING), path) or self.trees.is_tracked(
            path
        ):
            return False
        name = PurePosixPath(path)
        words = [name.stem] if name.suffix in _MODULES else [name.name, *name.parent.parts[-1:]]
        users = (user for word in words for user in self.trees.mentions(self.tree, word))
        return not any(user != path and not patterns.matches(self._protocol.exempt, user) for user in users)
