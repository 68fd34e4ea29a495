"""A pytest plugin that reports each Hypothesis test's outcome and counterexample as data.

It runs in the user's environment, on Python 3.9 or later. PCHECK_JOB names a JSON file with a task for each
property: its conditions, earlier inputs to try again, and whether to stay inside the conditions.
"""

from __future__ import annotations

import base64
import functools
import gc
import importlib
import inspect
import json
import os
import pickle
import re
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pytest

JOB = json.loads(Path(os.environ["PCHECK_JOB"]).read_text(encoding="utf-8"))
_FAILURES = (Exception, SystemExit, pytest.fail.Exception)
_STATUSES = {
    "Flaky": "flaky",
    "DeadlineExceeded": "deadline",
    "Unsatisfiable": "strategy",
    "FailedHealthCheck": "strategy",
}


def _write(record: dict[str, Any]) -> None:
    with Path(JOB["output"]).open("a", encoding="utf-8") as file:
        file.write(json.dumps(record) + "\n")


def _refuse_if_older(name: str, version: str, oldest: tuple[int, int]) -> None:
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < oldest:
        problem = f"{name} {version} is too old; upgrade to {name} {oldest[0]}.{oldest[1]} or later"
        _write({"problem": problem})
        raise pytest.UsageError(problem)


_refuse_if_older("Python", sys.version.split()[0], (3, 9))
conditions: Any = importlib.import_module("pcheck_conditions")
Inputs: Any = importlib.import_module("pcheck_inputs").Inputs
_CODE = importlib.import_module("pcheck_inputs").Code(JOB["root"], JOB["modules"])


def _id(item: Any) -> str:
    file = Path(os.path.relpath(item.path)).as_posix()
    owner = [item.parent.name] if getattr(item, "cls", None) else []
    return "::".join([file, *owner, getattr(item, "originalname", item.name)])


def _shown(value: Any) -> str:
    try:
        return repr(value)[:2000]
    except Exception:
        return f"<a {type(value).__name__} that cannot be printed>"


def _frozen(values: dict[str, Any]) -> str | None:
    try:
        data = pickle.dumps(values)
    except Exception:
        return None
    return base64.b64encode(data).decode() if len(data) < 100_000 else None


