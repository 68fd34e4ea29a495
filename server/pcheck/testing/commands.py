"""A command that runs tests, and the ways in which options can reach its runner."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path, PurePosixPath

from pcheck.formats.escaping import shell_line
from pcheck.host.files import Files
from pcheck.host.process import environment
from pcheck.testing.launchers import tox_overrides
from pcheck.testing.runners import package_test_script

_PACKAGE_TEST = re.compile(r"(npm|pnpm|yarn) (?:(?:--dir|-C|--prefix) (\S+) )?(?:run )?test\b")
OTHER_SCRIPT = re.compile(r"\s*(npm|pnpm|yarn) (?:run |run-script )?(?:-s |--silent )?([\w:.-]+)\s*")
_MOST_SCRIPTS = 5


class Runner(StrEnum):
    """Each value is the pattern that finds it in a command. pytest is reached through the environment instead."""

    JEST = r"\bjest\b"
    VITEST = r"\bvitest\b"
    MOCHA = r"\bmocha\b"
    NODE = r"\b(?:node|tsx)\b.* --test(?!\S)"
    UNITTEST = r" -m unittest"
    GO = r"\bgo test\b"
    CARGO = r"\bcargo test\b"


@dataclass(frozen=True)
class SuiteCommand:
    line: str
    runner: Runner | None = None
    """None too if arguments that are added to the line would not reach it."""
    runner_line: str = ""
    """What starts the runner: the end of the line, or of the package's test script."""
    separator: tuple[str, ...] = ()
    """What must come before added arguments."""
    variables: Mapping[str, str] = field(default_factory=dict)
    root: Path | None = None
    """The folder that it runs in."""

    @classmethod
    def of(cls, line: str, files: Files, variables: Mapping[str, str]) -> "SuiteCommand":
        if overrides := tox_overrides(files):
            theirs = variables.get("TOX_OVERRIDE", environment().get("TOX_OVERRIDE", ""))
            variables = {**variables, "TOX_OVERRIDE": ";".join(filter(None, [theirs, *overrides]))}
        if re.search(r"[|;<>#]|&(?!&)", line.replace("&&", "")):
            return cls(line, variables=variables, root=files.root)
        tail = line.rpartition("&&")[2].strip()
        manager = _PACKAGE_TEST.match(tail)
        runner_line, through_npm = tail, 0
        if manager:
            manifest = PurePosixPath((manager[2] or "").strip("'\""), "package.json")
            runner_line, through_npm = _end_of_test_script(files, str(manifest))
        runner = next((each for each in Runner if re.search(each, runner_line)), None)
        if runner in (None, Runner.GO, Runner.CARGO) or (manager and runner is Runner.UNITTEST):
            # The options of these two are put into the line itself, wherever they stand in it.
            runner = next((each for each in (Runner.GO, Runner.CARGO) if re.search(each, line)), None)
        separator = ("--",) if manager and manager[1] == "npm" and " -- " not in line else ()
        return cls(line, runner, runner_line, separator + ("--",) * through_npm, variables, files.root)

    def variable(self, name: str) -> str:
        """As the command would see it."""
        return self.variables.get(name, environment().get(name, ""))

    def with_arguments(self, *arguments: str) -> "SuiteCommand":
        line = f"{self.line.rstrip()} {shell_line([*self.separator, *arguments])}"
        return replace(self, line=line, separator=())

    def with_variables(self, **variables: str) -> "SuiteCommand":
        return replace(self, variables={**self.variables, **variables})

    def with_node_options(self, *options: str) -> "SuiteCommand":
        """node takes no options after the files to test, so they go through the environment."""
        quoted = (json.dumps(option, ensure_ascii=False) for option in options)
        return self.with_variables(NODE_OPTIONS=" ".join([self.variable("NODE_OPTIONS"), *quoted]).strip())

    def with_go_options(self, *options: str) -> "SuiteCommand":
        """They come before those that the line has, which therefore win."""
        start = shell_line(["go", "test", *options])
        return replace(self, line=re.sub(Runner.GO, lambda _: start, self.line))

    def with_pytest_options(self, *options: str) -> "SuiteCommand":
        """They reach pytest however it is started, and mean nothing to another runner."""
        added = f"{self.variable('PYTEST_ADDOPTS')} {shell_line(options)}"
        return self.with_variables(PYTEST_ADDOPTS=added.strip())


def _end_of_test_script(files: Files, manifest: str) -> tuple[str, int]:
    """Its last command, which may be in another script. And how often npm is passed on the way, taking a `--`."""
    script, through_npm = package_test_script(files, manifest) or "", 0
    for _ in range(_MOST_SCRIPTS):
        other = OTHER_SCRIPT.fullmatch(script.rpartition("&&")[2])
        next_script = package_test_script(files, manifest, other[2]) if other else None
        if not (other and next_script):
            break
        script = next_script
        if other[1] == "npm":
            through_npm += 1
    return script.rpartition("&&")[2], through_npm
