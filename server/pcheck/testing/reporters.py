"""Asks a test runner to name every test, which most do not by default."""

import re
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.host.files import Files
from pcheck.host.process import environment
from pcheck.testing.runners import package_test_script

_PACKAGE_TEST = re.compile(r"(npm|pnpm|yarn) (?:run )?test\b")


def reporting(line: str, files: Files, report: Path) -> tuple[str, dict[str, str]]:
    """The command line and variables to use. The runner then writes `report`, or else prints the names."""
    options = shell_line(
        [f"--junitxml={report.as_posix()}", "-o", "junit_family=xunit1", "--continue-on-collection-errors"]
    )
    variables = {"PYTEST_ADDOPTS": f"{environment().get('PYTEST_ADDOPTS', '')} {options}".strip()}
    if re.search(r"[|;<>#]|&(?!&)", line.replace("&&", "")):
        return line, variables  # Arguments added at the end would not reach the runner.
    manager = _PACKAGE_TEST.match(tail := line.rpartition("&&")[2].strip())
    runner = (package_test_script(files) or "").rpartition("&&")[2] if manager else tail
    if re.search(r"\bjest\b", runner):
        more = ["--json", f"--outputFile={report}", "--watchAll=false"]
    elif re.search(r"\bvitest\b", runner):
        more = ["--watch=false", "--reporter=default", "--reporter=json", f"--outputFile.json={report}"]
    elif re.search(r"\bmocha\b", runner) and not re.search(r" -R| --reporter", runner):
        more = ["--reporter", "json", "--reporter-option", f"output={report}"]
    elif " -m unittest" in runner and not manager:
        more = ["-v"]
    else:
        line = re.sub(r"\bgo test\b", "go test -v -count=1", line)
        return re.sub(r"\bcargo test\b(?!.*--no-fail-fast)", "cargo test --no-fail-fast", line), variables
    separator = ["--"] if manager and manager[1] == "npm" and " -- " not in line else []
    return f"{line.rstrip()} {shell_line([*separator, *more])}", variables
