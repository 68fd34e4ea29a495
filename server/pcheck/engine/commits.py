"""The verdict on what is about to be committed. It runs no test and calls no model."""

from collections.abc import Iterator

from pcheck.engine.content import Snapshot
from pcheck.engine.cycles import Cycles
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import series
from pcheck.host.git import GitError
from pcheck.host.trees import Trees
from pcheck.model.cycles import Decision, Ruling, State
from pcheck.model.report import Next, Outcome
from pcheck.psm.commit import decide

_MOST_OVERLAID = 500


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
    paths = own_changes(Snapshot(trees, tree, protocol), head)
    # A red test that is only missing from the index was not deleted, so the working tree is asked too.
    if (
        paths
        and cycle.evidence
        and (objection := cycles.judge(cycle, tree).tampering())
        and objection.violation
    ):
        objection = cycles.judge(cycle, trees.working()).tampering()
        if objection and objection.violation:
            cycles.violate(objection.message)
            return decide(cycles.status(), paths, ())
    status = cycles.status(cycle, tree)
    decision = decide(status, paths, protocol.test_files)
    if decision.ruling is Ruling.ALLOW:
        return next(_closed_gates(workspace, tree, list(trees.difference(head, tree)), bool(paths)), decision)
    if status.state is not State.UNINITIALIZED and cycles.status(cycle).state is State.VERIFIED:
        unstaged = Snapshot(trees, tree, protocol).changed_since(trees.working())
        step = Next(
            "Stage all that was tested, or test what is staged.",
            command=("git", "add", "-A", "--", *unstaged),
        )
        return Decision(
            Ruling.GUIDE, f"what is staged is not what was tested: {series(unstaged, most=8)}", step
        )
    return decision


def own_changes(snapshot: Snapshot, head: str) -> list[str]:
    """The paths that need a cycle, leaving out what a merge, revert or cherry-pick brought with it."""
    trees = snapshot.trees
    paths = list(snapshot.needing_cycle(head))
    marked = {
        name
        for name in ("MERGE_HEAD", "REVERT_HEAD", "CHERRY_PICK_HEAD", "REBASE_HEAD")
        if (trees.git.folder / name).exists()
    }
    if not paths or not marked:
        return paths
    if "MERGE_HEAD" in marked:
        merged, conflicts = trees.merged("HEAD", "MERGE_HEAD")
        return [path for path in snapshot.needing_cycle(merged) if path not in conflicts]
    if "REBASE_HEAD" in marked and not any(
        (trees.git.folder / f"rebase-{kind}").exists() for kind in ("merge", "apply")
    ):
        marked.remove("REBASE_HEAD")
    return [
        path for path in paths if path not in {each for name in marked for each in _touched_by(trees, name)}
    ]


def _touched_by(trees: Trees, commit: str) -> list[str]:
    try:
        return list(trees.difference(trees.of(trees.commit(f"{commit}^")), commit))
    except GitError:
        return []


def _closed_gates(workspace: Workspace, tree: str, paths: list[str], has_code: bool) -> Iterator[Decision]:
    """A protocol's commit gate, for each project that the commit touches, on the staged documents."""
    gated = [protocol for protocol in workspace.catalog.own_protocols if protocol.commit_gate]
    if not gated or not paths:
        return
    trees = workspace.trees
    differing = list(trees.difference(tree, trees.working()))[:_MOST_OVERLAID]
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
