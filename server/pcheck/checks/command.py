"""`command`."""

from pcheck.checks import shell
from pcheck.checks.context import Context
from pcheck.formats.wording import excerpt
from pcheck.host.process import Finished, last_lines
from pcheck.model.checks.commands import Command
from pcheck.model.report import Finding, Judge, Result

_LINES_SHOWN = 8


def command(name: str, check: Command, context: Context) -> Result:
    lines = shell.required_lines(check, context)
    for line in lines:
        done = shell.run(line, check, context, expected=check.exit_code)
        if fault := _fault(check, done, context):
            return failed(name, f"`{excerpt(context.fill(line))}` {fault}", done.output, context)
    shown = excerpt(context.fill(" && ".join(lines)))
    return Result(name, Judge.COMMAND, f"`{shown}` exited with {check.exit_code}")


def failed(name: str, reason: str, output: str, context: Context) -> Result:
    """A failure that only the end of the output can explain."""
    place = context.home(name, of_project=False)
    fix = context.protocol.checks[name].fix or "Fix what the command reports, then run it again."
    finding = Finding(
        "command-failed", place, f"{reason}\n{last_lines(output, _LINES_SHOWN)}".rstrip(), fix, floating=True
    )
    return Result(name, Judge.COMMAND, reason, (finding,))


def _fault(check: Command, done: Finished, context: Context) -> str | None:
    if done.exit_code != check.exit_code:
        return f"exited with {done.exit_code}" + (f", not {check.exit_code}" if check.exit_code else "")
    if check.stdout is None or done.stdout.strip() == (expected := context.fill(check.stdout).strip()):
        return None
    return f'did not print "{excerpt(expected)}"' if expected else "should print nothing"
