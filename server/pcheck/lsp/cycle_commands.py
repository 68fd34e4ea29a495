"""The commands about the cycle."""

import threading
from collections.abc import Awaitable, Callable

from lsprotocol import types

from pcheck import api
from pcheck.api import State, editor
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.lsp.readiness import made_ready
from pcheck.lsp.setup_commands import offer_hook
from pcheck.model.errors import PcheckError
from pcheck.model.report import Outcome, Place

# For editors that cannot ask for a line of text.
_REASONS = ["The test was wrong", "The protocol changed", "The work was abandoned"]


async def _in_background(call: Call, title: str, change: Callable[[api.Control], api.CycleReport]) -> None:
    def work(cancel: threading.Event) -> Callable[[], None]:
        result = change(api.Control(cancel=cancel))
        # A run that was refused has failures worth showing too.
        runs = editor.runs_made_for_evidence(result.root, result.report) if result.report else []

        def show() -> None:
            call.folder.results.remember(runs)
            if result.refusal:
                call.session.tell(result.refusal, types.MessageType.Error)

        return show

    await call.in_background("cycle", title, work)


def _require_trust_and_saved_files(call: Call) -> None:
    call.require_trust()
    call.require_saved("evidence is about the files on disk")


async def _record(call: Call, title: str, record: Callable[[api.Control], api.CycleReport]) -> None:
    _require_trust_and_saved_files(call)
    await _in_background(call, title, record)


async def _prove(call: Call) -> None:
    """Its findings reach the editor through the journal, as those of a proof in a terminal do."""
    call = await made_ready(call, needs_commit=True)
    _require_trust_and_saved_files(call)
    root, reason, proofs = call.folder.root, call.text("reason"), []

    def work(cancel: threading.Event) -> None:
        proofs.append(api.prove(root, reason=reason, control=api.Control(cancel=cancel)).proof)

    await call.in_background("cycle", "Proving the change", work)
    for proof in proofs:
        step = proof.next
        if proof.outcome is Outcome.PASS:
            cycle = call.folder.view.cycle
            step = cycle.next if cycle and call.folder.view.unstaged else step
            call.session.tell(f"proven. {proof.summary}. {step.title}")
            continue
        where = f" At {step.place.path}:{step.place.line}:" if step.place else ""
        call.session.tell(f"not proven.{where} {step.title}", types.MessageType.Error)
        if step.place and call.is_interactive:
            await call.show(step.place)


async def _declare(call: Call) -> None:
    if not call.view.workspace.git:
        call = await made_ready(call)
    usual_first = {call.view.workspace.catalog.default_cycle: None, **call.view.cycles}
    name = await call.choice("protocol", "Declare which cycle?", usual_first)
    root, trusted = call.folder.root, call.view.trusted
    await _in_background(call, f"Declaring {name}", lambda _: api.declare(root, name, trusted=trusted))
    if (cycle := call.folder.view.cycle) and cycle.cycle.declared_at:
        offer_hook(call)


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
        root, name = call.folder.root, call.text("step")
        await _record(
            call, "Gathering evidence", lambda control: api.run_evidence(root, name, control=control)
        )


async def _add(call: Call) -> None:
    root, files, step = call.folder.root, [call.file.path], call.text("step")
    if call.details.get("pick") is True:
        if not (choices := await call.session.quickly(editor.evidence_choices, call.view)):
            raise PcheckError("there is no log or report here to submit; save one in the repository first")
        picked = await call.choice("file", "Submit which file as evidence?", choices)
        files = [root / picked]
    await _record(
        call, "Submitting evidence", lambda control: api.add_evidence(root, files, step=step, control=control)
    )


async def _verify(call: Call) -> None:
    root = call.folder.root
    await _record(call, "Verifying the evidence", lambda control: api.verify_evidence(root, control=control))


async def _reset(call: Call) -> None:
    is_violation = call.view.cycle and call.view.cycle.state is State.VIOLATION
    if not is_violation:
        await call.confirm(
            "Reset the cycle? Its evidence is discarded, and must be gathered again.",
            "Reset the cycle",
            discards=True,
        )
    reason = (
        await call.choice("reason", "Why is the cycle being reset?", _REASONS)
        if is_violation
        else call.text("reason")
    )
    root, trusted = call.folder.root, call.view.trusted
    await _in_background(
        call, "Resetting the cycle", lambda _: api.reset_cycle(root, reason=reason, trusted=trusted)
    )


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.PROVE: _prove,
    Command.DECLARE: _declare,
    Command.RUN_EVIDENCE: _run,
    Command.ADD_EVIDENCE: _add,
    Command.VERIFY: _verify,
    Command.RESET: _reset,
}
