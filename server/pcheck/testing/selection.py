"""Has a runner run only some tests. It may run more than were asked for, but never fewer.

Each runner still finds its tests itself, and the choice is made among those. So a test that does not exist is no
error, and one that the configuration leaves out is not forced to run.
"""

import json
import os
import re
import shlex
import shutil
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pcheck.model.testids import TestId
from pcheck.testing.commands import Runner, SuiteCommand
from pcheck.testing.go_selection import narrowed_go

_INJECTED = Path(__file__).with_name("injected")
_MOST_ARGUMENT_CHARACTERS = 6000
"""cmd.exe takes a line of 8,191."""
_OPTIONS_WITH_A_VALUE = {
    *("--config", "-c", "--root", "-r", "--rootDir", "--dir", "--project", "--env", "--environment"),
    *("--reporter", "--maxWorkers", "-w", "--pool", "--mode", "--testTimeout"),
}
_VITEST_THRESHOLDS = ("lines", "functions", "branches", "statements")


def narrowed(
    command: SuiteCommand, tests: Collection[TestId], folder: Path, *, quickly: bool = False
) -> SuiteCommand:
    """An id with an empty name means its whole file. `folder` must last until the command has run.

    JavaScript tests often need those before them, so their whole files run. To run them `quickly`, jest and vitest
    choose by title too.
    """
    own = folder / f"selection-{len(list(folder.glob('selection-*')))}"
    own.mkdir(parents=True)
    wanted = sorted({(test.file, test.name) for test in tests})
    (own / "selection.json").write_text(json.dumps(wanted), encoding="utf-8")
    command = _pytest(command, own)
    if command.runner is Runner.GO:
        return narrowed_go(command, tests, own)
    if command.runner is Runner.CARGO:
        return _cargo(command, tests)
    files = sorted({test.file for test in tests})
    if "" in files:  # The other runners are narrowed by file, and this test could be in any.
        return command
    match command.runner:
        case Runner.JEST | Runner.VITEST:
            if _has_file_filters(command):  # Ours would be added to them, and so could bring in other files.
                return command
            if quickly:
                command = _by_titles(command, tests)
            return _by_file_filters(command, files)
        case Runner.MOCHA:
            return command.with_arguments("--require", str(shutil.copy(_INJECTED / "select_mocha.cjs", own)))
        case Runner.NODE:
            script = shutil.copy(_INJECTED / "select_node.cjs", own)
            return command.with_node_options(f"--require={script}").with_variables(PCHECK_SELECTING="1")
    return command


def stopping_early(command: SuiteCommand) -> SuiteCommand:
    """Has pytest, vitest or mocha stop at the first failure. Other runners finish the tests that were chosen."""
    options = {Runner.VITEST: "--bail=1", Runner.MOCHA: "--bail"}
    if command.runner in options and "--bail" not in command.line + command.runner_line:
        command = command.with_arguments(options[command.runner])
    return command.with_pytest_options("--maxfail=1", "--tb=line")


def _pytest(command: SuiteCommand, folder: Path) -> SuiteCommand:
    """The plugin looks installed. If a script replaces PYTHONPATH, all tests run, where `-p` would be an error."""
    shutil.copy(_INJECTED / "pcheck_selection.py", folder)
    metadata = folder / "pcheck_selection-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: pcheck-selection\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[pytest11]\npcheck_selection = pcheck_selection\n")
    if command.variable("PYTEST_DISABLE_PLUGIN_AUTOLOAD") and "PYTHONPATH" not in command.line:
        command = command.with_pytest_options("-p", "pcheck_selection")
    path = os.pathsep.join(filter(None, [command.variable("PYTHONPATH"), str(folder)]))
    return command.with_variables(PYTHONPATH=path, PYTEST_CURRENT_TEST="")


def _by_titles(command: SuiteCommand, tests: Collection[TestId]) -> SuiteCommand:
    """Only letters and digits are matched, since runners and shells each treat the rest in their own way."""
    titles = {r"[\W_]+".join(re.findall("[A-Za-z0-9]+", test.own_title)) for test in tests}
    pattern = "|".join(sorted(titles))
    has_own_choice = re.search(r" -t\b|testNamePattern", f"{command.line} {command.runner_line}")
    if "" in titles or has_own_choice or len(pattern) > _MOST_ARGUMENT_CHARACTERS // 2:
        return command
    return command.with_arguments(f"--testNamePattern={pattern}")


def _by_file_filters(command: SuiteCommand, files: list[str]) -> SuiteCommand:
    """A few tests cannot reach a threshold of coverage, so that is lifted."""
    if command.runner is Runner.JEST:
        options = ["--coverageThreshold={}"]
        filters = [re.sub(r"\W+", ".+", file) + "$" for file in files]
    else:
        options = [f"--coverage.thresholds.{kind}=0" for kind in _VITEST_THRESHOLDS]
        # vitest looks for these in paths from its own root, which may be any folder.
        filters = [PurePosixPath(file).name.lstrip("-") for file in files]
    if "coverage." in command.runner_line or "coverageThreshold" in command.runner_line:
        options = []
    if not re.search("passWithNoTests|pass-with-no-tests", command.line + command.runner_line):
        options.append("--passWithNoTests=true")
    if len(" ".join(filters)) > _MOST_ARGUMENT_CHARACTERS:
        return command
    return command.with_arguments(*options, *(filters or ["pcheck-selected-no-file"]))


def _has_file_filters(command: SuiteCommand) -> bool:
    given = re.split(r"\b(?:jest|vitest)\b\S*", command.runner_line, maxsplit=1)[-1]
    if command.runner_line.strip() not in command.line:  # The package's script gets what follows its name.
        given += " " + re.split(r"\btest\b", command.line.rpartition("&&")[2], maxsplit=1)[-1]
    try:
        words = shlex.split(given)
    except ValueError:
        return True
    for before, word in zip(["", *words], words, strict=False):
        if word.startswith(("--testPathPattern", "--runTestsByPath", "--shard")):
            return True
        if not word.startswith("-") and word != "run" and before not in _OPTIONS_WITH_A_VALUE:
            return True
    return False


def _cargo(command: SuiteCommand, tests: Collection[TestId]) -> SuiteCommand:
    """cargo runs each test whose path has one of the names in it."""
    names = sorted({test.name for test in tests if test.file.endswith(".rs") or not test.file})
    is_plain = re.search(r"\bcargo test(?: --?[a-z][\w=,-]*)*\s*$", command.line)
    if not is_plain or not all(re.fullmatch(r"[\w:]+", name) for name in names):
        return command
    if len(" ".join(names)) > _MOST_ARGUMENT_CHARACTERS:
        return command
    return replace(command, separator=("--",)).with_arguments(*(names or ["pcheck_selected_no_test"]))
