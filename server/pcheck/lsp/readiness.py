"""Offers a folder what it lacks for a proof or the hook: trust, a git repository, a first commit, and a .gitignore."""

from dataclasses import replace

from pcheck import api
from pcheck.api import editor
from pcheck.formats.wording import series
from pcheck.lsp.call import Call
from pcheck.model.errors import CancelledError

_WHY_A_COMMIT = "A proof compares your change with the last commit, so"


def trust_question(call: Call, commands: list[str]) -> str:
    listed = series(f"`{command}`" for command in commands) or "none"
    again = " They have changed since you trusted it." if call.view.has_trust_lapsed else ""
    return (
        f"Let pcheck run the tests and other commands of {call.folder.root.name}? "
        f"So far they are {listed}, and it asks again before it runs a new one.{again}"
    )


async def made_ready(call: Call, *, needs_commit: bool = False) -> Call:
    """Only a person is asked. A program gets the refusal that says what is missing."""
    if not call.is_interactive:
        return call
    if not call.view.trusted:
        commands = await call.session.quickly(editor.commands_to_trust, call.view)
        await _require(call, trust_question(call, commands), "Trust this folder")
        await call.session.quickly(api.trust, call.folder.root)
        call = replace(call, view=await call.refreshed())
    call = await _with_repository(call, needs_commit=needs_commit)
    if folder := await call.session.quickly(editor.stray_environment, call.view.workspace):
        question = (
            f"The virtual environment {folder} would be committed. Unstage it, and add it to .gitignore?"
        )
        if await call.agrees(question, "Ignore It"):
            await call.session.quickly(editor.ignore_environment, call.view.workspace, folder)
            call = replace(call, view=await call.refreshed())
    return call


async def _with_repository(call: Call, *, needs_commit: bool) -> Call:
    if not call.view.workspace.git:
        question = f'"{call.folder.root.name}" is not a git repository. Create one? {_WHY_A_COMMIT}'
        await _require(
            call, f'{question} it gets an empty one in your name, called "Start".', "Create Repository"
        )
    elif needs_commit and not await call.session.quickly(editor.has_commit, call.view):
        question = f"This repository has no commit yet. Make an empty one? {_WHY_A_COMMIT}"
        await _require(
            call, f"{question} one is needed. It is in your name, and holds no file.", "Make Empty Commit"
        )
    else:
        return call
    await call.session.quickly(editor.start_repository, call.folder.root)
    return replace(call, view=await call.refreshed())


async def _require(call: Call, question: str, answer: str) -> None:
    if not await call.agrees(question, answer):
        raise CancelledError
