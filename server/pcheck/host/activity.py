"""Where work is going on in a repository, as far as git can tell."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass

from pcheck.host.git import Git
from pcheck.model.cached import cached_property

MAIN_BRANCHES = ("main", "master", "trunk", "develop")
_DAY = 24 * 3600
_MOST_PAUSE = 365 * _DAY


def main_branch_tips(git: Git) -> list[str]:
    """The last commit of each branch, here or on a remote, that work is usually merged into."""
    names = [f"refs/{place}/{name}" for place in ("heads", "remotes/*") for name in (*MAIN_BRANCHES, "HEAD")]
    return (git.ask("for-each-ref", "--format=%(objectname)", *names) or "").split()


@dataclass(frozen=True)
class Commit:
    id: str
    time: int
    paths: list[str]


@dataclass(frozen=True)
class Activity:
    """Paths are relative to the top of the repository, and only those under `folders` are listed."""

    git: Git
    folders: Sequence[str]

    def uncommitted(self) -> list[str]:
        """Those that are new or edited."""
        status = self._ask("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
        return [entry[3:] for entry in status.split("\0") if entry and "D" not in entry[:2]]

    def unmerged(self) -> list[str]:
        """Those that this branch's own commits touch. There are none where no main branch can be found."""
        main = main_branch_tips(self.git)
        commits = self._commits("HEAD", "--not", *main) if main else []
        return [path for commit in commits for path in commit.paths]

    def start_of_last(self, days: int, *, is_busy: bool) -> int:
        """When the repository's last days of work began.

        Those end now if it `is_busy`, else at its last commit, so that a pause shows what was going on when it began.
        After a year the pause counts as time without work.
        """
        now = time.time()
        end = now if is_busy else max(min(self._last_commit_time or now, now), now - _MOST_PAUSE)
        return int(max(end - days * _DAY, 0))

    @cached_property
    def _last_commit_time(self) -> int:
        return int(self.git.ask("log", "-1", "--no-show-signature", "--format=%ct") or 0)

    def messages_since(self, when: int) -> dict[str, str]:
        """By commit, in any folder."""
        log = self.git.ask(
            "log", "-z", "--no-show-signature", "--format=%H %B", f"--since=@{when} +0000", "HEAD"
        )
        entries = (entry.partition(" ") for entry in (log or "").split("\0"))
        return {commit: message for commit, _, message in entries if commit}

    def commits_since(self, when: int, commit: str) -> list[Commit]:
        """Among a commit and its ancestors."""
        return self._commits(f"--since=@{when} +0000", commit)

    def every_commit(self) -> list[Commit]:
        """The newest first."""
        return self._commits("HEAD")

    def ever_edited(self) -> list[str]:
        """Those that some commit has edited or moved, and so have had another version."""
        names = self._ask("log", "-z", "--format=", "--name-only", "-M", "--diff-filter=MR", "HEAD")
        return [name.lstrip("\n") for name in names.split("\0") if name.strip()]

    def all_paths(self, commit: str) -> list[str]:
        """Everything that the commit touches, in any folder. For a merge, that is what it brings in."""
        options = ("-z", "--format=", "--name-only", "--no-renames", "--no-show-signature", "--root")
        listing = self.git.ask("log", "-1", "-m", "--first-parent", *options, commit)
        return [path for path in (listing or "").split("\0") if path]

    def _commits(self, *selection: str) -> list[Commit]:
        """Moving a file is no work on it."""
        options = (
            "-z",
            "--format=%x01%H %ct",
            "--name-only",
            "-M100%",
            "--diff-filter=AM",
            "--no-show-signature",
        )
        commits = []
        for entry in self._ask("log", *options, *selection).split("\x01"):
            heading, _, names = entry.partition("\0")
            name, _, when = heading.partition(" ")
            paths = [path for path in names.lstrip("\n").split("\0") if path]
            if when.isdecimal() and paths:
                commits.append(Commit(name, int(when), paths))
        return commits

    def _ask(self, *arguments: str) -> str:
        return self.git.ask("--literal-pathspecs", *arguments, "--", *(self.folders or [os.curdir])) or ""
