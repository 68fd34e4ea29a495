"""The commands about sign-offs. Nothing is signed in the user's name unless they have said so."""

from collections.abc import Awaitable, Callable
from functools import partial

from pcheck.api import editor
from pcheck.lsp.call import CANCEL, Call
from pcheck.lsp.command_names import Command
from pcheck.model.errors import PcheckError
from pcheck.model.report import Judge, Outcome

_SIGN_OFF, _REJECT = "Sign off", "Reject"


async def ask_and_sign(call: Call, name: str) -> None:
    """For a sign-off that the user has come to as the next step, and has not picked."""
    _require_saved_documents(call)
    claim = call.file_report.subject.protocol.checks[name].description or name
    answer = await call.choice(
        "answer", f'Do you sign off, in your name, that "{claim}"?', [_SIGN_OFF, _REJECT, CANCEL]
    )
    if answer in (_SIGN_OFF, _REJECT):
        await _sign(call, name, approved=answer == _SIGN_OFF)


async def _approve(call: Call) -> None:
    _require_saved_documents(call)
    is_rejection = call.details.get("reject") is True
    # What passes needs no sign-off, but a person can still overrule it.
    results = call.file_report.report.checks
    waiting = [each.check for each in results if is_rejection or each.outcome is not Outcome.PASS]
    choices = [name for name in call.file_report.subject.protocol.signable if name in waiting]
    if not (choices or call.text("check")):
        raise PcheckError("nothing is waiting for a sign-off")
    name = await call.choice(
        "check", f"{_REJECT if is_rejection else _SIGN_OFF} which check?", _claims(call, choices)
    )
    await _sign(call, name, approved=not is_rejection)


def _claims(call: Call, checks: list[str]) -> dict[str, str | None]:
    return {name: call.file_report.subject.protocol.checks[name].description for name in checks}


def _require_saved_documents(call: Call) -> None:
    subject = call.file_report.subject
    own = {
        path for path, each in call.view.file_reports.items() if each.subject == subject and each.is_document
    }
    call.require_saved("a sign-off is about the files on disk", own)


async def _sign(call: Call, name: str, *, approved: bool) -> None:
    signing = partial(editor.sign_off, approved=approved, reason=call.text("reason"))
    path = await call.session.quickly(signing, call.view, call.folder.request(), call.file_report, name)
    call.session.tell(f"{'signed off' if approved else 'rejected'} {name}. Commit {path} to share it.")
    await call.refreshed()


async def _withdraw(call: Call) -> None:
    choices = [each.check for each in call.file_report.report.checks if each.judge is Judge.PERSON]
    if not (choices or call.text("check")):
        raise PcheckError("there is no sign-off to withdraw")
    name = await call.choice("check", "Withdraw the sign-off of which check?", _claims(call, choices))
    await call.confirm(f"Withdraw the sign-off of {name}?", "Withdraw it", discards=True)
    path = await call.session.quickly(
        editor.withdraw_signoff, call.view, call.folder.request(), call.file_report, name
    )
    call.session.tell(f"withdrew the sign-off of {name}, and deleted {path}.")
    await call.refreshed()


COMMANDS: dict[str, Callable[[Call], Awaitable[None]]] = {
    Command.APPROVE: _approve,
    Command.WITHDRAW: _withdraw,
}
