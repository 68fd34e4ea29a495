"""Registers the `pcheck.*` commands. Each takes one optional object: the `uri` it is about, and its details."""

from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from pcheck.lsp import (
    commands,
    cycle_commands,
    finding_commands,
    properties,
    requirement_commands,
    setup_commands,
    signoff_commands,
)
from pcheck.lsp.board import board
from pcheck.lsp.call import Call
from pcheck.lsp.command_names import Command
from pcheck.lsp.folders import Folders
from pcheck.lsp.session import Session
from pcheck.model.errors import CancelledError, PcheckError

COMMANDS = {
    **commands.COMMANDS,
    **cycle_commands.COMMANDS,
    **finding_commands.COMMANDS,
    **properties.COMMANDS,
    **requirement_commands.COMMANDS,
    **setup_commands.COMMANDS,
    **signoff_commands.COMMANDS,
}


def register(server: LanguageServer, session: Session, folders: Folders) -> None:
    @server.command(Command.BOARD)
    async def show_board(*arguments: Any) -> Any:
        return await board(session, folders, arguments[0] if arguments else None)

    for name in COMMANDS:
        _register(server, session, folders, name)


def _register(server: LanguageServer, session: Session, folders: Folders, name: str) -> None:
    @server.command(name)
    async def command(*arguments: Any) -> None:
        details = arguments[0] if arguments and isinstance(arguments[0], dict) else {}
        try:
            file = session.file_meant(details.get("uri"))
            if not file:
                raise PcheckError("open a folder, or a file of the repository, first")
            folder = folders.of(file.root)
            with folder.including(file):
                await COMMANDS[name](Call(session, folder, await folder.current(), file, details))
        except CancelledError:
            pass
        except PcheckError as error:
            session.tell(str(error), types.MessageType.Error)
