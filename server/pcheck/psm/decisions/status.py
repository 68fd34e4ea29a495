"""The state of a cycle: a pure function of its protocol, its journal, the content and the clock."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from pcheck.formats.wording import capitalized, sentence, series
from pcheck.model.report import Next, Severity
from pcheck.psm.decisions.events import after, before, is_final
from pcheck.psm.decisions.steps import StepJudge
from pcheck.psm.model import PROOF_STEP, PROVE, Cycle, CycleStatus, Objection, RecordedProof, State

RESET = ("pcheck", "reset", "--reason", "Starting over after a violation")


def undeclared(cycle: Cycle, *, is_shared: bool) -> CycleStatus:
    """`is_shared` says that someone with another home folder has a journal in this repository too."""
    title = "Prove the change before you commit it, or declare a cycle before you begin."
    if is_shared:
        title += " A cycle begun from another home folder, such as a container's, can only be committed from there."
    return CycleStatus(State.UNINITIALIZED, cycle, (), Next(title, command=PROVE))


def with_proof(
    status: CycleStatus, proof: RecordedProof, changed: Sequence[str], *, can_verify: bool
) -> CycleStatus:
    """`changed` are the paths that differ from what the proof is about."""
    if changed and status.state is State.UNINITIALIZED:
        title = f"{series(changed, most=8)} changed after the last proof. Prove the change again."
        return replace(status, next=Next(title, command=PROVE))
    if changed:
        return status
    status = replace(status, proof=proof)
    if proof.has_passed and can_verify and status.state is not State.VERIFIED:
        step = Next("Commit what is staged." if proof.is_of_index else "Commit this content.")
        return CycleStatus(State.VERIFIED, status.cycle, (PROOF_STEP,), step, proof=proof)
    fault = next((each for each in proof.findings if each.severity is Severity.ERROR), None)
    if fault and status.state is State.UNINITIALIZED:
        title = f"{sentence(fault.message)} {fault.fix}"
        return replace(status, next=Next(title, None if fault.floating else fault.place, PROVE))
    return status


def violated(cycle: Cycle) -> CycleStatus:
    title = f"{sentence(capitalized(cycle.violations[-1]))} Put that right, then reset with a reason."
    return CycleStatus(State.VIOLATION, cycle, tuple(cycle.evidence), Next(title, command=RESET))


def untrusted(cycle: Cycle) -> CycleStatus:
    title = "Trust this folder, so that its evidence can be compared with its files."
    return CycleStatus(State.EVIDENCE_PENDING, cycle, (), Next(title, command=("pcheck", "trust")))


def status_of(cycle: Cycle, judge: StepJudge, now: int, recheck: Callable[[str], Next | None]) -> CycleStatus:
    """`recheck` looks again at a step whose check is quick, and says what it lacks, if anything."""
    assert cycle.declaration
    protocol, required = judge.protocol, cycle.declaration.steps
    held, doubt = _holding(cycle, judge, recheck)
    provided = tuple(step for step in required if step in held)
    waiting = [step for step in required if step not in held]
    if not waiting:
        if any(cycle.evidence[step].attested for step in required if is_final(protocol, step)):
            step = Next("Verify the submitted evidence.", command=("pcheck", "evidence", "verify"))
            return CycleStatus(State.EVIDENCE_PROVIDED, cycle, provided, step)
        return CycleStatus(State.VERIFIED, cycle, provided, Next("Commit this content."))
    # A step with no check is shown by the step after it, so they are asked for together.
    due = next((step for step in waiting if protocol.evidence[step].check), waiting[0])
    asks = [
        sentence(protocol.evidence[s].description or f"Provide {s}")
        for s in waiting[: waiting.index(due) + 1]
    ]
    # A clock that was set back reads as a lapse, so it gains nothing.
    lapsed = cycle.declared_at is not None and not 0 <= now - cycle.renewed_at <= cycle.declaration.timeout
    window = (
        f"The {cycle.declaration.timeout} s evidence window has lapsed; new evidence renews it."
        if lapsed
        else ""
    )
    lacking = recheck(due) or Next(" ".join(asks))
    title = " ".join(filter(None, (doubt and sentence(capitalized(doubt)), lacking.title, window)))
    step = Next(
        title,
        lacking.place,
        lacking.command or ("pcheck", "evidence", "run", due),
        scaffold=lacking.scaffold,
        awaits_signoff=lacking.awaits_signoff,
    )
    state = State.EVIDENCE_PENDING if cycle.evidence else State.PROTOCOL_DECLARED
    return CycleStatus(state, cycle, provided, step, due, lapsed)


def _holding(
    cycle: Cycle, judge: StepJudge, recheck: Callable[[str], Next | None]
) -> tuple[set[str], str | None]:
    """The steps whose evidence still holds, and why any does not."""
    protocol, doubt = judge.protocol, None
    held = {step for step in cycle.evidence if step in protocol.evidence}
    held |= {name for step in held for name in before(protocol, step) if not protocol.evidence[name].check}
    tampering: Objection | None = judge.tampering()
    if tampering:
        doubt = tampering.message
        held -= {tampering.redo, *after(protocol, tampering.redo)} if tampering.redo else set()
    for step in [step for step in held if is_final(protocol, step)]:
        if changed := judge.content.changed_since(cycle.evidence[step].tree):
            doubt = (
                doubt or f"the content is not what {step} was recorded for: {series(changed, most=8)} differs"
            )
        if changed or tampering or recheck(step):
            held.remove(step)
    return held, doubt
