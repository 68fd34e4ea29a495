"""What a submitted file is, and which step it is for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.scans import read_scan
from pcheck.formats.text import decode_output, is_markdown
from pcheck.formats.wording import quoted
from pcheck.host.files import read_bytes
from pcheck.model.errors import PcheckError, RefusedError, UnreadableError
from pcheck.model.protocol import Protocol
from pcheck.model.testruns import Run, RunOutcome
from pcheck.psm.decisions.steps import LOGS
from pcheck.psm.model import CycleStatus
from pcheck.testing.logs import MOST_BYTES, UnknownFormatError, read_log


@dataclass(frozen=True)
class Submission:
    name: str
    relative: str | None
    kind: Literal["log", "scan", "document", "test", "code"]
    written: int
    run: Run | None = None

    def patterns(self, protocol: Protocol, step: str) -> list[str]:
        """The patterns of a step's check that this file could stand in for."""
        checks = [
            protocol.checks[name]
            for name in protocol.checks_under(protocol.evidence[step].check or "")
            if name
        ]
        reports = [check.scan_report for check in checks if check.scan_report]
        documents = [pattern for check in checks for pattern in check.reads if pattern not in reports]
        return {"scan": reports, "document": documents}.get(self.kind, [])

    def standing_in(self, protocol: Protocol, step: str) -> dict[str, str]:
        fitting = self.patterns(protocol, step)
        if fitting and not self.relative:
            raise PcheckError(f"{self.name} is outside the root, where its check cannot read it")
        if not fitting and self.kind != "test":
            raise PcheckError(f"{self.name} is a {self.kind} file, which is no evidence for {step}")
        return {fitting[0]: self.relative} if fitting and self.relative else {}


def inspect_log(path: Path, name: str) -> Run:
    return read_log(decode_output(read_bytes(path, name, MOST_BYTES)), name)


def read_submission(path: Path, workspace: Workspace, protocol: Protocol) -> Submission:
    relative = workspace.files.relative(path.resolve())
    name = relative or str(path)
    text = decode_output(read_bytes(path, name, MOST_BYTES))
    written = path.stat().st_mtime_ns
    is_read = any(patterns.matches(check.reads, name) for check in protocol.checks.values())
    if any(check.scan_report for check in protocol.checks.values()) and text.lstrip().startswith("{"):
        try:
            read_scan(text, name)
            return Submission(name, relative, "scan", written)
        except UnreadableError:
            if not any(check.gives_test_results for check in protocol.checks.values()):
                raise
    if is_read or is_markdown(path):
        return Submission(name, relative, "document", written)
    if relative and path.suffix and not patterns.matches(LOGS, relative):
        return Submission(
            name, relative, "test" if patterns.matches(protocol.test_files, name) else "code", written
        )
    try:
        return Submission(name, relative, "log", written, read_log(text, name))
    except UnknownFormatError:
        if relative and workspace.trees.is_tracked(relative):
            return Submission(name, relative, "code", written)
        raise


def step_for(submission: Submission, protocol: Protocol, status: CycleStatus) -> str:
    """The first step still needed that the file fits, else the last that it fits."""
    assert status.cycle.declaration
    run = submission.run
    if run and run.outcome in (RunOutcome.EMPTY, RunOutcome.INCOMPLETE):
        raise RefusedError(f"{submission.name} is no evidence: {run.summary}")

    def fits(name: str) -> bool:
        step = protocol.evidence[name]
        runs_tests = protocol.runs_tests_for(name)
        if run:
            return runs_tests and (step.expect == "pass") is (run.outcome is RunOutcome.GREEN)
        if submission.kind in ("test", "code"):
            return runs_tests if submission.kind == "test" else not step.check
        return bool(submission.patterns(protocol, name))

    steps = status.cycle.declaration.steps
    fitting = [name for name in steps if fits(name)]
    if not fitting:
        what = f"its result ({run.summary})" if run else f"a {submission.kind} file"
        raise RefusedError(f"{submission.name}: {what} fits none of the steps {quoted(steps, 'and')}")
    return next((name for name in fitting if name not in status.provided), fitting[-1])
