"""Runs properties under the user's own pytest, vitest or jest, installing nothing there."""

import json
import os
import shutil
import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.formats.wording import excerpt
from pcheck.host import process
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.errors import PcheckError
from pcheck.model.testids import TestId
from pcheck.pgs import conditions
from pcheck.pgs.conditions_js import javascript
from pcheck.pgs.model import Trial
from pcheck.pgs.script_runners import ScriptRunner, runner_of
from pcheck.testing.bytecode import fresh_bytecode

_INJECTED = Path(__file__).with_name("injected")
_PYTEST_FOUND_NO_TESTS = 5
_WORST_FIRST = ("failed", "strategy", "flaky", "deadline", "error", "skipped", "passed")


@dataclass(frozen=True)
class Task:
    arguments: Sequence[str] = ()
    domain: str | None = None
    unless: str | None = None
    pins: Sequence[str] = ()
    confined: bool = False
    marks: Sequence[int] = ()
    """The steps to report if the run reaches them."""
    using_marks: Sequence[int] = ()
    checking_marks: Sequence[int] = ()
    """Once the run has used the code and checked something, the rest need not be watched."""
    stops_early: bool = False
    """Whether any failure will do, so that none is shrunk."""


@dataclass
class Trials:
    by_id: dict[str, Trial] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PropertyRunner:
    pytest: str
    seed: int
    timeout: float
    cancel: threading.Event
    variables: Mapping[str, str] = field(default_factory=dict)
    is_timeout_for_each: bool = True
    """Whether each property has the whole `timeout`, so that a suite of any size can finish."""
    code_modules: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The Python modules whose functions are watched for calls: their files, by each name that they may have."""

    def run(self, root: Path, tasks: Mapping[str, Task]) -> Trials:
        trials = Trials()
        groups: dict[ScriptRunner | None, dict[str, Task]] = defaultdict(dict)
        files = {TestId(name).file for name in tasks}
        runners = {file: runner_of(root, file) for file in files if not file.endswith(".py")}
        for name, task in tasks.items():
            groups[runners.get(TestId(name).file)][name] = task
        for script_runner, own in groups.items():
            with TemporaryFolder() as folder:
                self._run(root, folder, own, trials, script_runner)
        return trials

    def _run(
        self,
        root: Path,
        folder: Path,
        tasks: Mapping[str, Task],
        trials: Trials,
        script_runner: ScriptRunner | None,
    ) -> None:
        """Without a `script_runner`, the tasks are for pytest."""
        output, job = folder / "output.jsonl", folder / "job.json"
        output.touch()
        marks: dict[str, list[int]] = defaultdict(list)
        for name, task in tasks.items():
            marks[TestId(name).file] += task.marks
        runner_name = script_runner.name if script_runner else "pytest"
        variables: dict[str, str] = {}
        if script_runner:
            try:
                command, settings = script_runner.command(root, folder, marks)
            except PcheckError as error:
                trials.problems.append(f"{runner_name} could not run the properties: {error}")
                return
            settings["tasks"] = {name: _for_javascript(task) for name, task in tasks.items()}
        else:
            command, variables = self._pytest(root, folder, [f"./{file}" for file in marks])
            settings = {"tasks": {name: asdict(task) for name, task in tasks.items()}}
            settings["modules"] = self.code_modules
        job.write_text(
            json.dumps({"root": str(root.resolve()), "output": str(output), "seed": self.seed, **settings})
        )
        stopped = None
        try:
            done = process.run_shell(
                command,
                script_runner.folder if script_runner else root,
                self.timeout,
                self.cancel,
                {**self.variables, "PCHECK_JOB": str(job), **variables},
                output if self.is_timeout_for_each else None,
            )
        except process.StoppedError as error:
            stopped = str(error)
        running = _read(process.redact(output.read_text(encoding="utf-8", errors="replace")), trials)
        if running or stopped:
            trials.problems.append(f"{running or 'The runner'} {stopped or 'ended the test run'}")
        elif (
            done.exit_code
            and not trials.problems
            and not trials.by_id.keys() & tasks.keys()
            and done.exit_code != _PYTEST_FOUND_NO_TESTS
        ):
            cause = (
                "Hypothesis is not installed"
                if "named 'hypothesis'" in done.output
                else _last_error(done.output)
            )
            trials.problems.append(f"{runner_name} could not run the properties: {cause}")

    def _pytest(self, root: Path, folder: Path, files: list[str]) -> tuple[str, dict[str, str]]:
        (plugins := folder / "plugins").mkdir()
        shutil.copy(_INJECTED / "pcheck_plugin.py", plugins)
        shutil.copy(_INJECTED / "pcheck_inputs.py", plugins)
        shutil.copy(conditions.__file__, plugins / "pcheck_conditions.py")
        options = ["-p", "pcheck_plugin", "-q", "--tb=line", "--maxfail=0", "--continue-on-collection-errors"]
        inherited = {**os.environ, **self.variables}
        variables = {
            "PYTHONPATH": os.pathsep.join(filter(None, (str(plugins), inherited.get("PYTHONPATH")))),
            "HYPOTHESIS_STORAGE_DIRECTORY": str(folder / "hypothesis"),
        }
        return f"{self.pytest} {shell_line([*options, *files])}", variables | fresh_bytecode(root)


def _last_error(output: str) -> str:
    lines = [line for line in output.split("\n") if line.strip()]
    return excerpt(next((line for line in lines if "rror" in line), "".join(lines[-1:])), 200)


def _for_javascript(task: Task) -> dict[str, object]:
    written = {
        key: text and javascript(conditions.parse(text))
        for key, text in (("domain", task.domain), ("unless", task.unless))
    }
    return {**asdict(task), **written}


def _read(text: str, trials: Trials) -> str | None:
    """Returns the property that started and never finished, if any."""
    running = None
    for line in text.split("\n")[:-1]:
        record = json.loads(line)
        if "problem" in record:
            trials.problems.append(record["problem"])
        elif "started" in record:
            running = record["started"]
        else:
            name, running = record.pop("id"), None
            both = [Trial(**record), *([trials.by_id[name]] if name in trials.by_id else [])]
            trials.by_id[name] = replace(
                min(both, key=lambda trial: _WORST_FIRST.index(trial.status)),
                examples=sum(each.examples for each in both),
                discarded=sum(each.discarded for each in both),
                reached=tuple(mark for each in both for mark in each.reached),
                called_code=any(each.called_code for each in both),
            )
    return running
