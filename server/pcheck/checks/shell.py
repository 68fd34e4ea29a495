"""Turns a check's `run` into a command line, and runs it. A project's id never becomes shell code."""

import re
import sys
from collections.abc import Mapping

from pcheck.checks.context import Context, UndecidedError
from pcheck.config.catalog import Catalog
from pcheck.formats.escaping import shell_line
from pcheck.formats.wording import excerpt
from pcheck.host import process
from pcheck.host.files import Files
from pcheck.model.check_types import Check
from pcheck.model.checks.commands import RunCheck
from pcheck.model.protocol import PROJECT, PROJECT_VARIABLE, TEST_COMMAND, Protocol
from pcheck.testing import runners
from pcheck.testing.bytecode import fresh_bytecode

# Quoting protects from one shell, but `sh -c`, `make` or `ssh` would hand the id to another.
_HARMLESS = re.compile(r"\w[\w .@+,=-]*")
# To cmd.exe a backslash and a single quote are ordinary characters.
_TOKENS = re.compile(r'\{project\}|"' if sys.platform == "win32" else r"""\{project\}|\\.|['"]""", re.S)


class TimedOutError(UndecidedError):
    """The command was stopped at its time limit."""


def command_lines(check: Check, protocol: Protocol, files: Files) -> list[str]:
    """What the check runs, with `{project}` still in it. Empty if it runs nothing, or there are no tests to find."""
    line = check.command_line
    if line is None:
        return []
    if TEST_COMMAND not in line:
        return [line]
    named = Catalog(files).test_command(protocol)
    commands = [named] if named else runners.test_commands(files)
    return [line.replace(TEST_COMMAND, command) for command in commands]


def required_lines(check: RunCheck, context: Context) -> list[str]:
    if lines := command_lines(check, context.protocol, context.files):
        return lines
    raise UndecidedError(
        runners.NONE_FOUND,
        'Add tests, or set "test_command" in .pcheck/checks.yaml.',
    )


def with_project(line: str, project: str | None) -> str:
    if PROJECT not in line:
        return line
    if project is None:
        raise UndecidedError("No project is selected", "Name one with --project.")
    if not _HARMLESS.fullmatch(project):
        raise UndecidedError(
            f'The id "{project}" holds characters that a shell could run, so the command was not run',
            f'Rename the project, or write "${PROJECT_VARIABLE}" in place of {PROJECT}.',
        )
    quote = ""

    def fill(token: re.Match[str]) -> str:
        nonlocal quote
        if token[0] == PROJECT:
            return project if quote else shell_line([project])
        if token[0] in ("'", '"') and quote in ("", token[0]):
            quote = "" if quote else token[0]
        return token[0]

    return _TOKENS.sub(fill, line)


def run(
    line: str,
    check: RunCheck,
    context: Context,
    *,
    expected: int = 0,
    variables: Mapping[str, str] | None = None,
    shown: str | None = None,
) -> process.Finished:
    root = context.files.root
    shown = f"`{excerpt(context.fill(shown or line))}`"
    variables = {
        PROJECT_VARIABLE: context.project or "",
        **fresh_bytecode(root),
        **context.variables,
        **(variables or {}),
    }
    try:
        done = process.run_shell(
            with_project(line, context.project),
            root,
            check.timeout,
            context.cancel,
            variables,
            meanwhile=context.meanwhile,
        )
    except process.StoppedError as error:
        kind = TimedOutError if isinstance(error, process.OutOfTimeError) else UndecidedError
        raise kind(f"{shown} {error}", "Run it yourself to see why.", output=error.output) from None
    if done.exit_code != expected and done.stderr.startswith("fatal: not a git repository"):
        raise UndecidedError(f"{shown} needs a git repository", "Run `git init`.")
    no_pytest = re.search(r": No module named pytest\s*\Z", done.stderr)
    if done.exit_code != expected and (done.exit_code in process.NOT_FOUND or no_pytest):
        cause = excerpt(done.stderr.strip().rpartition("\n")[2], 200)
        raise UndecidedError(
            f"{shown} could not be run: {cause}",
            "Install the program, or correct the command.",
            output=done.output,
        )
    return done