class Watch:
    """Wraps a property's own function, to see each input before the test can change it."""

    def __init__(self, item: Any, task: dict[str, Any], inner: Any) -> None:
        self.task = task
        self.inner = inner
        self.inputs = Inputs(str(item.path), task, _CODE)
        self.is_machine = False
        self.fixtures = set(item.fixturenames) | {"self"}
        self.domain, self.unless = (task[key] and conditions.parse(task[key]) for key in ("domain", "unless"))
        self.failures: dict[int, tuple[BaseException, traceback.StackSummary, dict[str, Any]]] = {}
        self.pins: dict[str, str] = {}

    def file_report(self, values: dict[str, Any]) -> dict[str, bool]:
        return {
            "outside": bool(self.domain) and conditions.holds(self.domain, values) is False,
            "excepted": bool(self.unless) and conditions.holds(self.unless, values) is True,
        }

    def wrapped(self) -> Any:
        """An async test stays one, for the plugin that runs it."""

        def call(*args: Any, **kwargs: Any) -> Any:
            given = inspect.signature(self.inner).bind(*args, **kwargs).arguments
            for state, inputs in self._earlier(given):
                with self._pinning(state, inputs):
                    self.inner(**inputs)
            with self._watching(given):
                return self.inner(*args, **kwargs)

        async def call_async(*args: Any, **kwargs: Any) -> Any:
            given = inspect.signature(self.inner).bind(*args, **kwargs).arguments
            for state, inputs in self._earlier(given):
                with self._pinning(state, inputs):
                    await self.inner(**inputs)
            with self._watching(given):
                return await self.inner(*args, **kwargs)

        return functools.wraps(self.inner)(call_async if inspect.iscoroutinefunction(self.inner) else call)

    def _earlier(self, given: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """The earlier inputs that are yet to be tried again, and that still fit."""
        for state in self.task["pins"]:
            if state in self.pins:
                continue
            self.pins[state] = "unknown"
            try:
                inputs = {**given, **pickle.loads(base64.b64decode(state))}
                inspect.signature(self.inner).bind(**inputs)
            except Exception:
                continue
            yield state, inputs

    @contextmanager
    def _pinning(self, state: str, inputs: dict[str, Any]) -> Iterator[None]:
        from hypothesis.errors import UnsatisfiedAssumption

        is_excused = any(self.file_report(inputs).values())
        try:
            yield
        except (UnsatisfiedAssumption, pytest.skip.Exception):
            self.pins[state] = "excused" if is_excused else "refused"
        except _FAILURES as error:
            if not _is_outdated(error):
                self.pins[state] = "excused" if is_excused else "failed"
        else:
            self.pins[state] = "passed"

    @contextmanager
    def _watching(self, given: dict[str, Any]) -> Iterator[None]:
        import hypothesis

        values = {name: value for name, value in given.items() if name not in self.fixtures}
        file_report = self.file_report(given)
        if self.task["confined"] and any(file_report.values()):
            hypothesis.reject()
        seen: dict[str, Any] = {
            "arguments": {name: _shown(value) for name, value in values.items()},
            "state": _frozen(values),
        }
        if self.is_machine:  # Its steps are read from the error, and are found again from the seed.
            seen = {"arguments": {}, "state": None}
        try:
            with self.inputs.trying():
                yield
        except _FAILURES as error:
            if not isinstance(error, hypothesis.errors.UnsatisfiedAssumption):
                frames = traceback.extract_tb(error.__traceback__, limit=200)  # Hypothesis trims them later.
                self.failures[id(error)] = error, frames, {**seen, **file_report}
            raise

    def record(self, error: BaseException | None, path: str) -> dict[str, Any]:
        if error is None:
            return {"status": "passed"}
        kinds = [kind.__name__ for kind in type(error).__mro__]
        if status := next((_STATUSES[kind] for kind in kinds if kind in _STATUSES), None):
            return {"status": status, "error": _described(error)}
        # Of several failures, one that the spec does not excuse matters most.
        seen = [
            self.failures[id(each)]
            for each in getattr(error, "exceptions", [error])
            if id(each) in self.failures
        ]
        # Hypothesis itself may trip on a value it cannot print.
        seen = seen or list(self.failures.values())[-1:]
        if not seen:
            return {"status": "strategy", "error": _described(error)}
        error, stack, found = min(seen, key=lambda each: each[2]["outside"] or each[2]["excepted"])
        frames = [frame for frame in stack if not _is_machinery(frame.filename)]
        line = next(
            (frame.lineno for frame in frames if Path(frame.filename).resolve() == Path(path).resolve()), None
        )
        trace = "".join(traceback.format_list(frames[-6:])).replace(f"{Path.cwd()}{os.sep}", "")
        found = {**found, "arguments": {**found["arguments"], **_drawn(error)}}
        return {"status": "failed", "error": _described(error), "line": line, "trace": trace, **found}


def _is_outdated(error: BaseException) -> bool:
    """A stored object lacks a field that its class has gained since, which says nothing about the code."""
    fields = getattr(type(getattr(error, "obj", None)), "__annotations__", ())
    return isinstance(error, AttributeError) and getattr(error, "name", None) in fields


def _drawn(error: BaseException) -> dict[str, str]:
    """What the test drew from `st.data()`, or the steps of a state machine, which Hypothesis notes on the error."""
    notes = "\n".join(map(str, getattr(error, "__notes__", ())))
    drawn = re.findall(r"(?m)^(Draw \d+(?: \(.*?\))?): (.*)", notes)
    if steps := re.findall(r"(?m)^(?:[\w, ]+ = )?state\.(?!teardown\().*", notes):
        drawn.append(("steps", "; ".join(steps)))
    return {name: value[:2000] for name, value in drawn}


def _is_machinery(file: str) -> bool:
    return file == __file__ or "hypothesis" in Path(file).parts[-4:]


def _described(error: BaseException) -> str:
    try:
        return f"{type(error).__name__}: {error}"[:2000]
    except Exception:
        return type(error).__name__


def pytest_configure() -> None:
    _refuse_if_older("pytest", pytest.__version__, (7, 0))


def pytest_collection_finish() -> None:
    """Only now, because Hypothesis warns if it is put to use while plugins are loading."""
    if hypothesis := sys.modules.get("hypothesis"):
        _refuse_if_older("Hypothesis", hypothesis.__version__, (6, 0))
        # By default Hypothesis shrinks one failure for up to five minutes, which is all the time that a round has.
        engine: Any = importlib.import_module("hypothesis.internal.conjecture.engine")
        engine.MAX_SHRINKING_SECONDS = 30


@pytest.hookimpl(trylast=True)
def pytest_sessionfinish() -> None:
    """Every verdict is written by now. Collecting garbage on the way out would take a fifth of a short run."""
    gc.freeze()


@contextmanager
def _watching_machines(item: Any) -> Iterator[None]:
    """Hypothesis makes a `@given` test of a state machine only when it is run."""
    stateful: Any = importlib.import_module("hypothesis.stateful")
    core: Any = importlib.import_module("hypothesis.core")
    given, seed = stateful.given, core.global_force_seed

    def watched_given(*strategies: Any) -> Any:
        def decorate(inner: Any) -> Any:
            watch = item.pcheck_watch = Watch(item, JOB["tasks"][_id(item)], inner)
            watch.is_machine = True
            return given(*strategies)(watch.wrapped())

        return decorate

    stateful.given, core.global_force_seed = watched_given, JOB["seed"]
    try:
        yield
    finally:
        stateful.given, core.global_force_seed = given, seed


def pytest_collection_modifyitems(items: list[Any]) -> None:
    items[:] = [item for item in items if _id(item) in JOB["tasks"]]


def pytest_collectreport(report: Any) -> None:
    if report.failed:
        _write({"problem": f"{report.nodeid} does not load: {str(report.longrepr).strip().splitlines()[-1]}"})


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, Any, None]:
    import hypothesis

    _write({"started": _id(item)})
    test = getattr(item.obj, "__func__", item.obj)
    if not hasattr(test, "hypothesis"):
        with _watching_machines(item):
            yield
        return
    watch = item.pcheck_watch = Watch(item, JOB["tasks"][_id(item)], test.hypothesis.inner_test)
    # No example database: it would dirty the tree, and make a round depend on earlier ones.
    own = test._hypothesis_internal_use_settings
    changes: dict[str, Any] = {"database": None, "derandomize": False}
    if watch.task["confined"]:
        changes |= {
            "suppress_health_check": list(hypothesis.HealthCheck),
            "max_examples": max(own.max_examples, 300),
        }
    elif watch.domain or watch.unless:  # A precondition that the spec declares may refuse most inputs.
        changes["suppress_health_check"] = [
            *own.suppress_health_check,
            hypothesis.HealthCheck.filter_too_much,
        ]
    unwanted_phases = ["explain"]  # It is slow, and only adds to the text that Hypothesis prints.
    if watch.task["stops_early"]:
        unwanted_phases.append("shrink")
        changes |= {"report_multiple_bugs": False, "deadline": None}
    changes["phases"] = [each for each in own.phases if each.name not in unwanted_phases]
    test._hypothesis_internal_use_settings = hypothesis.settings(own, **changes)
    test._hypothesis_internal_use_seed = JOB["seed"]
    test.hypothesis.inner_test = watch.wrapped()
    yield
    test.hypothesis.inner_test = watch.inner


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item: Any, call: Any) -> Generator[None, Any, None]:
    report = (yield).get_result()
    watch, error = getattr(item, "pcheck_watch", None), call.excinfo and call.excinfo.value
    if report.skipped or (call.when == "call" and hasattr(report, "wasxfail")):
        _write({"id": _id(item), "status": "skipped"})
    elif call.when == "call" and watch:
        record = {**watch.inputs.record(), **watch.record(error, str(item.path))}
        _write({"id": _id(item), "pins": watch.pins, **record})
    elif report.failed:
        _write({"id": _id(item), "status": "error", "error": _described(error)})
