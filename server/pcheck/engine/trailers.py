"""Writes into a commit's message what was verified."""

import os
import re
from dataclasses import replace
from pathlib import Path

from pcheck.engine.carried import carried_claim
from pcheck.engine.content import Snapshot
from pcheck.engine.cycles import Cycles
from pcheck.engine.workspace import Workspace
from pcheck.formats.trailers import Claim, read_claim, without_claim
from pcheck.model.cycles import State
from pcheck.psm.commit import is_red_commit
from pcheck.psm.redtests import current_id

_MOST_TESTS = 50


def add_trailers(workspace: Workspace, file: Path) -> None:
    message = file.read_bytes().decode("utf-8", "surrogateescape")
    written = re.split(r"(?m)^. -+ >8 -+$", message)[0]
    if not re.search(r"(?m)^(?!#|Signed-off-by:|Pcheck-).*\S", written):
        return  # An empty message is how a commit is aborted.
    if claim := _claim(workspace):
        file.write_bytes(without_claim(message).encode("utf-8", "surrogateescape"))
        trailers = (f"--trailer={line}" for line in claim.lines)
        workspace.trees.git.run(
            "interpret-trailers", "--in-place", "--no-divider", "--if-exists=add", *trailers, str(file)
        )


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
    names = tuple(dict.fromkeys(current_id(test, staged.read) for test in red))[:_MOST_TESTS]
    claim = Claim(protocol.name, (staged.change_id(head),), root=trees.prefix)
    parent = trees.of(trees.commit("HEAD^"))
    if amended and Snapshot(trees, head, protocol).change_id(parent) in amended.contents:
        claim = replace(claim, contents=(*claim.contents, staged.change_id(parent)))
    if status.state is State.VERIFIED:
        return replace(claim, tests=names)
    return replace(claim, red=names) if is_red_commit(status, paths, protocol.test_files) else None


def _amended_claim(workspace: Workspace) -> Claim | None:
    """git does not tell a hook about --amend, but an amend keeps the author's date."""
    date, _, message = (workspace.trees.git.ask("log", "-1", "--format=%at%n%B") or "").partition("\n")
    return (
        read_claim(message)
        if date and os.environ.get("GIT_AUTHOR_DATE", "").startswith(f"@{date} ")
        else None
    )
