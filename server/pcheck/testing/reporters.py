"""Asks a test runner to name every test, which most do not by default."""

import re
from dataclasses import replace
from pathlib import Path

from pcheck.testing.commands import ARGUMENTS_SCRIPT, Runner, SuiteCommand

_NODE_REPORTER = Path(__file__).with_name("injected") / "report_node.cjs"
_MOCHA_REPORTER = _NODE_REPORTER.with_name("report_mocha.cjs")
# Nothing reads what these reporters of mocha print, so a later option may take their place.
_FOR_PEOPLE = re.compile(r" (?:-R|--reporter)[ =](?:spec|dot|min|list|progress|nyan|landing)(?!\S)")


def reporting(command: SuiteCommand, report: Path) -> SuiteCommand:
    """The runner then writes `report`, or files whose names start like it, or else prints the names."""
    # pytest fills in the variable, so that each of tox's environments has its own report.
    junit = f"{report.as_posix()}-$TOX_ENV_NAME"
    command = command.with_pytest_options(
        f"--junitxml={junit}", "-o", "junit_family=xunit1", "--continue-on-collection-errors"
    )
    # A setting may force colours, and to highlight a traceback can take longer than the tests.
    command = command.with_pytest_options("--color=no")
    if _may_hide_a_runner(command):
        command = command.with_node_options(f"--require={ARGUMENTS_SCRIPT}")
        command = command.with_variables(PCHECK_REPORT=str(report), PYTEST_CURRENT_TEST="")
    match command.runner:
        case Runner.JEST:
            return command.with_arguments("--json", f"--outputFile={report}", "--watchAll=false")
        case Runner.VITEST:
            reporters = ("--reporter=default", "--reporter=json", f"--outputFile.json={report}")
            return command.with_arguments("--watch=false", *reporters)
        case Runner.MOCHA if not _has_own_mocha_reporter(command):
            return command.with_arguments("--reporter", str(_MOCHA_REPORTER), "-O", f"output={report}")
        case Runner.NODE:
            return _reporting_node(command, report)
        case Runner.UNITTEST:
            return command.with_arguments("-v")
        case Runner.GO | Runner.CARGO:
            line = command.with_go_options("-v", "-count=1").line
            line = re.sub(rf"{Runner.CARGO}(?!.*--no-fail-fast)", "cargo test --no-fail-fast", line)
            return replace(command, line=line)
    return command


def _has_own_mocha_reporter(command: SuiteCommand) -> bool:
    """An option before mocha's name is one of the tool that starts it, such as nyc."""
    options = _FOR_PEOPLE.sub("", command.runner_line.partition("mocha")[2])
    return bool(re.search(r" -[RO]| --reporter", options))


def _may_hide_a_runner(command: SuiteCommand) -> bool:
    """As `make test` does. Go and cargo only print their results, which a report would hide."""
    root = command.root
    if not root or not (root / "package.json").is_file() or command.runner in (Runner.GO, Runner.CARGO):
        return False
    is_package_script = command.runner_line.strip() not in command.line
    return is_package_script or not any((root / name).is_file() for name in ("go.mod", "Cargo.toml"))


def _reporting_node(command: SuiteCommand, report: Path) -> SuiteCommand:
    """Once node has two reporters, each needs a destination. They are paired in order."""
    given = f"{command.line} {command.runner_line}"
    if "--test-reporter" in command.variable("NODE_OPTIONS"):
        return command
    options = [f"--test-reporter={_NODE_REPORTER.as_uri()}", f"--test-reporter-destination={report}"]
    if "--test-reporter" not in given:
        options.append("--test-reporter=spec")
    if "--test-reporter-destination" not in given:
        options.append("--test-reporter-destination=stdout")
    return command.with_node_options(*options)
