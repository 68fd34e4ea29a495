"""Declaring a cycle, recording its evidence, and seeing where it stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_for_git, open_workspace
from pcheck.model.errors import RefusedError
from pcheck.model.report import Report
from pcheck.model.testruns import Run
from pcheck.psm import submissions
from pcheck.psm.cycles import Cycles
from pcheck.psm.evidence import EvidenceRecorder
from pcheck.psm.hooks.state import HookStatus as HookStatus
from pcheck.psm.hooks.state import hook_status
from pcheck.psm.keys import current_key
from pcheck.psm.model import CycleStatus as CycleStatus
from pcheck.psm.model import State as State


@dataclass(frozen=True)
class CycleReport:
    """Where the cycle stands after a request. A refusal is an answer, and so it is not raised."""

    root: Path
    status: CycleStatus
    refusal: str | None = None
    report: Report | None = None
    """Of the last check that was evaluated as evidence, whether or not it was accepted."""
    hook: HookStatus | None = None
    """Whether commits are judged at all. Only `cycle_status` and `declare` look."""


def cycle_status(folder: Folder = ".", *, trusted: bool = False) -> CycleReport:
    """Comparing evidence with the files takes git, which runs only in a folder that is trusted."""
    cycles = Cycles(open_for_git(folder, trusted=trusted), engine_options())
    return _with_hook(cycles, CycleReport(cycles.workspace.root, cycles.status()))


def declare(
    folder: Folder,
    protocol: str,
    *,
    steps: Sequence[str] = (),
    timeout: int | None = None,
    trusted: bool = False,
) -> CycleReport:
    """Opens a cycle. With `steps`, only those and the final ones are required."""
    cycles = Cycles(open_for_git(folder, trusted=trusted), engine_options())
    return _with_hook(cycles, _after(cycles, lambda: cycles.declare(protocol, list(steps), timeout)))


def reset_cycle(folder: Folder = ".", *, reason: str | None = None, trusted: bool = False) -> CycleReport:
    """Abandons the cycle and its evidence. Leaving a violation takes a reason."""
    cycles = Cycles(open_for_git(folder, trusted=trusted), engine_options())
    return _after(cycles, lambda: cycles.reset(reason))


def run_evidence(
    folder: Folder = ".", step: str | None = None, *, control: Control | None = None
) -> CycleReport:
    """Runs the check of a step, by default the next, and records the result if it is the one expected."""
    return _recording(folder, control, lambda recorder: recorder.run(step))


def add_evidence(
    folder: Folder, files: Sequence[Folder], *, step: str | None = None, control: Control | None = None
) -> CycleReport:
    """Submits logs, source files, scans or documents, in order. Submitting a test runs the tests."""

    def add_each(recorder: EvidenceRecorder) -> None:
        for file in files:
            recorder.add(Path(folder, file), step)

    return _recording(folder, control, add_each)


def verify_evidence(folder: Folder = ".", *, control: Control | None = None) -> CycleReport:
    """Runs the tests again where the evidence is only a submitted log, or is out of date."""
    return _recording(folder, control, EvidenceRecorder.verify)


def inspect_log(folder: Folder, file: Folder) -> Run:
    """What a test log shows. Nothing is recorded."""
    return submissions.inspect_log(Path(folder, file), str(file))


def rotate_key() -> str:
    """Signs new journal entries with a new key, and returns its id. Earlier entries stay valid."""
    return current_key(rotate=True)[0]


def _recording(
    folder: Folder, control: Control | None, work: Callable[[EvidenceRecorder], object]
) -> CycleReport:
    cycles = Cycles(open_workspace(folder, trusted=True), engine_options(control))
    recorder = EvidenceRecorder(cycles)
    return replace(_after(cycles, lambda: work(recorder)), report=recorder.report)


def _after(cycles: Cycles, change: Callable[[], object]) -> CycleReport:
    refusal = None
    try:
        change()
    except RefusedError as error:
        refusal = str(error)
    return CycleReport(cycles.workspace.root, cycles.status(), refusal)


def _with_hook(cycles: Cycles, report: CycleReport) -> CycleReport:
    """Finding the hooks folder takes git."""
    if not cycles.workspace.may_run_git:
        return report
    return replace(report, hook=hook_status(cycles.trees.git, report.root))
