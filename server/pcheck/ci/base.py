"""Finds the commit that a branch is compared with. Nothing is fetched."""

from pcheck.ci.model import Base
from pcheck.ci.services import Hint, Service
from pcheck.host.activity import MAIN_BRANCHES
from pcheck.host.git import Git

_FETCH_HISTORY = (
    "Run `git fetch --unshallow`, or set `fetch-depth: 0` in actions/checkout, or `GIT_DEPTH: 0` in GitLab."
)
_NAME_IT = "Fetch the branch that this one will be merged into, and name it with --base."


class NoBaseError(Exception):
    def __init__(self, message: str, fix: str, rule: str = "no-base") -> None:
        super().__init__(message)
        self.fix, self.rule = fix, rule


def find_base(git: Git | None, named: str | None, service: Service) -> Base:
    if not git:
        raise NoBaseError("This folder is not in a git repository", "Run it in a clone, with its history.")
    if git.run("rev-parse", "--is-shallow-repository") == "true":
        message = "This clone is shallow, so what the branch changed cannot be known"
        raise NoBaseError(message, _FETCH_HISTORY, "shallow-clone")
    if not _commit(git, "HEAD"):
        raise NoBaseError("There is no commit to compare with", "Make a first commit.")
    if named:
        return _first_known(git, [Hint(named, "--base"), Hint(named, "--base", is_branch=True)])
    if service.targets:  # No other branch can stand in for the one that the request names.
        return _first_known(git, service.targets)
    pushed = service.before_push
    before = _base_at(git, pushed) if pushed else None
    if pushed and before and before.commit == _commit(git, pushed.name):
        return before
    # After a forced push, `before` is no ancestor, and the default branch shows better what is the branch's own.
    default = _default_branch(git, service)
    if default and not (pushed and default.commit == _commit(git, "HEAD")):
        return default
    if pushed:
        return _first_known(git, [pushed])
    raise NoBaseError("No base was found: CI names none, and this clone has no default branch", _NAME_IT)


def _first_known(git: Git, hints: list[Hint]) -> Base:
    for hint in hints:
        if base := _base_at(git, hint):
            return base
    hint = next((each for each in hints if each.is_branch), hints[0])
    name = hint.name.removeprefix("origin/")
    raise NoBaseError(
        f'This clone does not have the base "{hint.name}", which {hint.source} names',
        f"Run `git fetch origin {name}` first, or name another with --base.",
    )


def _default_branch(git: Git, service: Service) -> Base | None:
    hints = list(service.default_branches)
    for remote in _remotes(git):
        reference = git.ask("symbolic-ref", "-q", f"refs/remotes/{remote}/HEAD") or ""
        name = reference.removeprefix(f"refs/remotes/{remote}/")
        # In a clone of one branch, the remote's HEAD may be that very branch, and then nothing would differ.
        if name in MAIN_BRANCHES or (name and _commit(git, reference) != _commit(git, "HEAD")):
            hints.append(Hint(name, "the remote's default branch", is_branch=True))
    hints += [Hint(name, "the usual default branch", is_branch=True) for name in MAIN_BRANCHES]
    return next(filter(None, (_base_at(git, hint) for hint in hints)), None)


def _base_at(git: Git, hint: Hint) -> Base | None:
    """None if the clone lacks it. A remote's branch comes first, since the local one may be behind."""
    references = [hint.name]
    if hint.is_branch:
        references = [f"refs/remotes/{remote}/{hint.name}" for remote in _remotes(git)]
        references.append(f"refs/heads/{hint.name}")
    for reference in references:
        if commit := _commit(git, reference):
            name = reference.removeprefix("refs/remotes/").removeprefix("refs/heads/")
            shared = git.ask("merge-base", commit, "HEAD")
            if not shared:
                raise NoBaseError(f"{name} and HEAD have no commit in common", _NAME_IT)
            return Base(shared, name, hint.source)
    return None


def _remotes(git: Git) -> list[str]:
    """Some services fetch into `origin` without setting it up as a remote."""
    return list(dict.fromkeys(["origin", *git.run("remote").split()]))


def _commit(git: Git, revision: str) -> str | None:
    return git.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{commit}}")
