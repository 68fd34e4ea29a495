"""The commands about the cycle."""

import threading
from collections.abc import Awaitable, Callable

from pcheck.engine.evaluation import Options
from pcheck.engine.workspace import Workspace
from pcheck.lsp.call import Call
from pcheck.lsp.capabilities import Command
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.psm.cycles import Cycles
from pcheck.psm.evidence import EvidenceRecorder
from pcheck.psm.model import State

# For editors that cannot ask for a line of text.
_REASONS = ["The test was wrong", "The protocol changed", "The work was abandoned"]


async def _in_background(call: Call, title: str, change: Callable[[Cycles], object]) -> None:
    def work(cancel: threading.Event) -> None:
        change(
            Cycles(
                Workspace(call.folder.root, may_run_git=call.view.workspace.may_run_git),
                Options(cancel=cancel),
            )
        )

    job = call.session.jobs.start(call.folder.root, "cycle", title, work, call.folder.refresh)
    call.session.report(call.folder)
    await call.session.jobs.wait([job])
    await call.folder.current()


async def _gather(call: Call, title: str, gather: Callable[[EvidenceRecorder], object]) -> None:
    call.require_trust()
    if unsaved := call.session.documents.unsaved(call.folder.root):
        raise PcheckError(f"save {unsaved[0]} first: evidence is about the files on disk")
    recorders: list[EvidenceRecorder] = []

    def change(cycles: Cycles) -> None:
        recorders.append(EvidenceRecorder(cycles))
        gather(recorders[0])

    await _in_background(call, title, change)
    if recorders and (report := recorders[0].report):  # A refused run has failures worth showing too.
        await call.folder.adopt(recorders[0].cycles.workspace.catalog.for_cycle(report.protocol), report)
        await call.folder.current()


async def _declare(call: Call) -> None:
    name = await call.choice("protocol", "Declare which cycle?", call.view.workspace.catalog.cycles)
    await _in_background(call, f"Declaring {name}", lambda cycles: cycles.declare(name, [], None))


async def _run(call: Call) -> None:
    """Where the step's check plainly lacks something, going there is more use than a refusal."""
    step = call.view.cycle.next if call.view.cycle and not call.text("step") else None
    if step and step.scaffold and not step.scaffold.section:
        call.view.workspace.files.create(step.scaffold.path, step.scaffold.text)
        await call.show(Place(step.scaffold.path))
    elif step and step.command and step.awaits_signoff:
        call.session.tell(f"{step.title} They can run: {' '.join(step.command)}")
    elif step and step.place:
        await call.show(step.place)
    else:
        await _gather(call, "Gathering evidence", lambda recorder: recorder.run(call.text("step")))


async def _add(call: Call) -> None:
    await _gather(
        call, "Submitting evidence", lambda recorder: recorder.add(call.file.path, call.text("step"))
    )


async def _verify(call: Call) -> None:
    await _gather(call, "Verifying the evidence", EvidenceRecorder.verify)


async def _reset(call: Call) -> None:
    is_violation = call.view.cycle and call.view.cycle.state is State.VIOLATION
    reason = (
        await call.choice("reason", "Why is the cycle being reset?", _REASONS)
        if is_violation
        else call.text("reason")
    )
    await _in_background(call, "Resetting the cycle", lambda cycles: cycles.reset(reason))


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.DECLARE: _declare,
    Command.RUN_EVIDENCE: _run,
    Command.ADD_EVIDENCE: _add,
    Command.VERIFY: _verify,
    Command.RESET: _reset,
}
