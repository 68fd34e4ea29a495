"""Runs properties under the user's own pytest or vitest, installing nothing there."""

import json
import os
import shutil
import threading
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from pcheck.formats.escaping import shell_line
from pcheck.formats.wording import excerpt
from pcheck.host import process
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.testids import TestId
from pcheck.pgs import conditions
from pcheck.pgs.conditions_js import javascript
from pcheck.pgs.model import Trial
from pcheck.testing.bytecode import fresh_bytecode
from pcheck.testing.relocation import link_or_copy

_INJECTED = Path(__file__).with_name("injected")
_CONFIG = """\
import {{ mergeConfig }} from "vitest/config";
{base}
const ours = {{ root: {root}, test: {{ setupFiles: [{setup}] }}, server: {{ fs: {{ strict: false }} }} }};
export default async (env) => mergeConfig(await (typeof base === "function" ? base(env) : base), ours);
"""
_PYTEST_FOUND_NO_TESTS = 5
_WORST_FIRST = ("failed", "strategy", "flaky", "deadline", "error", "skipped", "passed")


@dataclass(frozen=True)
class Task:
    arguments: Sequence[str] = ()
    domain: str | None = None
    unless: str | None = None
    pins: Sequence[str] = ()
    confined: bool = False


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

    def run(self, root: Path, tasks: Mapping[str, Task]) -> Trials:
        trials = Trials()
        for is_python in (True, False):
            own = {
                name: task for name, task in tasks.items() if TestId(name).file.endswith(".py") == is_python
            }
            if own:
                with TemporaryFolder() as folder:
                    self._run(root, folder, own, trials, is_python=is_python)
        return trials

    def _run(
        self, root: Path, folder: Path, tasks: Mapping[str, Task], trials: Trials, *, is_python: bool
    ) -> None:
        output, job = folder / "output.jsonl", folder / "job.json"
        listed = {name: asdict(task) if is_python else _for_javascript(task) for name, task in tasks.items()}
        job.write_text(
            json.dumps({"root": str(root), "output": str(output), "seed": self.seed, "tasks": listed})
        )
        output.touch()
        files = [f"./{file}" for file in dict.fromkeys(TestId(name).file for name in tasks)]
        command, variables = self._pytest(root, folder, files) if is_python else _vitest(root, folder, files)
        stopped = None
        try:
            done = process.run_shell(
                command,
                root,
                self.timeout,
                self.cancel,
                {**self.variables, "PCHECK_JOB": str(job), **variables},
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
            trials.problems.append(
                f"{'pytest' if is_python else 'vitest'} could not run the properties: {cause}"
            )

    def _pytest(self, root: Path, folder: Path, files: list[str]) -> tuple[str, dict[str, str]]:
        (plugins := folder / "plugins").mkdir()
        shutil.copy(_INJECTED / "pcheck_plugin.py", plugins)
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


def _vitest(root: Path, folder: Path, files: list[str]) -> tuple[str, dict[str, str]]:
    modules = next(
        (p / "node_modules" for p in (root, *root.parents) if (p / "node_modules/vitest").exists()),
        root / "node_modules",
    )
    link_or_copy(folder / "node_modules", modules)
    setup = shutil.copy(_INJECTED / "pcheck_setup.mjs", folder)
    theirs = next(
        (path for name in ("vitest", "vite") for path in sorted(root.glob(f"{name}.config.*"))), None
    )
    base = f"import base from {json.dumps(theirs.as_posix())};" if theirs else "const base = {};"
    config = folder / "vitest.config.mjs"
    config.write_text(_CONFIG.format(base=base, root=json.dumps(str(root)), setup=json.dumps(str(setup))))
    return shell_line(
        ["node", str(modules / "vitest/vitest.mjs"), "run", "--config", str(config), *files]
    ), {}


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
            trials.by_id[name] = min(both, key=lambda trial: _WORST_FIRST.index(trial.status))
    return running
