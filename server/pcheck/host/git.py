"""The git repository around a root.

Its folders and branch are read from disk, because running git obeys the repository's configuration and so
needs trust.
"""

import os
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pcheck.formats.text import digest
from pcheck.host.files import read_bytes, stamp
from pcheck.host.process import environment
from pcheck.model.errors import PcheckError, UnreadableError


class GitError(PcheckError):
    def __init__(self, message: str, output: bytes = b"") -> None:
        super().__init__(message)
        self.output = output


def _first_line(path: Path) -> str:
    try:
        return os.fsdecode(read_bytes(path, path.name)).partition("\n")[0].strip()
    except UnreadableError:
        return ""


@dataclass(frozen=True)
class Git:
    top: Path
    folder: Path
    """This worktree's own git folder."""

    @classmethod
    def around(cls, start: Path) -> "Git | None":
        for top in (start, *start.parents):
            marker = top / ".git"
            if marker.is_dir():
                return cls(top, marker)
            if (link := _first_line(marker)).startswith("gitdir: "):
                return cls(top, (top / link.removeprefix("gitdir: ")).resolve())
        return None

    @property
    def common_folder(self) -> Path:
        """The git folder that all worktrees share."""
        return (self.folder / _first_line(self.folder / "commondir")).resolve()

    @property
    def branch(self) -> str | None:
        head = _first_line(self.folder / "HEAD")
        return head.removeprefix("ref: refs/heads/") if head.startswith("ref: refs/heads/") else None

    def raw(self, *arguments: str, given: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self.top,
                env={**environment(), "GIT_OPTIONAL_LOCKS": "0", **(variables or {})},
                input=given,
                capture_output=True,
            )
        except OSError as error:
            raise GitError(f"git could not be started: {error.strerror}") from None
        if done.returncode:
            raise GitError(
                f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}", done.stdout
            )
        return done.stdout

    def run(self, *arguments: str, given: bytes = b"", variables: Mapping[str, str] | None = None) -> str:
        return os.fsdecode(self.raw(*arguments, given=given, variables=variables)).removesuffix("\n")

    def ask(self, *arguments: str) -> str | None:
        """For questions that git answers with its exit code."""
        try:
            return self.run(*arguments)
        except GitError:
            return None

    def settings(self) -> dict[str, str]:
        """The `protocol.*` configuration. Reading it runs nothing of the repository's."""
        entries = (self.ask("config", "-z", "--get-regexp", r"^protocol\.") or "").split("\0")
        return {key: value.strip() for key, _, value in (entry.partition("\n") for entry in entries)}

    def changes(self) -> dict[Path, str]:
        """A mark for HEAD and for each path that differs from it. Equal marks mean equal content."""
        status = self.ask("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all") or ""
        paths = (self.top / entry[3:] for entry in status.split("\0") if entry)
        marks = {path: digest(repr(stamp(path))) for path in paths}
        return {**marks, self.folder: self.ask("rev-parse", "HEAD") or ""}
