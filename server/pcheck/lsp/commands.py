"""The `pcheck.*` commands. Each takes one object: the `uri` that it is about, and its own details."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from lsprotocol import types

from pcheck.engine.signing import sign
from pcheck.engine.view import UNTRUSTED, Standing, View
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import suggestion
from pcheck.host.trust import set_trust
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.folder import Folder
from pcheck.lsp.offers import APPROVE, NEXT, RUN, TRUST
from pcheck.lsp.session import Session
from pcheck.model.checks import RunCheck
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place, Scaffold

SCAFFOLD = "pcheck.scaffold"


@dataclass(frozen=True)
class Call:
    session: Session
    folder: Folder
    view: View
    file: OpenFile
    details: dict[str, Any]

    @property
    def standing(self) -> Standing:
        if standing := self.view.standings.get(self.file.relative):
            return standing
        raise PcheckError(
            next(iter(self.view.errors), "no protocol applies here; run `pcheck init` to start one")
        )

    async def refreshed(self) -> None:
        self.folder.touch(self.file)
        await self.folder.current()

    def require_trust(self) -> None:
        if not self.view.trusted:
            raise PcheckError(f"{UNTRUSTED}. Trust it with the code action, or with `pcheck trust`.")

    async def show(self, place: Place) -> None:
        server, window = self.session.server, self.session.server.client_capabilities.window
        if not (window and window.show_document and window.show_document.support):
            self.session.tell(f"go to {place}")
            return
        location = self.session.documents.converter(self.session.documents.live(self.folder.root)).location(
            place
        )
        await server.window_show_document_async(
            types.ShowDocumentParams(location.uri, None, True, location.range)
        )


async def execute(session: Session, name: str, details: object) -> Any:
    details = details if isinstance(details, dict) else {}
    file = session.documents.get(str(details.get("uri"))) or next(iter(session.documents.recent()), None)
    try:
        if not file:
            raise PcheckError("open a file of the repository first")
        folder = session.folder(file.root)
        return await COMMANDS[name](Call(session, folder, await folder.current(), file, details))
    except PcheckError as error:
        session.tell(str(error), types.MessageType.Error)
        return None


async def _next(call: Call) -> None:
    report = call.standing.report
    step = report.next
    waiting = [result.check for result in report.checks if result.deferred]
    if call.details.get("trust") is True:
        await _trust(call)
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


async def _run(call: Call) -> None:
    protocol = call.standing.subject.protocol
    member, known = call.details.get("member"), [*protocol.gates, *protocol.checks]
    if member is not None and member not in known:
        raise PcheckError(f'unknown check or gate "{member}"{suggestion(str(member), known)}')
    await _run_checks(call, list(protocol.checks if member is None else protocol.checks_under(member)))


async def _run_checks(call: Call, names: list[str]) -> None:
    subject = call.standing.subject
    if commands := [name for name in names if isinstance(subject.protocol.checks[name], RunCheck)]:
        call.require_trust()
        runs = [call.folder.run(subject, name) for name in commands]
        call.session.report(call.folder)
        await asyncio.wait(runs)
    await call.refreshed()


async def _approve(call: Call) -> None:
    """It signs the text that the user is looking at."""
    name, reason = str(call.details.get("check")), call.details.get("reason")
    workspace = Workspace(call.folder.root, call.session.documents.buffers(call.folder.root))
    approved = call.details.get("reject") is not True
    signing = partial(sign, approved=approved, reason=reason if isinstance(reason, str) else None)
    path = await call.session.quickly(signing, workspace, call.standing.subject, name)
    call.session.tell(f"{'signed off' if approved else 'rejected'} {name}. Commit {path} to share it.")
    await call.refreshed()


async def _trust(call: Call) -> None:
    commands = None if call.details.get("revoke") is True else call.view.workspace.commands()
    await call.session.quickly(set_trust, call.folder.root, commands)
    if commands is not None:
        call.session.tell(f"{call.folder.root.name} is trusted to run: {'; '.join(commands)}")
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
    text = files.read(scaffold.path)
    if (at := text.content.find(scaffold.text)) >= 0:  # Added already, and not yet saved.
        await call.show(text.place(at, at))
        return
    gap = "\n" * (2 - len(text.content[-2:]) + len(text.content[-2:].rstrip("\n"))) if text.content else ""
    end = text.place(len(text.content), len(text.content))
    edit = call.session.documents.converter(files).edit((end, gap + scaffold.text))
    await call.session.server.workspace_apply_edit_async(
        types.ApplyWorkspaceEditParams(edit, scaffold.section)
    )
    line = end.line + len(gap)
    await call.show(Place(scaffold.path, line, 1, line, 1))


COMMANDS: dict[str, Callable[[Call], Awaitable[Any]]] = {
    NEXT: _next,
    RUN: _run,
    APPROVE: _approve,
    TRUST: _trust,
    SCAFFOLD: _scaffold,
}
