"""A repository's commits."""

from contextlib import suppress
from dataclasses import dataclass

from pcheck.host.git import Git, GitError
from pcheck.model.errors import PcheckError

_FETCH_ALL = "run `git fetch --unshallow`, or set `fetch-depth: 0` in actions/checkout"


@dataclass(frozen=True)
class Commit:
    id: str
    parent: str | None
    message: str
    merged: str | None = None
    """A merge's second parent."""

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0]


def _shallow(git: Git) -> set[str]:
    with suppress(OSError):
        return set((git.common_folder / "shallow").read_text(encoding="ascii").split())
    return set()


def _unknown(git: Git, revision: str) -> PcheckError:
    if not git.ask("rev-list", "--all", "--max-count=1"):
        return PcheckError(f'unknown revision in "{revision}"; this repository has no commit yet')
    hint = (
        f"this clone is shallow: {_FETCH_ALL}"
        if _shallow(git)
        else "fetch it first, as in `git fetch origin main`"
    )
    return PcheckError(f'unknown revision in "{revision}"; {hint}')


def commits(git: Git, revisions: str, most: int = -1, *, with_merges: bool = False) -> list[Commit]:
    """Those of a range, the oldest first."""
    try:
        log = git.run(
            "log",
            "-z",
            "--reverse",
            f"--max-count={most}",
            "--no-show-signature",
            "--format=%H %P%n%B",
            "--end-of-options",
            revisions,
            "--",
        )
    except GitError:
        raise _unknown(git, revisions) from None
    found, cut = [], _shallow(git)
    for entry in filter(None, log.split("\0")):
        ids, _, message = entry.partition("\n")
        name, *parents = ids.split()
        if name in cut:
            raise PcheckError(f"this clone is shallow, so the parent of {name[:8]} is missing; {_FETCH_ALL}")
        if len(parents) < 2:
            found.append(Commit(name, next(iter(parents), None), message))
        elif with_merges:
            found.append(Commit(name, parents[0], message, parents[1]))
    return found


def messages_in(git: Git, revisions: str) -> str:
    """The messages of all the commits of a range, merges included, as one text."""
    return git.run("log", "--no-show-signature", "--format=%B", "--end-of-options", revisions, "--")


def branch_point(git: Git, revision: str) -> str:
    commit = git.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not commit:
        raise _unknown(git, revision)
    if base := git.ask("merge-base", commit, "HEAD"):
        return base
    raise PcheckError(
        f"{revision} and HEAD have no commit in common" + (f"; {_FETCH_ALL}" if _shallow(git) else "")
    )
