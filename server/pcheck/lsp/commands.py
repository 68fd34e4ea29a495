"""The commands about checks and gates."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from pcheck.api import State, editor
from pcheck.api.editor import (
    View,
)
from pcheck.formats.wording import series, suggestion
from pcheck.lsp import cycle_commands, setup_commands, signoff_commands
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.lsp.cycle_offers import cycle_next, waits_for_proof
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place, Scaffold


async def _next(call: Call) -> None:
    file_report = call.view.file_reports.get(call.file.relative)
    if (in_cycle := cycle_next(call.view, call.file)) and not (file_report and file_report.is_document):
        await cycle_commands.COMMANDS[in_cycle.name](call)
        return
    cycle = call.view.cycle
    is_about_cycle = call.details.get("cycle") is True or not call.view.involving(call.file.relative)
    if cycle and cycle.state is State.VERIFIED and is_about_cycle:
        call.session.tell(cycle.next.title)
        return
    report = call.file_report.report
    step, result = report.next, call.file_report.next_result
    waiting = [each.check for each in report.checks if each.deferred]
    if call.details.get("trust") is True:
        await setup_commands.trust(call)
    elif waits_for_proof(call.view, call.file_report):
        await cycle_commands.COMMANDS[Command.PROVE](call)
    elif template := _template(call):
        await _append(call, template)
    elif step.scaffold:
        await _apply(call, step.scaffold)
    elif step.awaits_signoff and step.check:
        await signoff_commands.ask_and_sign(call, step.check)
    elif step.check in waiting:
        blockers = report.open_gate.blockers if report.open_gate else waiting
        await _run_checks(call, [name for name in waiting if name in blockers])
    elif result and call.file_report.is_work_to_do(result):
        call.session.tell(editor.command_step_words(result, call.file_report.subject.protocol) or step.title)
    elif step.place:
        shown = (
            n.finding.place for n in call.view.notes if n.result.check == step.check and n.finding.floating
        )
        await call.show(editor.placeholder_for(step.place, report) or next(shown, step.place))
        if step.check and call.file_report.subject.protocol.runs_command(step.check):
            # Its place is only the project's title, which may be in view already.
            call.session.tell(step.title)
    else:
        call.session.tell(step.title)


def _template(call: Call) -> Scaffold | None:
    """For a document that is open and still empty."""
    return None if call.file.buffer.strip() else editor.template_for(call.file_report, call.file.relative)


async def _run(call: Call) -> None:
    protocol, member = call.file_report.subject.protocol, call.text("member")
    known = [*protocol.gates, *protocol.checks]
    if member and member not in known:
        raise PcheckError(f'unknown check or gate "{member}"{suggestion(member, known)} Is the file saved?')
    if member and call.file_report.subject.project is None and protocol.needs_project(member):
        raise PcheckError(f"{member} is about a project; open one of the project's documents first")
    view = await _run_checks(call, list(protocol.checks_under(member) if member else protocol.checks))
    if member and (file_report := view.file_reports.get(call.file.relative)):
        report = file_report.report
        said = {result.check: f"{result.outcome.mark} {member}: {result.reason}" for result in report.checks}
        for gate in report.gates:
            verdict = f"waits for {series(gate.blockers)}" if gate.blockers else "passes"
            if gate.without_choice and not gate.blockers:
                verdict = f"is undecided: {gate.without_choice.title}"
            said[gate.id] = f"{gate.outcome.mark} {member} {verdict}"
        call.session.tell(said.get(member, f"{member} does not apply here"))


async def _run_checks(call: Call, names: list[str]) -> View:
    subject = call.file_report.subject
    commands = [name for name in names if subject.protocol.runs_command(name)]
    if commands:
        call.require_trust()
    if call.folder.results.faults:  # Asking for the checks is asking to try the model again.
        call.folder.results.faults.clear()
        call.folder.refresh()
        call = replace(call, view=await call.folder.current())
    jobs = [
        *(call.folder.run(subject, name) for name in commands),
        *filter(None, [call.folder.ask(call.file_report)]),
    ]
    if jobs:
        call.folder.send_status()
        await call.session.jobs.wait(jobs)
    return await call.refreshed()


async def _scaffold(call: Call) -> None:
    """The text comes from the finding, never from the client."""
    wanted = call.details.get("path"), call.details.get("section")
    results = (result for each in call.view.file_reports.values() for result in each.report.checks)
    scaffolds = filter(None, (finding.scaffold for result in results for finding in result.findings))
    if scaffold := next((each for each in scaffolds if (each.path, each.section) == wanted), None):
        await _apply(call, scaffold)


async def _apply(call: Call, scaffold: Scaffold) -> None:
    files = call.session.documents.live(call.folder.root)
    if not scaffold.section:
        files.create(scaffold.path, editor.with_known_title(files, call.file_report, scaffold.text))
        call.folder.refresh()
        await call.show(Place(scaffold.path))
        return
    if section := editor.existing_section(files, scaffold):
        await call.show(section)
    else:
        await _append(call, scaffold)


async def _append(call: Call, scaffold: Scaffold) -> None:
    files = call.session.documents.live(call.folder.root)
    end, text, line = editor.appending(files, scaffold)
    edit = call.session.documents.converter(files).edit((end, text))
    what = f'the "{scaffold.section}" section' if scaffold.section else "the template"
    await call.apply(edit, scaffold.section, by_hand=f"Add {what} to {scaffold.path} by hand.")
    await call.show(Place(scaffold.path, line, 1, line, 1))


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.NEXT: _next,
    Command.RUN: _run,
    Command.SCAFFOLD: _scaffold,
}
