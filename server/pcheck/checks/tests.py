"""`tests`: runs the repository's runner, and believes a result only if its exit code and report agree."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from pcheck.checks import shell
from pcheck.checks.command import failed
from pcheck.checks.context import Context, UndecidedError
from pcheck.formats.text import decode_output
from pcheck.formats.wording import capitalized, excerpt
from pcheck.host.files import Files, Stamp, read_bytes, stamp
from pcheck.host.process import OUTPUT_LINES, Finished, last_lines, redact
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.checks.commands import Tests
from pcheck.model.errors import UnreadableError
from pcheck.model.report import Judge, Result
from pcheck.model.testruns import Run, RunOutcome, Status
from pcheck.testing import jvm
from pcheck.testing.commands import SuiteCommand
from pcheck.testing.logs import MOST_BYTES, UnknownFormatError, read_log
from pcheck.testing.places import failure_finding, located
from pcheck.testing.reporters import reporting

_MOST_FINDINGS = 200
_WORST_FIRST = (RunOutcome.INCOMPLETE, RunOutcome.ERROR, RunOutcome.RED, RunOutcome.GREEN, RunOutcome.EMPTY)


Adapt = Callable[[SuiteCommand], SuiteCommand]
"""Changes a command before it runs, as to choose some tests or to measure lines."""


def tests(name: str, check: Tests, context: Context) -> Result:
    run, output = run_suite(shell.required_lines(check, context), check, context)
    return replace(_result(name, run, output, context), run=run, output=last_lines(output, OUTPUT_LINES))


def run_suite(
    lines: Sequence[str], check: Tests, context: Context, adapt: Adapt | None = None
) -> tuple[Run, str]:
    """What the commands reported, together, and what the worst of them printed."""
    try:
        runs = [_run(line, check, context, adapt) for line in lines]
    except UnreadableError as error:
        raise UndecidedError(str(error)) from None
    run = located(together([run for run, _ in runs]), context.files, context.protocol.test_files)
    return run, next(output for each, output in runs if each.outcome is run.outcome)


def _run(line: str, check: Tests, context: Context, adapt: Adapt | None) -> tuple[Run, str]:
    """What the runner reported, and what it printed."""
    is_build = not check.report and jvm.is_build(line)
    command = SuiteCommand.of(
        jvm.running_everything(line) if is_build else line, context.files, context.variables
    )
    if adapt:
        command = adapt(command)
    if check.report:
        return _named_reports(line, command, check, context)
    if is_build:
        return _build_reports(line, command, check, context)
    return _own_report(line, command, check, context)


def _result(name: str, run: Run, output: str, context: Context) -> Result:
    if run.outcome is RunOutcome.GREEN:
        return Result(name, Judge.COMMAND, run.summary)
    failures = [case for case in run.cases if case.status in (Status.FAILED, Status.UNLOADED)]
    findings = tuple(
        filter(None, (failure_finding(case, context.files) for case in failures[:_MOST_FINDINGS]))
    )
    # Only the output can show the failures that have no line.
    if not findings or len(findings) < len(failures):
        (from_output,) = failed(name, capitalized(run.summary), output, context).findings
        if run.outcome is RunOutcome.EMPTY:
            from_output = replace(from_output, rule="no-tests-ran", fix="Add a test, or stop skipping them.")
        findings += (from_output,)
    return Result(name, Judge.COMMAND, run.summary, findings)


class _Reports:
    """Report files in the repository. Only those that are written after this is made count."""

    def __init__(self, root: Path, find: Callable[[], Iterable[str]]) -> None:
        self._root, self._find = root, find
        self._before = self._stamps()

    def _stamps(self) -> dict[str, Stamp]:
        paths = filter(Files(self._root).is_inside, self._find())
        return {path: stamp(self._root / path) for path in paths}

    def read_new(self) -> list[Run]:
        new = [path for path, now in self._stamps().items() if now != self._before.get(path)]
        try:
            return [read_log(_text(self._root / path), path) for path in new]
        except UnknownFormatError as error:
            raise UndecidedError(str(error), "Have the command write JUnit XML.") from None


def _named_reports(line: str, command: SuiteCommand, check: Tests, context: Context) -> tuple[Run, str]:
    root, pattern = context.files.root, check.report or ""
    reports = _Reports(root, lambda: Files(root).find(pattern, context.project))
    done = shell.run(command.line, check, context, variables=command.variables, shown=line)
    runs = reports.read_new() + _compiler_errors(done)
    if not runs:
        return Run(
            RunOutcome.INCOMPLETE, note=f"the command did not write {context.fill(pattern)}"
        ), done.output
    return _agreed(together(runs), done), done.output


def _build_reports(line: str, command: SuiteCommand, check: Tests, context: Context) -> tuple[Run, str]:
    """Maven and Gradle write a report for each test class, in each module's own folder."""
    root = context.files.root
    reports = _Reports(root, lambda: jvm.report_files(root))
    done = shell.run(command.line, check, context, variables=command.variables, shown=line)
    if runs := reports.read_new() + _compiler_errors(done):
        return _agreed(together(runs), done), done.output
    shown = f"`{excerpt(line)}`"
    if done.exit_code or check.accept_exit_code:
        outcome = RunOutcome.ERROR if done.exit_code else RunOutcome.GREEN
        return Run(outcome, note=f"{shown} exited with {done.exit_code}"), done.output
    return Run(RunOutcome.EMPTY, note=f"{shown} wrote no test report"), done.output


