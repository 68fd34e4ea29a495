"""The commands about one finding."""

from collections.abc import Awaitable, Callable

from pcheck.api import editor
from pcheck.api.editor import Note, ProtocolFile
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place


def _note(call: Call) -> Note:
    wanted = call.text("check"), call.text("rule"), call.details.get("line"), call.file.relative
    for note in call.view.notes:
        if (note.result.check, note.finding.rule, note.finding.place.line, note.finding.place.path) == wanted:
            return note
    raise _changed(call)


def _changed(call: Call) -> PcheckError:
    return PcheckError(
        f"{call.file.relative} has changed since that was offered; ask for the code actions again"
    )


async def _waive(call: Call) -> None:
    """Where the editor cannot ask for the reason, the comment is written without one, for the user to finish."""
    note, reason = _note(call), call.text("reason")
    if not editor.can_be_waived(note):
        raise PcheckError(f"{note.result.check} cannot be waived")
    if "reason" in call.details and not reason:
        raise PcheckError("a waiver needs a reason, which reviewers will see")
    files = call.session.documents.live(call.folder.root)
    place, text = editor.waiver_edit(note, files, reason or "")
    edit = call.session.documents.converter(files).edit((place, text))
    await call.apply(edit, "Waive the finding", by_hand=f"Write {text.strip()} at {place} by hand.")
    if not reason:
        call.session.tell("write the reason after the colon; until then the waiver waives nothing.")
        await call.show(place)


async def _explain(call: Call) -> None:
    call.session.tell(editor.explanation(_note(call)))


async def _correct(call: Call) -> None:
    """A quick fix, in an editor whose code actions cannot hold an edit."""
    documents, path = call.session.documents, call.file.relative
    files = documents.live(call.folder.root)
    convert = documents.converter(files)
    fixes: list[tuple[Place, str | None]]
    if call.file.is_protocol:
        fixes = [
            (each.place, each.replacement) for each in ProtocolFile(files, path, call.file.buffer).problems()
        ]
    else:
        fixes = [(note.finding.place, note.finding.replacement) for note in call.view.notes]
    for place, replacement in fixes:
        start = convert.range(place).start
        if (
            replacement is not None
            and place.path == path
            and [start.line, start.character] == call.details.get("at")
        ):
            await call.apply(
                convert.edit((place, replacement)), None, by_hand=f'Write "{replacement}" at {place} by hand.'
            )
            return
    raise _changed(call)


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.WAIVE: _waive,
    Command.EXPLAIN: _explain,
    Command.CORRECT: _correct,
}
