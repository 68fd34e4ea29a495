"""The entry point: finds the command, and turns whatever stops it into a message and an exit code."""

import importlib
import io
import signal
import sys
from typing import TYPE_CHECKING, Any

import click

from pcheck import __version__, api
from pcheck.model.errors import PcheckError
from pcheck.model.keys import COMMANDS, LATER_COMMANDS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_OPTIONS_WITH_VALUE = ("-C", "--project", "--protocol", "--format", "--changed-since", "--log-file", "--show")


def _is_taken(name: str, args: list[str]) -> bool:
    """Whether the repository has a check or gate with the name of a command that came later."""
    if name not in LATER_COMMANDS:
        return False
    folder = "."
    for at, arg in enumerate(args):
        if arg.startswith("-C"):
            folder = arg.removeprefix("-C") or "".join(args[at + 1 : at + 2])
    try:
        return name in api.names(folder).own_members
    except (PcheckError, OSError):
        return False  # The command itself says what is wrong.


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(importlib.import_module(f"pcheck.cli.commands.{cmd_name}"), cmd_name)
        return command

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """`check` may be left out, so its options and names are offered with the commands."""
        check = self.get_command(ctx, "check")
        assert check
        taker = check if incomplete.startswith("-") else check.params[0]
        items = (*super().shell_complete(ctx, incomplete), *taker.shell_complete(ctx, incomplete))
        return list({item.value: item for item in items}.values())

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (PcheckError, OSError) as error:
            from pcheck.cli.console import USAGE, complain

            complain(error)
            sys.exit(USAGE)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        asks_about_pcheck = args[:1] in (["-h"], ["--help"], ["--version"]) or (
            ctx.resilient_parsing and not args
        )
        return super().parse_args(ctx, args if asks_about_pcheck else self._command_first(ctx, args))

    def _command_first(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Options may come before the command, and `check` may be left out."""
        words = [
            at
            for at, arg in enumerate(args)
            if arg[:1] != "-" and (not at or args[at - 1] not in _OPTIONS_WITH_VALUE)
        ]
        command = self.get_command(ctx, args[words[0]]) if words else None
        if command is None or _is_taken(args[words[0]], args):
            return ["check", *args]
        names = words[: 2 if isinstance(command, click.Group) else 1]
        return [*(args[at] for at in names), *(arg for at, arg in enumerate(args) if at not in names)]


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="pcheck")
def pcheck() -> None:
    """Hold spec-driven work to your team's protocol.

    \b
      pcheck              where the active projects stand; runs nothing
      pcheck --next       the one thing to do next
      pcheck GATE|CHECK   evaluate it (see `pcheck check --help`)
      pcheck --list       the protocol's checks and gates

    These take --project ID or --all, and every command takes -C DIR and --verbose.

    Exit codes: 0 passed, 1 failed, 2 wrong usage or configuration, 3 undecided.
    """


def _interrupt(number: int, _frame: Any) -> None:
    raise SystemExit(128 + number)  # Unwinds, so that a running command is stopped too.


def run() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _interrupt)
    pcheck(prog_name="pcheck", windows_expand_args=False)