def _compiler_errors(done: Finished) -> list[Run]:
    """A module that does not compile writes no report."""
    cases = jvm.uncompiled(done.output) if done.exit_code else []
    return [Run.of(cases)] if cases else []


def _own_report(line: str, command: SuiteCommand, check: Tests, context: Context) -> tuple[Run, str]:
    shown = f"`{excerpt(line)}`"
    with TemporaryFolder() as folder:
        report = folder / "report"
        asked = reporting(command, report)
        done = shell.run(asked.line, check, context, variables=asked.variables, shown=line)
        texts = [_text(each) for each in sorted(folder.glob("report*"))] or [done.output]
    try:
        if not all(map(str.strip, texts)):
            raise UnknownFormatError(f"{shown} printed no report")
        runs = [read_log(text, f"The output of {shown}") for text in texts]
        return _agreed(together(runs), done), done.output
    except UnknownFormatError as error:
        is_known_runner = asked.line != command.line or "pytest" in line
        if is_known_runner and not done.exit_code:  # It never ends without a report.
            return Run(RunOutcome.INCOMPLETE), done.output
        if done.exit_code or check.accept_exit_code:
            outcome = RunOutcome.ERROR if done.exit_code else RunOutcome.GREEN
            return Run(outcome, note=f"{shown} exited with {done.exit_code}"), done.output
        raise UndecidedError(
            str(error), 'Have it write JUnit XML, and name that file in "report".', output=done.output
        ) from None


def _text(report: Path) -> str:
    return redact(decode_output(read_bytes(report, "the report", MOST_BYTES)))


def _agreed(run: Run, done: Finished) -> Run:
    if (run.outcome is RunOutcome.GREEN and done.exit_code) or (
        run.outcome is RunOutcome.RED and not done.exit_code
    ):
        note = f"the runner exited with {done.exit_code}, though its report is {run.outcome}"
        return replace(run, outcome=RunOutcome.INCOMPLETE, note=note)
    return run


def together(runs: list[Run]) -> Run:
    worst = min(runs, key=lambda run: _WORST_FIRST.index(run.outcome))
    if len(runs) == 1:
        return worst
    counted = Run.of(case for run in runs for case in run.cases)
    return replace(counted, outcome=worst.outcome, note=worst.note)
