"""The commands that set a repository up: trust, a new spec and the git hook. Also the trace's report."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from pcheck import api
from pcheck.api import editor
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.lsp.convert import uri_of
from pcheck.lsp.readiness import made_ready, trust_question
from pcheck.model.errors import CancelledError, PcheckError
from pcheck.model.report import Place

_unanswered: set["asyncio.Task[None]"] = set()


async def trust(call: Call) -> None:
    if call.details.get("confirm") is True:
        listed = await call.session.quickly(editor.commands_to_trust, call.view)
        await call.confirm(trust_question(call, listed), "Trust this folder")
    commands = (await call.session.quickly(api.trust, call.folder.root)).commands
    call.session.tell(f"{call.folder.root.name} is trusted to run: {'; '.join(commands)}")
    await call.refreshed()


async def _revoke_trust(call: Call) -> None:
    await call.session.quickly(api.revoke_trust, call.folder.root)
    still = ", though the editor's own trust still applies" if call.session.settings.trusted else ""
    call.session.tell(f"{call.folder.root.name} is off the trust list{still}")
    await call.refreshed()


async def _new_spec(call: Call) -> None:
    name = call.text("name") or call.text("reason")
    if not name:
        raise PcheckError('a new spec needs a name, such as "export to CSV"')
    protocol = call.text("protocol") or call.session.settings.protocol
    if not protocol and (layouts := await call.session.quickly(editor.layout_choices, call.view)):
        protocol = layouts.get(
            await call.choice("layout", "Which layout? If unsure, take the first.", list(layouts))
        )
    started = await call.session.quickly(partial(api.new_project, protocol=protocol), call.folder.root, name)
    if started.note:
        call.session.tell(started.note)
    await call.refreshed()
    await call.show(Place(started.path))


async def _install_hook(call: Call) -> None:
    call = await made_ready(call)
    call.require_trust()
    await call.confirm(
        "Have git refuse a commit of code until it is proven? Your other hooks keep running.",
        "Install the hook",
    )
    installation = await call.session.quickly(api.install_hooks, call.folder.root)
    call.session.tell(
        " ".join(["the git hook is installed, so commits of code now need a proof.", *installation.notes])
    )
    await call.refreshed()


def offer_hook(call: Call) -> None:
    """For a cycle that nothing would enforce. The command that asks does not wait for the answer."""
    hook = call.view.hook
    if not (hook and hook.problem):
        return

    async def ask() -> None:
        try:
            with suppress(CancelledError, JsonRpcException):
                if await call.agrees(f"{hook.problem} Install it?", "Install the hook"):
                    await _install_hook(call)
        except PcheckError as error:
            call.session.tell(str(error), types.MessageType.Error)

    task = asyncio.create_task(ask())
    _unanswered.add(task)
    task.add_done_callback(_unanswered.discard)


async def _trace_report(call: Call) -> None:
    written = []

    def work(_cancel: threading.Event) -> None:
        written.append(editor.write_trace_report(call.folder.root, trusted=call.view.trusted))

    await call.in_background("report", "Writing the trace report", work)
    for path in written:
        is_shown = False
        if call.session.can("window.show_document.support"):
            params = types.ShowDocumentParams(uri_of(path), external=True)
            is_shown = (await call.session.server.window_show_document_async(params)).success
        if not is_shown:
            call.session.tell(f"the trace report is in {path}")


async def _show_place(call: Call) -> None:
    """The `place` is written as the trace report writes it: a path from the root, a colon and a line."""
    place = call.text("place") or ""
    path, _, line = place.rpartition(":")
    files = call.view.workspace.files
    if not (line.isdecimal() and files.is_inside(path) and files.exists(path)):
        raise PcheckError(f'"{place}" is no longer a place in this project; open the trace report again')
    number = max(int(line), 1)
    await call.show(Place(path, number, end_line=number))


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.TRUST: trust,
    Command.REVOKE_TRUST: _revoke_trust,
    Command.NEW_SPEC: _new_spec,
    Command.INSTALL_HOOK: _install_hook,
    Command.TRACE_REPORT: _trace_report,
    Command.SHOW_PLACE: _show_place,
}
