"""What can be done about the cycle from a file. Each is offered only when it applies."""

from collections.abc import Iterator

from pcheck.api import CycleStatus, State
from pcheck.api.editor import FileReport, View
from pcheck.formats import patterns
from pcheck.formats.wording import excerpt
from pcheck.lsp.command_names import Command
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offer import Offer, described


def cycle_next(view: View, file: OpenFile) -> Offer | None:
    status = view.cycle
    if not status or status.state in (State.UNINITIALIZED, State.VERIFIED):
        return None
    title = f"Next: {excerpt(status.next.title, 140)}"
    if status.state is State.VIOLATION:
        return _reset(title, status, file)
    return Offer(title, Command.RUN_EVIDENCE if status.step else Command.VERIFY, file.uri)


def waits_for_proof(view: View, file_report: FileReport) -> bool:
    """All that the project has left is to run commands or to commit, and the hook would refuse that commit."""
    if not (
        view.is_guarded and view.uncommitted_code and view.cycle and view.cycle.state is State.UNINITIALIZED
    ):
        return False
    result, protocol = file_report.next_result, file_report.subject.protocol
    if not (result and protocol.runs_command(result.check)):
        return False
    return result.deferred or not protocol.watched_by(protocol.checks[result.check])


def cycle_offers(view: View, file: OpenFile, *, in_menu: bool) -> Iterator[Offer]:
    """These are code actions only in a test or in changed code, so that not every file grows a light bulb."""
    status, protocol = view.cycle, view.cycle_protocol
    if not status or not protocol:
        return
    is_wanted = in_menu or patterns.matches(protocol.test_files, file.relative)
    is_next = status.state is State.UNINITIALIZED and file.relative in view.uncommitted_code
    if is_next or (is_wanted and status.state not in (State.VERIFIED, State.VIOLATION)):
        yield Offer("Prove the change", Command.PROVE, file.uri, is_next=is_next)
    if is_wanted and any(note.needs_reason for note in view.notes):
        yield reason_offer(file)
    if in_menu and view.hook and view.hook.problem:
        yield hook_offer(file)
    if status.state is State.UNINITIALIZED:
        if is_wanted:
            for name, description in view.cycles.items():
                yield Offer(
                    f"Declare {described(name, description)}", Command.DECLARE, file.uri, {"protocol": name}
                )
        return
    if status.step:
        is_tests = protocol.runs_tests_for(status.step)
        title = (
            f"Run tests as evidence for {status.step}" if is_tests else f"Record {status.step} as evidence"
        )
        yield Offer(title, Command.RUN_EVIDENCE, file.uri, {"step": status.step})
        if view.could_be_evidence(file.relative):
            yield Offer("Submit this file as evidence", Command.ADD_EVIDENCE, file.uri)
    for name, step in protocol.evidence.items() if is_wanted else ():
        if step.expect == "fail" and name in status.provided:
            yield Offer("Record another failing test", Command.RUN_EVIDENCE, file.uri, {"step": name})
    if status.state is State.EVIDENCE_PROVIDED:
        yield Offer("Verify the evidence", Command.VERIFY, file.uri)


def reset_offers(view: View, file: OpenFile) -> Iterator[Offer]:
    if (status := view.cycle) and (status.cycle.declared_at or status.state is State.VIOLATION):
        yield _reset("Reset the cycle", status, file)


def hook_offer(file: OpenFile) -> Offer:
    return Offer("Install the git hook…", Command.INSTALL_HOOK, file.uri, {"confirm": True})


def reason_offer(file: OpenFile) -> Offer:
    details = {"prompt": "Why did the older tests have to change?"}
    return Offer("Give a reason, and prove the change again…", Command.PROVE, file.uri, details)


def _reset(title: str, status: CycleStatus, file: OpenFile) -> Offer:
    details: dict[str, object] = {"confirm": True}
    if status.state is State.VIOLATION:
        details = {"prompt": "Why is the cycle being reset?"}
    return Offer(title, Command.RESET, file.uri, details)
