"""Whether a commit is allowed, guided or blocked."""

from collections.abc import Sequence

from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.psm.model import CycleStatus, Decision, Ruling, State


def is_red_commit(status: CycleStatus, paths: Sequence[str], test_files: Sequence[str]) -> bool:
    """Only tests are committed, a recorded red among them."""
    evidence = (each for step, each in status.cycle.evidence.items() if step in status.provided)
    red = {test.file for each in evidence for test in each.red}
    return not red.isdisjoint(paths) and all(patterns.matches(test_files, path) for path in paths)


def decide(status: CycleStatus, paths: Sequence[str], test_files: Sequence[str]) -> Decision:
    """`paths` are those of the commit that need a cycle, and `status` is for the staged content."""
    name = status.cycle.declaration.protocol if status.cycle.declaration else None
    if status.state is State.VIOLATION:
        return Decision(Ruling.BLOCK, series(status.cycle.violations), status.next)
    if not paths:
        return Decision(Ruling.ALLOW, "nothing here needs a cycle")
    if status.is_proven:
        return Decision(Ruling.ALLOW, "this content is proven")
    if status.state is State.VERIFIED:
        return Decision(Ruling.ALLOW, f"{name} is verified for this content")
    if is_red_commit(status, paths, test_files):
        return Decision(Ruling.ALLOW, f"only tests, with a recorded red; {name} stays open")
    if name is None:
        return Decision(
            Ruling.GUIDE,
            f"{series(paths, most=5)} changed with no proof, and no cycle is declared",
            status.next,
        )
    return Decision(Ruling.GUIDE, f"{name} is not verified for what is staged", status.next)
