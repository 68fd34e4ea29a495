"""What can be done now from a file. Code actions and the status menu both list these."""

from collections.abc import Iterator
from dataclasses import replace

from pcheck.api.editor import FileReport, Note, View
from pcheck.formats import patterns
from pcheck.formats.wording import excerpt
from pcheck.lsp.command_names import Command
from pcheck.lsp.cycle_offers import cycle_next, cycle_offers, reason_offer
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offer import Offer
from pcheck.model.report import Outcome


def offers(view: View, file: OpenFile, *, in_menu: bool = False) -> Iterator[Offer]:
    file_report = view.involving(file.relative)
    in_cycle = list(cycle_offers(view, file, in_menu=in_menu))
    if (step := cycle_next(view, file)) and not (file_report and file_report.is_document):
        yield replace(step, is_next=True)
    elif file_report:
        yield replace(next_offer(view, file_report, file), is_next=True)
    yield from in_cycle
    reach = _within_reach(file_report, file) if file_report else []
    results = file_report.report.checks if file_report else ()
    for result in results:
        if result.awaits_signoff and result.check in reach:
            yield Offer(f"Sign off {result.check}", Command.APPROVE, file.uri, {"check": result.check})
    runnable = [name for name in reach if file_report and file_report.subject.protocol.runs_command(name)]
    if view.trusted:
        yield from (Offer(f"Run {name}", Command.RUN, file.uri, {"member": name}) for name in runnable)
    elif step or any(result.unasked or result.deferred for result in results):
        yield Offer("Trust this folder to run its commands and model checks", Command.TRUST, file.uri)


def note_offers(note: Note, file: OpenFile) -> Iterator[Offer]:
    """What can be done about one finding."""
    if scaffold := note.finding.scaffold:
        title = f'Add the "{scaffold.section}" section' if scaffold.section else f"Create {scaffold.path}"
        yield Offer(title, Command.SCAFFOLD, file.uri, {"path": scaffold.path, "section": scaffold.section})
    if note.needs_reason and not patterns.matches(note.subject.protocol.test_files, file.relative):
        yield reason_offer(file)  # In a test it is offered on every line.
    if note.about:
        about = {"property": note.about.property}
        yield from (
            Offer(title, Command.RESOLVE, file.uri, {**about, "title": title}) for title in note.resolutions
        )
        yield Offer("Run the properties again", Command.RUN_PROPERTIES, file.uri)
        yield Offer("Classify this counterexample…", Command.CLASSIFY, file.uri, about)


def next_offer(view: View, file_report: FileReport, file: OpenFile) -> Offer:
    step = file_report.report.next
    if needs_trust(view, file_report):
        return Offer(
            f"Next: Trust this folder, so that {step.check} can run", Command.NEXT, file.uri, {"trust": True}
        )
    result = next((result for result in file_report.report.checks if result.check == step.check), None)
    if result and result.outcome is Outcome.UNDECIDED and step.awaits_signoff:
        claim = file_report.subject.protocol.checks[result.check].description or result.check
        return Offer(
            f'Next: Sign off that "{claim}", which no rule can decide',
            Command.APPROVE,
            file.uri,
            {"check": result.check},
        )
    return Offer(f"Next: {excerpt(step.title, 140)}", Command.NEXT, file.uri)


def needs_trust(view: View, file_report: FileReport) -> bool:
    step = file_report.report.next
    return not view.trusted and any(r.deferred and r.check == step.check for r in file_report.report.checks)


def _within_reach(file_report: FileReport, file: OpenFile) -> list[str]:
    gate = file_report.report.open_gate
    return list(dict.fromkeys([*file_report.concerns(file.relative), *(gate.blockers if gate else ())]))
