"""What can be done now from a file. Code actions and the status menu both list these."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pcheck.api import CycleStatus, State, editor
from pcheck.api.editor import FileReport, Note, View
from pcheck.formats import patterns
from pcheck.formats.wording import excerpt
from pcheck.lsp.command_names import SET_API_KEY, Command
from pcheck.lsp.cycle_offers import (
    cycle_next,
    cycle_offers,
    hook_offer,
    reason_offer,
    reset_offers,
    waits_for_proof,
)
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offer import Offer, described
from pcheck.model.protocol import Protocol
from pcheck.model.report import Judge, Outcome


def offers(view: View, file: OpenFile, *, in_menu: bool = False) -> Iterator[Offer]:
    """The first is what one Enter does, so whatever discards something comes last."""
    file_report = view.involving(file.relative)
    in_cycle = list(cycle_offers(view, file, in_menu=in_menu))
    is_document = file_report is not None and file_report.is_document
    if (step := cycle_next(view, file)) and not is_document:
        yield replace(step, is_next=True)
    elif in_menu and view.cycle and view.cycle.state is State.VERIFIED and not is_document:
        yield replace(_commit_offer(view.cycle, file), is_next=True)
    elif file_report:
        yield replace(next_offer(view, file_report, file), is_next=True)
    yield from in_cycle
    if in_menu and not view.workspace.git:
        yield hook_offer(file)
    reach = _within_reach(file_report, file) if file_report else []
    results = file_report.report.checks if file_report else ()
    for result in results:
        if file_report and result.awaits_signoff and result.check in reach:
            yield _signoff_offer(result.check, file_report.subject.protocol, file)
    runnable = [name for name in reach if file_report and file_report.subject.protocol.runs_command(name)]
    if view.trusted:
        for name in runnable:
            words = file_report.subject.protocol.checks[name].description if file_report else None
            title, label = (
                f"Run {described(name, words if in_menu else None)}",
                words and f'Check that "{words}"',
            )
            yield Offer(title, Command.RUN, file.uri, {"member": name}, label=label)
    elif step or any(result.unasked or result.deferred for result in results):
        yield Offer(
            "Trust this folder to run its commands and model checks",
            Command.TRUST,
            file.uri,
            {"confirm": True},
        )
    if in_menu:
        yield Offer(
            "Start a new spec…", Command.NEW_SPEC, file.uri, {"prompt": "What is the new spec called?"}
        )
    if (
        in_menu
        and view.trusted
        and view.cycle_protocol
        and patterns.matches(view.cycle_protocol.test_files, file.relative)
    ):
        yield Offer("Run the property tests", Command.RUN_PROPERTIES, file.uri)
    if in_menu and view.file_reports:
        yield Offer("Open the trace report", Command.TRACE_REPORT, file.uri)
    for result in results if in_menu else ():
        if file_report and result.judge is Judge.PERSON:
            details = {"check": result.check, "confirm": True}
            claim = file_report.subject.protocol.checks[result.check].description or result.check
            yield Offer(f'Withdraw the sign-off that "{claim}"…', Command.WITHDRAW, file.uri, details)
    yield from reset_offers(view, file)


def as_menu(listed: Iterable[Offer]) -> list[Offer]:
    """In plain words, and with one entry for all the cycles, which then asks for one. Nothing repeats Next."""
    entries: dict[str, Offer] = {}
    for offer in listed:
        entry = Offer("Declare a cycle…", offer.name, offer.uri) if offer.name == Command.DECLARE else offer
        is_trust = entry.name == Command.TRUST or "trust" in entry.details
        entries.setdefault("trust" if is_trust else entry.plainly.title.removeprefix("Next: "), entry.plainly)
    return list(entries.values())


def _signoff_offer(check: str, protocol: Protocol, file: OpenFile) -> Offer:
    claim = protocol.checks[check].description or check
    prompt = f'Sign off, in your name, that "{claim}". Give a reason if you like.'
    details = {"check": check, "prompt": prompt}
    label = f'Sign off that "{claim}"…'
    return Offer(f"Sign off {described(check, claim)}", Command.APPROVE, file.uri, details, label=label)


def note_offers(note: Note, file: OpenFile, *, can_store_key: bool) -> Iterator[Offer]:
    """What can be done about one finding."""
    finding, result, protocol = note.finding, note.result, note.subject.protocol
    if scaffold := finding.scaffold:
        title = f'Add the "{scaffold.section}" section' if scaffold.section else f"Create {scaffold.path}"
        yield Offer(title, Command.SCAFFOLD, file.uri, {"path": scaffold.path, "section": scaffold.section})
    if note.needs_reason and not patterns.matches(protocol.test_files, file.relative):
        yield reason_offer(file)  # In a test it is offered on every line.
    if note.about:
        about = {"property": note.about.property}
        yield from (
            Offer(title, Command.RESOLVE, file.uri, {**about, "title": title}) for title in note.resolutions
        )
        yield Offer("Run the properties again", Command.RUN_PROPERTIES, file.uri)
        yield Offer("Classify this counterexample…", Command.CLASSIFY, file.uri, about)
        return
    if note.has_no_answer:
        if can_store_key and "API key" in finding.message:
            yield Offer("Set the API key…", SET_API_KEY, file.uri)
        yield Offer("Ask the model again", Command.RUN, file.uri, {"member": result.check})
    this = {"check": result.check, "rule": finding.rule, "line": finding.place.line}
    about_it = excerpt(finding.message, 50)
    if editor.can_be_waived(note):
        prompt = "Why can this finding be set aside? Reviewers will see the reason."
        yield Offer(f"Waive, with a reason: {about_it}", Command.WAIVE, file.uri, {**this, "prompt": prompt})
    if result.check not in protocol.checks:  # It is a proof's finding.
        return
    if protocol.checks[result.check].can_be_signed and result.outcome is not Outcome.PASS:
        yield _signoff_offer(result.check, protocol, file)
    yield Offer(f"Explain: {about_it}", Command.EXPLAIN, file.uri, this)


def next_offer(view: View, file_report: FileReport, file: OpenFile) -> Offer:
    step = file_report.report.next
    if waits_for_proof(view, file_report):
        return Offer("Next: Prove your code, so that it can be committed", Command.PROVE, file.uri)
    if needs_trust(view, file_report):
        details = {"trust": True, "confirm": True}
        title = f"Next: Trust this folder, so that {step.check} can run"
        return Offer(
            title,
            Command.NEXT,
            file.uri,
            details,
            label="Next: Trust this folder, so that its checks can run",
        )
    result = file_report.next_result
    if result and file_report.is_work_to_do(result) and view.cycle and view.cycle.state is State.VERIFIED:
        return _commit_offer(view.cycle, file)
    if result and result.outcome is Outcome.UNDECIDED and step.awaits_signoff:
        claim = file_report.subject.protocol.checks[result.check].description or result.check
        return Offer(f'Next: Sign off that "{claim}", which no rule can decide', Command.NEXT, file.uri)
    words = editor.command_step_words(result, file_report.subject.protocol) if result else None
    return Offer(
        f"Next: {excerpt(step.title, 140)}", Command.NEXT, file.uri, label=words and f"Next: {words}"
    )


def _commit_offer(cycle: CycleStatus, file: OpenFile) -> Offer:
    return Offer(f"Next: {cycle.next.title}", Command.NEXT, file.uri, {"cycle": True})


def needs_trust(view: View, file_report: FileReport) -> bool:
    step = file_report.report.next
    return not view.trusted and any(r.deferred and r.check == step.check for r in file_report.report.checks)


def _within_reach(file_report: FileReport, file: OpenFile) -> list[str]:
    gate = file_report.report.open_gate
    return list(dict.fromkeys([*file_report.concerns(file.relative), *(gate.blockers if gate else ())]))
