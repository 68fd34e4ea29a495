"""The verdict on what is about to be committed. It runs no test and calls no model."""

from collections.abc import Iterator

from pcheck.config.sources import LOCATIONS
from pcheck.engine.content import Snapshot
from pcheck.engine.cycles import Cycles
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.model.cycles import Decision, Ruling, State
from pcheck.model.protocol import Protocol
from pcheck.model.report import Next, Outcome
from pcheck.psm.commit import decide


def judge_commit(workspace: Workspace) -> Decision:
    cycles = Cycles(workspace)
    trees, cycle = cycles.trees, cycles.current()
    tree = trees.staged()
    head = trees.head
    if cycle.violations:
        cycles.violate(cycle.violations[-1])
        return decide(cycles.status(cycle), (), ())
    if workspace.has_rounds:
        from pcheck.engine.pgs.findings import commit_objection

        if weakened := commit_objection(workspace, tree):
            return weakened
    protocol = cycles.protocol(cycle)
    paths = own_changes(Snapshot(trees, tree, protocol), head, protocol)
    if paths and cycle.evidence and (broken := cycles.broken_rule(cycle, tree)):
        cycles.violate(broken)
        return decide(cycles.status(), paths, ())
    status = cycles.status(cycle, tree)
    decision = decide(status, paths, protocol.test_files)
    if decision.ruling is Ruling.ALLOW:
        return next(_closed_gates(workspace, tree, list(trees.difference(head, tree)), bool(paths)), decision)
    if status.state is not State.UNINITIALIZED and cycles.status(cycle).state is State.VERIFIED:
        unstaged = Snapshot(trees, tree, protocol).changed_since(trees.working())
        step = Next(
            "Stage all that was tested, or test what is staged.",
            command=("git", "add", "-A", "--", *(f":/{trees.prefix}{path}" for path in unstaged)),
        )
        return Decision(
            Ruling.GUIDE, f"what is staged is not what was tested: {series(unstaged, most=8)}", step
        )
    return decision


def own_changes(snapshot: Snapshot, head: str, protocol: Protocol) -> list[str]:
    """The paths that need a cycle, leaving out what a merge, revert, cherry-pick or rebase brought with it."""
    trees, folder = snapshot.trees, snapshot.trees.git.folder
    paths = list(snapshot.needing_cycle(head))
    if paths and (folder / "MERGE_HEAD").exists():
        merged, conflicts = trees.merged("HEAD", "MERGE_HEAD")
        return [path for path in snapshot.needing_cycle(merged) if path not in conflicts]
    is_rebasing = any((folder / name).exists() for name in ("rebase-merge", "rebase-apply"))
    marks = ["REVERT_HEAD", "CHERRY_PICK_HEAD"]
    if is_rebasing:
        marks.append("REBASE_HEAD")
    mark = next((name for name in marks if (folder / name).exists()), None)
    if not paths or not mark:
        return paths
    old, new = trees.of(trees.commit(f"{mark}^")), mark
    old, new = (new, old) if mark == "REVERT_HEAD" else (old, new)
    message = folder / "MERGE_MSG"
    if message.exists() and b" Conflicts:\n" in message.read_bytes():  # Resolving one is no new work.
        return [path for path in paths if path not in trees.difference(old, new)]
    return [] if Snapshot(trees, new, protocol).change_id(old) == snapshot.change_id(head) else paths


def _closed_gates(workspace: Workspace, tree: str, paths: list[str], has_code: bool) -> Iterator[Decision]:
    """A protocol's commit gate, for each project that the commit touches, on the staged documents."""
    gated = [protocol for protocol in workspace.catalog.own_protocols if protocol.commit_gate]
    if not gated or not paths:
        return
    trees = workspace.trees
    read = [*LOCATIONS, ".pcheck/**", "**/*.md"]
    for protocol in gated:
        read += [pattern for check in protocol.checks.values() for pattern in (*check.reads, *check.only_if)]
        read += [pattern for gate in protocol.gates.values() for pattern in gate.only_if]
    differing = [path for path in trees.difference(tree, trees.working()) if patterns.matches(read, path)]
    staged = Workspace(workspace.root, {workspace.root / path: trees.read(tree, path) for path in differing})
    evaluation = Evaluation(staged, Options())
    for protocol in gated:
        assert protocol.commit_gate
        projects = Projects(staged, [protocol])
        subjects = [*map(projects.of_path, paths)]
        subjects += (
            [projects.current()] if has_code or not protocol.needs_project(protocol.commit_gate) else []
        )
        for subject in dict.fromkeys(filter(None, subjects)):
            if evaluation.applies(subject, protocol.commit_gate):
                report = evaluation.report(subject, [protocol.commit_gate])
                if report.outcome is not Outcome.PASS:
                    about = f" for {subject.project}" if subject.project else ""
                    yield Decision(Ruling.GUIDE, f"{protocol.commit_gate} does not pass{about}", report.next)
