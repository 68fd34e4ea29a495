"""Asks a test runner to name every test, which most do not by default."""

import re
from dataclasses import replace
from pathlib import Path

from pcheck.testing.commands import Runner, SuiteCommand


def reporting(command: SuiteCommand, report: Path) -> SuiteCommand:
    """The runner then writes `report`, or else prints the names."""
    command = command.with_pytest_options(
        f"--junitxml={report.as_posix()}", "-o", "junit_family=xunit1", "--continue-on-collection-errors"
    )
    match command.runner:
        case Runner.JEST:
            return command.with_arguments("--json", f"--outputFile={report}", "--watchAll=false")
        case Runner.VITEST:
            reporters = ("--reporter=default", "--reporter=json", f"--outputFile.json={report}")
            return command.with_arguments("--watch=false", *reporters)
        case Runner.MOCHA if not re.search(r" -R| --reporter", command.runner_line):
            return command.with_arguments("--reporter", "json", "--reporter-option", f"output={report}")
        case Runner.UNITTEST:
            return command.with_arguments("-v")
        case Runner.GO | Runner.CARGO:
            line = re.sub(Runner.GO, "go test -v -count=1", command.line)
            line = re.sub(rf"{Runner.CARGO}(?!.*--no-fail-fast)", "cargo test --no-fail-fast", line)
            return replace(command, line=line)
    return command
