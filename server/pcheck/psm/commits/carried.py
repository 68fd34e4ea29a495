"""What a commit carries over from other commits, and so needs no cycle of its own."""

import re

from pcheck.engine.workspace import Workspace
from pcheck.host.history import Commit, commits
from pcheck.host.trees import Trees
from pcheck.psm.commits.audit import is_as_claimed
from pcheck.psm.commits.claims import PROOF, Claim, read_claim
from pcheck.psm.content import Snapshot

_MOST_PICKED = 20


def own_changes(staged: Snapshot, head: str) -> list[str]:
    """The paths that need a cycle, leaving out what a merge, revert, cherry-pick or rebase brought with it."""
    trees, git = staged.trees, staged.trees.git
    paths = list(staged.needing_cycle(head))
    if not paths:
        return []
    if git.has_marker("MERGE_HEAD"):
        return _beyond_merge(staged, "MERGE_HEAD")
    markers = ["REVERT_HEAD", "CHERRY_PICK_HEAD"]
    if any((git.folder / name).exists() for name in ("rebase-merge", "rebase-apply")):
        markers.append("REBASE_HEAD")
    marker = next(filter(git.has_marker, markers), None)
    if not marker:
        return paths
    old, new = trees.of(trees.commit(f"{marker}^")), marker
    if marker == "REVERT_HEAD":
        old, new = new, old
    if " Conflicts:\n" in _prepared_message(trees, "MERGE_MSG"):  # Resolving one is no new work.
        brought = trees.difference(old, new)
        return [path for path in paths if path not in brought]
    is_the_same_change = staged.of(new).change_id(old) == staged.change_id(head)
    return [] if is_the_same_change else paths


def carried_claim(workspace: Workspace, staged: Snapshot, head: str) -> Claim | None:
    """What is staged by `merge --squash` or `cherry-pick -n`, if it is verified work and nothing more.

    The commits that were verified are not part of the result, so it takes over their claims.
    """
    sources = _squashed(workspace, staged) or _picked(workspace, staged, head)
    claims = [claim for commit in sources if (claim := read_claim(commit.message))]
    tests = tuple(dict.fromkeys(name for claim in claims for name in claim.tests))
    if not claims or claims[-1].red:
        return None
    protocol = next((claim for claim in claims if claim.tests), claims[-1]).protocol
    if any(claim.protocol == PROOF for claim in claims):
        protocol = PROOF  # The whole may then change older tests, which no cycle allows.
    reasons = tuple(dict.fromkeys(reason for claim in claims for reason in claim.reasons))
    return Claim(protocol, (staged.change_id(head),), tests, root=staged.trees.prefix, reasons=reasons)


def _prepared_message(trees: Trees, name: str) -> str:
    path = trees.git.folder / name
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def _beyond_merge(staged: Snapshot, theirs: str) -> list[str]:
    merged, conflicts = staged.trees.merged("HEAD", theirs)
    return [path for path in staged.needing_cycle(merged) if path not in conflicts]


def _squashed(workspace: Workspace, staged: Snapshot) -> list[Commit]:
    newest = re.search(r"^commit ([0-9a-f]{40,64})\b", _prepared_message(staged.trees, "SQUASH_MSG"), re.M)
    if not newest or not staged.trees.commit(newest[1]) or _beyond_merge(staged, newest[1]):
        return []
    sources = commits(staged.trees.git, f"HEAD..{newest[1]}")
    return sources if all(is_as_claimed(workspace, commit) for commit in sources) else []


def _picked(workspace: Workspace, staged: Snapshot, head: str) -> list[Commit]:
    """git keeps only the message of the last commit picked. Those picked with it are looked for among its parents."""
    trees, claim = staged.trees, read_claim(_prepared_message(staged.trees, "MERGE_MSG"))
    if not claim or not claim.contents:
        return []
    search = ("--all", "--reflog", "-1", "--fixed-strings", f"--grep=Pcheck-Content: {claim.contents[0]}")
    if not (newest := trees.git.ask("rev-list", *search)):
        return []
    sources: list[Commit] = []
    for commit in reversed(commits(trees.git, newest, most=_MOST_PICKED)):
        if not is_as_claimed(workspace, commit):
            break
        sources.insert(0, commit)
        if staged.of(newest).change_id(trees.of(commit.parent)) == staged.change_id(head):
            return sources
    return []
