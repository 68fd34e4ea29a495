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
from pcheck.testing.launchers import content, tox_overrides
from pcheck.testing.runners import package_test_script
from pcheck.testing.script_steps import OTHER_SCRIPT, steps_before_checks

_PACKAGE_TEST = re.compile(r"(npm|pnpm|yarn) (?:(?:--dir|-C|--prefix) (\S+) )?(?:run )?test\b")
ARGUMENTS_SCRIPT = Path(__file__).with_name("injected") / "add_arguments.cjs"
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


_TAKING_ARGUMENTS_FROM_SCRIPT = (Runner.JEST, Runner.VITEST, Runner.MOCHA)


@dataclass(frozen=True)
class SuiteCommand:
    line: str
    runner: Runner | None = None
    """None too if no arguments can reach it."""
    runner_line: str = ""
    """What starts the runner: the end of the line, or of the package's test script."""
    separator: tuple[str, ...] = ()
    """What must come before added arguments."""
    variables: Mapping[str, str] = field(default_factory=dict)
    root: Path | None = None
    """The folder that it runs in."""
    is_followed_by_checks: bool = False
    """As in `jest && tsc`. Arguments then go through the environment, to a script that node loads first."""
    added: tuple[str, ...] = ()
    """The arguments that jest, vitest or mocha has been given."""

    @classmethod
    def of(cls, line: str, files: Files, variables: Mapping[str, str]) -> "SuiteCommand":
        if overrides := tox_overrides(files):
            theirs = variables.get("TOX_OVERRIDE", environment().get("TOX_OVERRIDE", ""))
            variables = {**variables, "TOX_OVERRIDE": ";".join(filter(None, [theirs, *overrides]))}
        if re.search(r"[|;<>#]|&(?!&)", line.replace("&&", "")):
            return cls(line, variables=variables, root=files.root)
        tail = line.rpartition("&&")[2].strip()
        manager = _PACKAGE_TEST.match(tail)
        manifest = str(PurePosixPath((manager[2] or "").strip("'\"") if manager else "", "package.json"))
        script = (package_test_script(files, manifest) or "") if manager else line
        if step := _script_runner_before_checks(script, content(files, manifest)):
            return cls(line, _runner_in(step), step, (), variables, files.root, is_followed_by_checks=True)
        runner_line, through_npm = _end_of_test_script(files, manifest) if manager else (tail, 0)
        runner = _runner_in(runner_line)
        if runner in (None, Runner.GO, Runner.CARGO) or (manager and runner is Runner.UNITTEST):
            # The options of these two are put into the line itself, wherever they stand in it.
            runner = next((each for each in (Runner.GO, Runner.CARGO) if re.search(each, line)), None)
        separator = ("--",) if manager and manager[1] == "npm" and " -- " not in line else ()
        return cls(line, runner, runner_line, separator + ("--",) * through_npm, variables, files.root)

    def variable(self, name: str) -> str:
        """As the command would see it."""
        return self.variables.get(name, environment().get(name, ""))

    def with_arguments(self, *arguments: str) -> "SuiteCommand":
        command = self._telling_script(arguments) if self.runner in _TAKING_ARGUMENTS_FROM_SCRIPT else self
        if self.is_followed_by_checks:
            return command
        line = f"{self.line.rstrip()} {shell_line([*self.separator, *arguments])}"
        return replace(command, line=line, separator=())

    def _telling_script(self, arguments: tuple[str, ...]) -> "SuiteCommand":
        """It must know even those that are in the line, to keep them from the tests."""
        added = (*self.added, *arguments)
        name = self.runner.name.lower() if self.runner else ""
        told = json.dumps({"runner": name, "words": added, "areInLine": not self.is_followed_by_checks})
        command = self if self.added else self.with_node_options(f"--require={ARGUMENTS_SCRIPT}")
        return replace(command, added=added).with_variables(PCHECK_ARGUMENTS=told)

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


def _runner_in(step: str) -> Runner | None:
    return next((each for each in Runner if re.search(each, step)), None)


def _script_runner_before_checks(line: str, manifest: str) -> str | None:
    """The step that starts it. With a second runner, the arguments that are meant for one would reach both."""
    *earlier, last = steps_before_checks(line, manifest) or [""]
    is_reached = _runner_in(last) in (*_TAKING_ARGUMENTS_FROM_SCRIPT, Runner.NODE)
    return last if is_reached and not any(map(_runner_in, earlier)) else None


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
