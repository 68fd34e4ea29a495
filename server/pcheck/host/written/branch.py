"""What this branch has changed since it left the main branch, uncommitted work included."""

from collections.abc import Callable

from pcheck.formats.text import decode_output
from pcheck.host.activity import main_branch_tips
from pcheck.host.files import read_bytes
from pcheck.host.git import Git
from pcheck.host.written.present import is_binary
from pcheck.model.cached import cached_property
from pcheck.model.errors import UnreadableError

_PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames")


class Branch:
    """Paths are relative to the top of the repository. A command that fails raises GitError."""

    def __init__(self, git: Git) -> None:
        self._git = git
        self._diffs: dict[tuple[str, ...], str] = {}

    @cached_property
    def fork(self) -> str | None:
        """The merge base with the main branch. There is none where that branch, or its history, is missing."""
        tips = main_branch_tips(self._git)
        return self._git.ask("merge-base", "HEAD", *tips) if tips else None

    @cached_property
    def base(self) -> str:
        """The fork, else the last commit, else the empty tree."""
        commit = self.fork or self._git.ask("rev-parse", "-q", "--verify", "HEAD")
        return commit or self._git.run("hash-object", "-t", "tree", "--stdin")

    def text_at_base(self, path: str) -> str | None:
        """What a file held then, under whatever name it had. None if the branch has not changed it."""
        if path not in self._changed and path not in self._untracked:
            return None
        return self._git.ask("cat-file", "blob", f"{self.base}:{self._changed.get(path, path)}") or ""

    def diff(self, is_wanted: Callable[[str], bool]) -> str:
        left_out = tuple(path for path in (*self._changed, *self._untracked) if not is_wanted(path))
        if left_out not in self._diffs:
            exclusions = [f":(exclude,literal){path}" for path in left_out if path in self._changed]
            tracked = self._git.raw(
                "diff", *_PLAIN_DIFF, "--irreversible-delete", self.base, "--", ".", *exclusions
            )
            added = [self._as_added(path) for path in self._untracked if path not in left_out]
            self._diffs[left_out] = "".join([decode_output(tracked), *added])
        return self._diffs[left_out]

    @cached_property
    def _changed(self) -> dict[str, str]:
        """The tracked paths that differ, each with the path that it had at the base."""
        fields = iter(self._git.run("diff", *_PLAIN_DIFF, "--name-status", "-z", self.base, "--").split("\0"))
        changed = {}
        for status in filter(None, fields):
            old = next(fields)
            new = next(fields) if status[0] in "RC" else old
            changed[new] = old
        return changed

    @cached_property
    def _untracked(self) -> list[str]:
        listing = self._git.run("ls-files", "-z", "--others", "--exclude-standard")
        return [path for path in listing.split("\0") if path]

    def _as_added(self, path: str) -> str:
        heading = f"--- /dev/null\n+++ b/{decode_output(path.encode(errors='replace'))}\n"
        if (self._git.top / path).is_symlink():
            return heading
        try:
            content = read_bytes(self._git.top / path, path)
        except UnreadableError:
            return heading
        lines = [] if is_binary(content) else decode_output(content).splitlines()
        return heading + "".join(f"+{line}\n" for line in lines)
