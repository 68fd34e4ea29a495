"""The paths and the names that the commits of this branch once held. Reading them is slow, so it is the last resort."""

from collections.abc import Iterator
from functools import lru_cache

from pcheck.formats.names import Names, names_in
from pcheck.host.git import Git, GitError
from pcheck.host.written.present import MOST_BYTES, is_binary, may_hold_code
from pcheck.model.cached import cached_property

_COMMITS_AT_ONCE = 250
_BYTES_AT_ONCE = 32 * 2**20
_FETCH_ALL = "Run `git fetch --unshallow`, or set `fetch-depth: 0` in actions/checkout."


class UnknownPastError(Exception):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause)
        self.fix = fix


class Past:
    """Paths are relative to the top of the repository. What cannot be known raises UnknownPastError."""

    def __init__(self, git: Git | None) -> None:
        self._git = git

    @property
    def paths(self) -> list[str]:
        """Every path that a commit has touched."""
        return list(self._log.oldest_commits)

    def names_since(self, path: str) -> Iterator[Names]:
        """Those in the code since `path` was first committed and shortly before, a stretch of history at a time."""
        log = self._log
        oldest = log.oldest_commits.get(path, 0) + _COMMITS_AT_ONCE // 2
        for stretch in range(oldest // _COMMITS_AT_ONCE + 1):
            yield log.names(stretch)

    def require_all(self) -> None:
        """To find a name takes only part of history, but to say that it was never there takes all of it."""
        if self._log.is_shallow:
            raise UnknownPastError("this clone is shallow", _FETCH_ALL)

    @cached_property
    def _log(self) -> "_Log":
        if not self._git:
            raise UnknownPastError("there is no git history", "Check it in a clone of the repository.")
        if not self._git.trusted:
            raise UnknownPastError("git is not run in an untrusted folder", "Trust it with `pcheck trust`.")
        head = self._git.ask("rev-parse", "-q", "--verify", "HEAD")
        try:
            return _log_of(self._git, head, (self._git.common_folder / "shallow").exists())
        except GitError as error:
            raise _unreadable(error) from None


def _unreadable(error: GitError) -> UnknownPastError:
    return UnknownPastError(str(error).partition("\n")[0], "Check that `git log` works here.")


class _Log:
    """The history of one commit. Commits are numbered from 0, the newest first."""

    def __init__(self, git: Git, head: str | None, is_shallow: bool) -> None:
        self.is_shallow = is_shallow
        self.oldest_commits: dict[str, int] = {}
        self._git = git
        self._versions: dict[int, dict[str, str]] = {}
        """For each stretch of commits, the path of each version of a file, by its object id."""
        self._names: dict[int, Names] = {}
        if head:
            self._read(head)

    def _read(self, head: str) -> None:
        options = ("-z", "--raw", "--root", "--no-abbrev", "--no-renames", "--no-show-signature")
        log = self._git.run("log", *options, "--format=%x01", head, "--")
        for number, commit in enumerate(log.split("\x01\0")[1:]):
            fields = commit.split("\0")
            versions = self._versions.setdefault(number // _COMMITS_AT_ONCE, {})
            for change, path in zip(fields[::2], fields[1::2], strict=False):
                self.oldest_commits[path] = number
                for version in change.split()[2:4]:
                    if version.strip("0"):
                        versions[version] = path

    def names(self, stretch: int) -> Names:
        if stretch not in self._names:
            try:
                self._names[stretch] = self._read_names(self._versions.get(stretch, {}))
            except GitError as error:
                raise _unreadable(error) from None
        return self._names[stretch]

    def _read_names(self, versions: dict[str, str]) -> Names:
        if self._is_partial:  # git would download each old version, one at a time.
            raise UnknownPastError("this clone lacks old versions of files", "Clone it without --filter.")
        lines: set[bytes] = set()  # Versions of a file share most of their lines.
        for content in self._contents([each for each, path in versions.items() if may_hold_code(path)]):
            if not is_binary(content):
                lines.update(content.split(b"\n"))
        return Names(names_in(b"\n".join(lines)))

    @cached_property
    def _is_partial(self) -> bool:
        return bool(
            self._git.ask("config", "--get-regexp", r"^remote\..*\.promisor$|^extensions\.partialclone$")
        )

    def _contents(self, versions: list[str]) -> Iterator[bytes]:
        batches: list[list[str]] = [[]]
        total = 0
        for line in self._git.run(
            "cat-file", "--batch-check", given="\n".join(versions).encode()
        ).splitlines():
            version, kind, *size = line.split()
            if kind == "blob" and int(size[0]) <= MOST_BYTES:
                batches[-1].append(version)
                total += int(size[0])
                if total > _BYTES_AT_ONCE:
                    batches.append([])
                    total = 0
        for batch in filter(None, batches):
            output = self._git.raw("cat-file", "--batch=%(objectsize)", given="\n".join(batch).encode())
            at = 0
            while at < len(output):
                start = output.index(b"\n", at) + 1
                end = start + int(output[at:start])
                yield output[start:end]
                at = end + 1


@lru_cache(maxsize=4)
def _log_of(git: Git, head: str | None, is_shallow: bool) -> _Log:
    """It is kept until the next commit, so that a save in the editor does not read it again."""
    return _Log(git, head, is_shallow)
