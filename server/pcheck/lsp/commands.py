"""The commands about checks and gates."""

from collections.abc import Awaitable, Callable
from functools import partial

from pcheck import api
from pcheck.api import editor
from pcheck.api.editor import (
    ProtocolFile,
    View,
)
from pcheck.formats.wording import series, suggestion
from pcheck.lsp import cycle_commands
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.lsp.cycle_offers import cycle_next
from pcheck.model.errors import PcheckError
from pcheck.model.report import Outcome, Place, Scaffold


async def _next(call: Call) -> None:
    file_report = call.view.file_reports.get(call.file.relative)
    if (in_cycle := cycle_next(call.view, call.file)) and not (file_report and file_report.is_document):
        await cycle_commands.COMMANDS[in_cycle.name](call)
        return
    report = call.file_report.report
    step = report.next
    waiting = [result.check for result in report.checks if result.deferred]
    if call.details.get("trust") is True:
        await _trust(call)
    elif template := _template(call):
        await _append(call, template)
    elif step.scaffold:
        await _apply(call, step.scaffold)
    elif step.check in waiting:
        blockers = report.open_gate.blockers if report.open_gate else waiting
        await _run_checks(call, [name for name in waiting if name in blockers])
    elif step.place:
        shown = (
            n.finding.place for n in call.view.notes if n.result.check == step.check and n.finding.floating
        )
        await call.show(next(shown, step.place))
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
    jobs = [
        *(call.folder.run(subject, name) for name in commands),
        *filter(None, [call.folder.ask(call.file_report)]),
    ]
    if jobs:
        call.folder.send_status()
        await call.session.jobs.wait(jobs)
    return await call.refreshed()


async def _approve(call: Call) -> None:
    """It signs the text that the user is looking at."""
    waiting = [
        result.check for result in call.file_report.report.checks if result.outcome is not Outcome.PASS
    ]
    choices = [name for name in call.file_report.subject.protocol.signable if name in waiting]
    if not (choices or call.text("check")):
        raise PcheckError("nothing is waiting for a sign-off")
    name = await call.choice("check", "Sign off which check?", choices)
    approved = call.details.get("reject") is not True
    signing = partial(editor.sign_off, approved=approved, reason=call.text("reason"))
    path = await call.session.quickly(signing, call.view, call.folder.request(), call.file_report, name)
    call.session.tell(f"{'signed off' if approved else 'rejected'} {name}. Commit {path} to share it.")
    await call.refreshed()


async def _trust(call: Call) -> None:
    commands = (await call.session.quickly(api.trust, call.folder.root)).commands
    call.session.tell(f"{call.folder.root.name} is trusted to run: {'; '.join(commands)}")
    await call.refreshed()


async def _revoke_trust(call: Call) -> None:
    await call.session.quickly(api.revoke_trust, call.folder.root)
    still = ", though the editor's own trust still applies" if call.session.settings.trusted else ""
    call.session.tell(f"{call.folder.root.name} is off the trust list{still}")
    await call.refreshed()


async def _scaffold(call: Call) -> None:
    """The text comes from the finding, never from the client."""
    wanted = call.details.get("path"), call.details.get("section")
    scaffolds = filter(None, (note.finding.scaffold for note in call.view.notes))
    if scaffold := next((each for each in scaffolds if (each.path, each.section) == wanted), None):
        await _apply(call, scaffold)


async def _apply(call: Call, scaffold: Scaffold) -> None:
    files = call.session.documents.live(call.folder.root)
    if not scaffold.section:
        files.create(scaffold.path, scaffold.text)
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


async def _correct(call: Call) -> None:
    """The quick fix for a misspelling in a checks.yaml, in an editor whose code actions cannot hold an edit."""
    documents, path = call.session.documents, call.file.relative
    files = documents.live(call.folder.root)
    convert = documents.converter(files)
    for problem in ProtocolFile(files, path, call.file.buffer).problems():
        start = convert.range(problem.place).start
        is_chosen = [start.line, start.character] == call.details.get("at")
        if problem.replacement and is_chosen:
            edit = convert.edit((problem.place, problem.replacement))
            await call.apply(edit, None, by_hand=f'Write "{problem.replacement}" at {problem.place} by hand.')
            return
    raise PcheckError(f"{path} has changed since that fix was offered; ask for the code actions again")


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.NEXT: _next,
    Command.RUN: _run,
    Command.APPROVE: _approve,
    Command.TRUST: _trust,
    Command.REVOKE_TRUST: _revoke_trust,
    Command.CORRECT: _correct,
    Command.SCAFFOLD: _scaffold,
}
