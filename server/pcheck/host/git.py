"""The git repository around a root.

Most of git's commands obey the repository's configuration, which can name programs to run. So its folders and branch
are read from disk, and in an untrusted folder only the commands that start nothing are allowed.
"""

import logging
import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from pcheck.formats.text import digest
from pcheck.host.files import read_bytes, stamp
from pcheck.host.process import environment
from pcheck.model.errors import PcheckError, UnreadableError, UntrustedError

logger = logging.getLogger(__name__)
_HARMLESS_COMMANDS = ("config", "symbolic-ref", "version")
_SYSTEM_FAULTS = re.compile(
    "No space left on device|Disk quota exceeded|Read-only file system|File too large"
)


class GitError(PcheckError):
    def __init__(self, message: str, output: bytes = b"") -> None:
        super().__init__(message)
        self.output = output


def _first_line(path: Path) -> str:
    try:
        return os.fsdecode(read_bytes(path, path.name)).partition("\n")[0].strip()
    except UnreadableError:
        return ""


def _mark_of(path: Path) -> str:
    return digest(repr(stamp(path)))


@lru_cache(maxsize=32)
def _program_outside(top: Path, search_path: str) -> str | None:
    """The git on PATH that the repository cannot have supplied, as it could through `node_modules/.bin`."""
    for folder in map(Path, search_path.split(os.pathsep)):
        found = shutil.which(folder / "git") if folder.is_absolute() else None
        if (
            found
            and not Path(found).resolve().is_relative_to(top)
            and not folder.resolve().is_relative_to(top)
        ):
            return found
    return None


@dataclass(frozen=True)
class Git:
    top: Path
    folder: Path
    """This worktree's own git folder."""
    trusted: bool = True

    @classmethod
    def around(cls, start: Path, *, trusted: bool = True) -> "Git | None":
        for top in (start, *start.parents):
            marker = top / ".git"
            if marker.is_dir():
                return cls(top, marker, trusted)
            if (link := _first_line(marker)).startswith("gitdir: "):
                return cls(top, (top / link.removeprefix("gitdir: ")).resolve(), trusted)
        return None

    @property
    def common_folder(self) -> Path:
        """The git folder that all worktrees share."""
        return (self.folder / _first_line(self.folder / "commondir")).resolve()

    @property
    def test_results(self) -> Path:
        """The folder in which pcheck keeps them."""
        return self.common_folder / "pcheck" / "test-results"

    @property
    def has_reftable(self) -> bool:
        """Whether references are kept in one database, where only git can read them, and not in files."""
        return (self.folder / "reftable").is_dir()

    @property
    def head_file(self) -> Path:
        """The file that changes when another branch is checked out."""
        return self.folder / ("reftable/tables.list" if self.has_reftable else "HEAD")

    @property
    def branch(self) -> str | None:
        if self.has_reftable:
            head = self.ask("symbolic-ref", "-q", "HEAD") or ""
        else:
            head = _first_line(self.folder / "HEAD").removeprefix("ref: ")
        return head.removeprefix("refs/heads/") if head.startswith("refs/heads/") else None

    def has_marker(self, name: str) -> bool:
        """Whether git has left a marker such as `CHERRY_PICK_HEAD`. A branch or tag of that name is none."""
        if (self.folder / name).exists():
            return True
        return (
            self.has_reftable
            and self.ask("rev-parse", "-q", "--verify", "--symbolic-full-name", name) == name
        )

    def raw(self, *arguments: str, given: bytes = b"", variables: Mapping[str, str] | None = None) -> bytes:
        logger.debug("git %s", " ".join(arguments))
        if not self.trusted and arguments[0] not in _HARMLESS_COMMANDS:
            raise UntrustedError(f"{self.top.name} is not trusted, so pcheck does not run git in it")
        program = _program_outside(self.top, os.environ.get("PATH", os.defpath))
        if not program and not self.trusted:
            raise GitError("git could not be started: there is none on PATH outside this folder")
        try:
            done = subprocess.run(
                [program or "git", *arguments],
                cwd=self.top,
                env={**environment(), "GIT_OPTIONAL_LOCKS": "0", "LANGUAGE": "C", **(variables or {})},
                input=given,
                capture_output=True,
            )
        except OSError as error:
            raise GitError(f"git could not be started: {error.strerror}") from None
        if not done.returncode:
            return done.stdout
        said = done.stderr.decode(errors="replace").strip()
        if fault := _SYSTEM_FAULTS.search(said):
            raise GitError(f"a temporary file cannot be written: {fault[0]}; make room, or set TMPDIR")
        command = next(word for word in arguments if not word.startswith("-") and "=" not in word)
        raise GitError(f"git {command} failed: {said}", done.stdout)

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
        """A mark for HEAD and for each path that may differ from it. Equal marks mean equal content."""
        options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
        paths = [entry[3:] for entry in (self.ask("status", *options) or "").split("\0") if entry]
        # `git status` does not look at a file that is marked as assume-unchanged or skip-worktree.
        listing = (self.ask("ls-files", "-z", "-v") or "").split("\0")
        paths += [entry[2:] for entry in listing if entry and (entry[0].islower() or entry[0] == "S")]
        marks = {self.folder: self.ask("rev-parse", "HEAD") or ""}
        for path in paths:
            marks[self.top / path] = _mark_of(self.top / path)
            if submodule := self.submodule(path):
                marks |= submodule.changes()
        return marks

    def edited_since(self, before: Mapping[Path, str], now: Mapping[Path, str]) -> set[Path]:
        """The paths that differ between two results of `changes`, but for files that have only been committed."""
        differing = {path for path, _ in before.items() ^ now.items()}
        commits = [marks.get(self.folder, "") for marks in (before, now)]
        between = (
            self.ask("diff-tree", "-r", "-z", "--name-only", "--no-renames", *commits)
            if all(commits)
            else None
        )
        if between is None:
            return differing
        paths = differing - {self.folder} | {self.top / path for path in between.split("\0") if path}
        return {path for path in paths if before.get(path) != _mark_of(path)}

    def submodule(self, path: str) -> "Git | None":
        """The repository that is checked out at a path inside this one."""
        folder = self.top / path
        if folder.is_symlink() or not os.path.lexists(folder / ".git"):
            return None
        inner = Git.around(folder, trusted=self.trusted)
        return inner if inner and inner.top == folder else None
