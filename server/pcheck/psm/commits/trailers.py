"""Writes into a commit's message what was verified."""

import os
from dataclasses import replace
from pathlib import Path

from pcheck.engine.workspace import Workspace
from pcheck.psm.commits.carried import carried_claim
from pcheck.psm.commits.claims import (
    MOST_TESTS,
    PROOF,
    Claim,
    read_claim,
    read_reasons,
    reason_for,
    without_claim,
)
from pcheck.psm.commits.first_exempt import with_first_exempt
from pcheck.psm.commits.message import read_message
from pcheck.psm.content import Snapshot
from pcheck.psm.cycles import Cycles
from pcheck.psm.decisions.commit import is_red_commit
from pcheck.psm.decisions.redtests import current_id
from pcheck.psm.model import RecordedProof, State


def add_trailers(workspace: Workspace, file: Path) -> None:
    git = workspace.trees.git
    message = read_message(git, without_claim(file.read_bytes().decode("utf-8", "surrogateescape")))
    if message.aborts:
        return  # A trailer would make git commit it after all.
    if claim := _claim(workspace):
        written = read_reasons(message.body)
        claim = replace(claim, reasons=tuple(each for each in claim.reasons if each not in written))
        body = git.raw(
            *("-c", f"core.commentChar={message.comment_prefix}"),
            *("interpret-trailers", "--no-divider", "--if-exists=add"),
            *(f"--trailer={line}" for line in claim.lines),
            given=message.body.encode("utf-8", "surrogateescape"),
        )
        file.write_bytes(body + message.rest.encode("utf-8", "surrogateescape"))


def _claim(workspace: Workspace) -> Claim | None:
    cycles, trees = Cycles(workspace), workspace.trees
    cycle, head = cycles.current(), trees.head
    if cycle.violations:
        return None
    protocol = cycles.protocol(cycle)
    staged = Snapshot(trees, trees.staged(), protocol)
    paths = list(staged.needing_cycle(head))
    amended = _amended_claim(workspace)
    if not paths:
        return amended
    if carried := carried_claim(workspace, staged, head):
        return carried
    status = cycles.status(cycle, staged.tree)
    evidence = cycles.judge(cycle, staged.tree).evidence
    red = [test for step in status.provided if step in evidence for test in evidence[step].red]
    names = tuple(dict.fromkeys(current_id(test, staged.read) for test in red))[:MOST_TESTS]
    claim = Claim(protocol.name, (staged.change_id(head),), root=trees.prefix)
    parent = trees.of(trees.commit("HEAD^"))
    earlier_tests: tuple[str, ...] = ()
    if amended and any(
        Snapshot(trees, head, rules).change_id(parent) in amended.contents
        for rules in (protocol, with_first_exempt(protocol))
    ):
        claim = replace(claim, contents=(*claim.contents, staged.change_id(parent)), reasons=amended.reasons)
        earlier_tests = amended.tests
    if status.proof and status.is_proven:
        return _proven(replace(claim, tests=earlier_tests), status.proof)
    if status.state is State.VERIFIED:
        return replace(claim, tests=names)
    return replace(claim, red=names) if is_red_commit(status, paths, protocol.test_files) else None


def _proven(claim: Claim, proof: RecordedProof) -> Claim:
    tests = tuple(dict.fromkeys((*claim.tests, *proof.red)))[:MOST_TESTS]
    reasons = [*claim.reasons, *([reason_for(proof.reason, proof.excused)] if proof.reason else [])]
    return replace(claim, protocol=PROOF, tests=tests, reasons=tuple(dict.fromkeys(reasons)))


def _amended_claim(workspace: Workspace) -> Claim | None:
    """git does not tell a hook about --amend, but an amend keeps the author's date."""
    date, _, message = (workspace.trees.git.ask("log", "-1", "--format=%at%n%B") or "").partition("\n")
    return (
        read_claim(message)
        if date and os.environ.get("GIT_AUTHOR_DATE", "").startswith(f"@{date} ")
        else None
    )
