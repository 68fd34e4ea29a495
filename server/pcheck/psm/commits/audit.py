"""Holds a range of commits to the claims in their trailers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pcheck.config.loader import ConfigError
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.host.history import Commit, commits, messages_in
from pcheck.model.keys import protocol_key
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome
from pcheck.psm.commits.claims import PROOF, read_claim
from pcheck.psm.commits.first_exempt import with_first_exempt
from pcheck.psm.commits.model import Replays, Verdict
from pcheck.psm.content import Snapshot


@dataclass(frozen=True)
class Audited:
    commit: Commit
    outcome: Outcome
    reason: str
    output: str = ""


def audit(workspace: Workspace, revisions: str, replays: Replays | None) -> Iterator[Audited]:
    for commit in commits(workspace.trees.git, revisions, with_merges=replays is not None):
        if replays and commit.merged:
            verdict = _judge_merge(workspace, commit, replays)
        else:
            verdict = _judge_in_its_root(workspace, commit, replays)
        if verdict:
            yield Audited(commit, verdict.outcome, verdict.reason, verdict.output)


def _judge_merge(workspace: Workspace, commit: Commit, replays: Replays) -> Verdict | None:
    """None if it holds no code of its own. Otherwise it must be sound as a change to one of its parents."""
    trees, ours, theirs = workspace.trees, commit.parent or "", commit.merged or ""
    by_itself, _ = trees.merged(ours, theirs)
    if not Snapshot(trees, commit.id, workspace.catalog.for_cycle(None)).needing_cycle(by_itself):
        return None
    messages = messages_in(trees.git, f"{ours}...{theirs}")
    for parent in (theirs, ours):
        verdict = replays.proof(workspace, Commit(commit.id, parent, f"{commit.message}\n{messages}"))
        if verdict.outcome is Outcome.PASS:
            break
    return replace(
        verdict,
        reason=f"it is a merge with code of its own, so pcheck fell back on a proof: {verdict.reason}",
    )


def is_as_claimed(workspace: Workspace, commit: Commit) -> bool:
    """It needs no cycle, or its trailers are for its content."""
    return _judge_in_its_root(workspace, commit, None).outcome is Outcome.PASS


def _judge_in_its_root(workspace: Workspace, commit: Commit, replays: Replays | None) -> Verdict:
    """A claim about one part of a monorepo says nothing about the rest of the commit."""
    trees, claim = workspace.trees, read_claim(commit.message)
    if (
        not claim
        or claim.root == trees.prefix
        or not claim.root.startswith(trees.prefix)
        or patterns.fault(claim.root)
    ):
        return _judge(workspace, commit, replays)
    changed = Snapshot(trees, commit.id, workspace.catalog.for_cycle(None)).needing_cycle(
        trees.of(commit.parent)
    )
    if outside := [path for path in changed if not (trees.prefix + path).startswith(claim.root)]:
        return Verdict(
            Outcome.FAIL,
            f"it changes {series(outside, most=3)}, outside {claim.root}, which its trailer is about",
        )
    return _judge(Workspace(trees.git.top / claim.root), commit, replays)


def _judge(workspace: Workspace, commit: Commit, replays: Replays | None) -> Verdict:
    trees, claim = workspace.trees, read_claim(commit.message)
    parent = trees.of(commit.parent)
    try:
        catalog = workspace.catalog_at(commit.id)
        is_known = claim and protocol_key(claim.protocol) in map(protocol_key, catalog.cycles)
        protocol = catalog.for_cycle(claim.protocol if claim and is_known else None)
        # With no claim, the parent's rules say what is exempt: a commit cannot excuse itself.
        rules = protocol if claim and is_known else workspace.catalog_at(parent).for_cycle(None)
    except ConfigError as error:
        return Verdict(Outcome.UNDECIDED, f"its protocol cannot be loaded: {error.problems[0]}")
    content = Snapshot(trees, commit.id, rules)
    paths = list(content.needing_cycle(parent))
    if not paths:
        return Verdict(Outcome.PASS, "it needs no cycle")
    if _is_revert(workspace, commit, content.change_id(parent), rules):
        return Verdict(Outcome.PASS, "it is a revert")
    is_proven = claim and not is_known and claim.protocol == PROOF
    if claim and not (is_known or is_proven):
        return Verdict(Outcome.FAIL, f'its trailer names "{claim.protocol}", which is no cycle here')
    hashed_as = (
        content,
        Snapshot(trees, commit.id, protocol),
        Snapshot(trees, commit.id, with_first_exempt(rules)),
    )
    if not claim or not any(each.change_id(parent) in claim.contents for each in hashed_as):
        fault = f"it changes {series(paths, most=3)} and has no Pcheck trailer"
        if claim:
            fault = "its content differs from what its trailer says was verified"
        return _proven_instead(workspace, commit, fault, replays) if replays else Verdict(Outcome.FAIL, fault)
    if claim.red and not all(patterns.matches(protocol.test_files, path) for path in paths):
        return Verdict(Outcome.FAIL, "its trailer is for a red test alone, but it changes code")
    if not replays:
        return Verdict(
            Outcome.PASS, f"{'a proof' if is_proven else protocol.name} is claimed for this content"
        )
    if is_proven:
        return replays.proof(workspace, commit)
    return replays.cycle(workspace, commit, claim, protocol)


def _proven_instead(workspace: Workspace, commit: Commit, fault: str, replays: Replays) -> Verdict:
    """Only a proof that passes makes up for the trailer."""
    verdict = replays.proof(workspace, commit)
    reason = f"{fault}, so pcheck fell back on a proof: {verdict.reason}"
    return Verdict(Outcome.PASS if verdict.outcome is Outcome.PASS else Outcome.FAIL, reason, verdict.output)


def _is_revert(workspace: Workspace, commit: Commit, change: str, protocol: Protocol) -> bool:
    """The message is not enough: the change must undo the commit that it names."""
    trees = workspace.trees
    for name in re.findall(r"This reverts commit ([0-9a-f]{7,64})", commit.message):
        if undone := trees.commit(name):
            return Snapshot(trees, trees.of(trees.commit(f"{undone}^")), protocol).change_id(undone) == change
    return False
