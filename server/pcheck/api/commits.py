"""The git hooks, what they do, and the audit of commits. All of these run git."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_workspace
from pcheck.engine.workspace import Workspace
from pcheck.psm.commits import audit as auditing
from pcheck.psm.commits import trailers, verdict
from pcheck.psm.commits.audit import Audited as Audited
from pcheck.psm.cycles import Cycles
from pcheck.psm.hooks import probe, setup
from pcheck.psm.hooks.script import PROBE_VARIABLE
from pcheck.psm.hooks.setup import Installation as Installation
from pcheck.psm.model import PROVE as PROVE
from pcheck.psm.model import Decision as Decision
from pcheck.psm.model import Ruling as Ruling


@dataclass(frozen=True)
class CommitJudgement:
    root: Path
    decision: Decision


def install_hooks(folder: Folder = ".") -> Installation:
    """Has git judge each commit. Whatever hook is there keeps running."""
    workspace = open_workspace(folder, trusted=True)
    return setup.install(workspace.trees.git, workspace.root)


def uninstall_hooks(folder: Folder = ".") -> list[Path]:
    """Restores what was there, and returns the files that it changed."""
    workspace = open_workspace(folder, trusted=True)
    return setup.uninstall(workspace.trees.git, workspace.root)


def answer_probe(folder: Folder = ".") -> int | None:
    """The exit code for a hook that `doctor` is only trying out. None for a real commit."""
    if PROBE_VARIABLE not in os.environ:
        return None
    workspace = open_workspace(folder, trusted=True)
    return probe.answer(workspace.trees.git, workspace.root)


def judge_commit(folder: Folder = ".") -> CommitJudgement:
    """Whether what is staged may be committed. It runs no test and calls no model."""
    workspace = open_workspace(folder, trusted=True)
    return CommitJudgement(workspace.root, verdict.judge_commit(workspace, _weakened_property))


def _weakened_property(workspace: Workspace, tree: str) -> Decision | None:
    if not workspace.has_rounds:
        return None
    from pcheck.pgs.findings import commit_objection  # Most repositories never need PGS.

    return commit_objection(workspace, tree)


def add_trailers(folder: Folder, message: Path) -> None:
    """Writes into the file of a commit's message what was verified."""
    trailers.add_trailers(open_workspace(folder, trusted=True), message.resolve())


def close_cycle(folder: Folder = ".") -> None:
    """Records that the last commit closed the cycle, if it did."""
    cycles = Cycles(open_workspace(folder, trusted=True))
    if cycles.journal.path.exists():
        with cycles.journal.writing():
            cycles.settle()


def audit(
    folder: Folder, revisions: str, *, replay: bool = False, control: Control | None = None
) -> Iterator[Audited]:
    """Holds each commit of a range, such as `main..HEAD`, to its trailers. Only `replay` runs tests."""
    workspace = open_workspace(folder, trusted=True)
    if not replay:
        return auditing.audit(workspace, revisions, None)
    return _replayed(workspace, revisions, control)


def _replayed(workspace: Workspace, revisions: str, control: Control | None) -> Iterator[Audited]:
    from pcheck.psm.commits.replay import Replaying  # Slow to load, and a git hook replays nothing.
    from pcheck.testing.scratch import scratch_checkout

    with scratch_checkout(workspace.trees.git) as scratch:
        yield from auditing.audit(workspace, revisions, Replaying(scratch, engine_options(control)))
