"""PGS in the editor: what can be done about a counterexample, and doing it."""

import threading
from collections.abc import Awaitable, Callable

from pcheck.engine.signing import user_of
from pcheck.engine.workspace import Workspace
from pcheck.lsp.call import Call
from pcheck.lsp.capabilities import Command
from pcheck.model.errors import PcheckError
from pcheck.pgs import loop
from pcheck.pgs.findings import offered
from pcheck.pgs.model import FailureClass
from pcheck.pgs.rounds import Referee
from pcheck.pgs.suite import PropertySuite


async def _run(call: Call) -> None:
    call.require_trust()

    def work(cancel: threading.Event) -> Callable[[], None]:
        referee = Referee(
            PropertySuite(Workspace(call.folder.root)), cancel, model=not call.session.settings.offline
        )
        now = referee.play().rounds[-1]
        said = [str(now.status), *(each.message for each in now.deceptions), *now.problems]
        return lambda: call.session.tell(". ".join(said))

    job = call.session.jobs.start(
        call.folder.root, "pgs", "Running the properties", work, call.folder.refresh
    )
    call.session.report(call.folder)
    await call.session.jobs.wait([job])
    await call.folder.current()


async def _classify(call: Call) -> None:
    kind = await call.choice("class", "Whose fault is this failure?", [each.value for each in FailureClass])
    if kind not in [*FailureClass]:
        raise PcheckError(f'"{kind}" is not a class')
    workspace = Workspace(call.folder.root)
    arguments = call.text("property") or "", FailureClass(kind), user_of(workspace), call.text("reason")
    await call.session.quickly(loop.rule, workspace, *arguments)
    await call.refreshed()


async def _resolve(call: Call) -> None:
    documents = call.session.documents
    suite = PropertySuite(Workspace(call.folder.root, documents.buffers(call.folder.root)))
    found = [each for each in call.view.counterexamples if each.property == call.text("property")]
    chosen = next((r for each in found for r in offered(each, suite) if r.title == call.text("title")), None)
    if not chosen:
        raise PcheckError("the property has changed since it failed; run the properties again")
    text = suite.workspace.files.read(found[0].file)
    edit = documents.converter(suite.workspace.files).edit((text.place(0, len(text.content)), chosen.source))
    await call.apply(
        edit, chosen.title, by_hand=f"Make this change in {found[0].file} by hand: {chosen.title}."
    )


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.RUN_PROPERTIES: _run,
    Command.CLASSIFY: _classify,
    Command.RESOLVE: _resolve,
}
