"""The verdict on what is about to be committed. It runs no test and calls no model."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pcheck.config.sources import LOCATIONS
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.host.trees import Trees
from pcheck.model.report import Next, Outcome
from pcheck.psm.commits.carried import carried_claim, own_changes
from pcheck.psm.content import Snapshot
from pcheck.psm.cycles import Cycles
from pcheck.psm.decisions.commit import decide
from pcheck.psm.model import PROVE, Decision, Ruling, State
from pcheck.psm.stray_environments import complaint, cure, environment_among


def judge_commit(workspace: Workspace, objection: Callable[[Workspace, str], Decision | None]) -> Decision:
    """`objection` lets a system above this one, such as PGS, refuse the staged tree."""
    cycles = Cycles(workspace)
    trees, cycle = cycles.trees, cycles.current()
    tree = trees.staged()
    head = trees.head
    if cycle.violations:
        cycles.violate(cycle.violations[-1])
        return decide(cycles.status(cycle), (), ())
    if refused := objection(workspace, tree):
        return refused
    protocol = cycles.protocol(cycle)
    staged = Snapshot(trees, tree, protocol)
    paths = own_changes(staged, head)
    if paths and carried_claim(workspace, staged, head):
        paths = []
    if paths and cycle.evidence and (broken := cycles.broken_rule(cycle, tree)):
        cycles.violate(broken)
        return decide(cycles.status(), paths, ())
    status = cycles.status(cycle, tree)
    decision = decide(status, paths, protocol.test_files)
    if decision.ruling is Ruling.ALLOW:
        return next(_closed_gates(workspace, tree, list(trees.difference(head, tree)), bool(paths)), decision)
    if folder := environment_among(paths):
        return Decision(Ruling.GUIDE, complaint(folder), Next(cure(folder)))
    working = cycles.status(cycle) if cycle.declaration or cycle.proof else None
    if working and working.proof and not (working.proof.has_passed or cycle.declaration):
        return replace(decision, next=working.next)  # What the proof found matters more than what is staged.
    if working and working.state is State.VERIFIED:
        unstaged = staged.changed_since(trees.working())
        reason = f"what is staged is not what was tested: {series(unstaged, most=8)}"
        step = _staging(trees, unstaged)
        if cycle.proof:
            step = replace(step, title=f"{step.title} `pcheck prove --staged` proves only what is staged.")
        return Decision(Ruling.GUIDE, reason, step)
    if decision.next and decision.next.command == PROVE and staged.differs_from(trees.working()):
        return replace(decision, next=replace(decision.next, command=(*PROVE, "--staged")))
    return decision


def _staging(trees: Trees, paths: list[str]) -> Next:
    """How to stage these paths. `git add` alone passes over a flagged file and the inside of a submodule."""
    special = trees.special_entries()
    for entry in (special[path] for path in paths if path in special):
        if entry.assume_unchanged or entry.skip_worktree:
            flag = "assume-unchanged" if entry.assume_unchanged else "skip-worktree"
            # Clearing only the mark would keep the file's old size and time, which git trusts over its content.
            mode, name, _ = entry.record.split(" ", 2)
            write_anew = ("update-index", "--cacheinfo", f"{mode},{name},{entry.path}")
            return Next(
                f"{entry.path} is marked {flag}, which hides an edit that the tests saw. Clear the mark with this "
                "command and stage the file, or undo the edit and run the tests again.",
                command=("git", "-C", str(trees.git.top), *write_anew),
            )
        if (submodule := trees.git.submodule(entry.path)) and len(submodule.changes()) > 1:
            return Next(
                f"The submodule {entry.path} has changes that this commit would not hold. Commit them there, or "
                "undo them, and run the tests again.",
                command=("git", "-C", str(submodule.top), "status"),
            )
    return Next(
        "Stage all that was tested, or test what is staged.",
        command=("git", "add", "-A", "--", *(f":/{trees.prefix}{path}" for path in paths)),
    )


def _closed_gates(workspace: Workspace, tree: str, paths: list[str], has_code: bool) -> Iterator[Decision]:
    """A protocol's commit gate, for each project that the commit touches, on the staged documents."""
    gated = [protocol for protocol in workspace.catalog.own_protocols if protocol.commit_gate]
    if not gated or not paths:
        return
    from pcheck.engine.evaluation import Evaluation, Options  # Slow to load, so only for a commit gate.
    from pcheck.engine.projects import Projects

    trees = workspace.trees
    read = [*LOCATIONS, *map(patterns.literal, workspace.catalog.extended_paths), ".pcheck/**", "**/*.md"]
    for protocol in gated:
        read += [pattern for check in protocol.checks.values() for pattern in (*check.reads, *check.only_if)]
        read += [pattern for gate in protocol.gates.values() for pattern in gate.only_if]
        read += [check.only_if_recorded.file for check in protocol.checks.values() if check.only_if_recorded]
        read += protocol.workflows.reads if protocol.workflows else ()
    unstaged = trees.difference(tree, trees.working())
    for path in filter(lambda path: trees.git.submodule(trees.prefix + path), unstaged):
        if any(pattern.startswith(f"{path}/") for pattern in read):
            reason = f"the commit gate reads the submodule {path}, which differs from what is staged"
            yield Decision(Ruling.GUIDE, reason, _staging(trees, [path]))
    differing = [path for path in unstaged if patterns.matches(read, path)]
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
            if subject.protocol is protocol and evaluation.applies(subject, protocol.commit_gate):
                report = evaluation.report(subject, [protocol.commit_gate])
                if report.outcome is not Outcome.PASS:
                    about = f" for {subject.project}" if subject.project else ""
                    yield Decision(Ruling.GUIDE, f"{protocol.commit_gate} does not pass{about}", report.next)
