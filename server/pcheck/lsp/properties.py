"""PGS in the editor: what can be done about a counterexample, and doing it."""

import threading
from collections.abc import Awaitable, Callable, Mapping
from functools import partial

from pcheck import api
from pcheck.api import FailureClass, RoundStatus, editor
from pcheck.formats.wording import excerpt
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.model.errors import PcheckError

_STATUS_WORDS = {
    RoundStatus.SUCCESS: "every property holds (SUCCESS)",
    RoundStatus.BLOCKED: "not every property holds yet (BLOCKED)",
    RoundStatus.ESCALATE: "a person must decide (ESCALATE)",
}


_MOST_FAILURES_NAMED = 2


def _failure_words(name: str, arguments: Mapping[str, str]) -> str:
    given = ", ".join(f"{argument}={value}" for argument, value in arguments.items())
    return f"{name} fails on {excerpt(given)}" if given else f"{name} fails"


async def _run(call: Call) -> None:
    call.require_trust()
    call.require_saved("the properties run on the files on disk")
    subjects = {each.subject for each in call.view.file_reports.values()}

    def work(cancel: threading.Event) -> Callable[[], None]:
        ask_model, control = not call.session.settings.offline, api.Control(cancel=cancel)
        last = api.run_properties(call.folder.root, ask_model=ask_model, control=control).last_round
        said = [_STATUS_WORDS.get(last.status, str(last.status))] if last.properties else []
        failures = last.counterexamples[:_MOST_FAILURES_NAMED]
        said += [_failure_words(each.property, each.trial.arguments) for each in failures]
        said += [*(each.message for each in last.deceptions), *last.problems]
        said += [f"{each.id} is vacuous: {each.reason}" for each in last.vacuous]
        runs = editor.runs_made_by_round(call.folder.root, subjects, last)

        def show() -> None:
            call.folder.results.remember(runs)
            call.session.tell(". ".join(said))

        return show

    await call.in_background("pgs", "Running the properties", work)


async def _classify(call: Call) -> None:
    kind = await call.choice("class", "Whose fault is this failure?", [each.value for each in FailureClass])
    if kind not in [*FailureClass]:
        raise PcheckError(f'"{kind}" is not a class')
    classify = partial(api.classify, reason=call.text("reason"))
    await call.session.quickly(classify, call.folder.root, call.text("property") or "", FailureClass(kind))
    await call.refreshed()


async def _resolve(call: Call) -> None:
    request, title = call.folder.request(), call.text("title")
    place, text = editor.resolution_edit(call.view, request, call.text("property"), title)
    edit = call.session.documents.converter(editor.files_of(request.root, request.buffers)).edit(
        (place, text)
    )
    await call.apply(edit, title, by_hand=f"Make this change in {place.path} by hand: {title}.")


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.RUN_PROPERTIES: _run,
    Command.CLASSIFY: _classify,
    Command.RESOLVE: _resolve,
}
