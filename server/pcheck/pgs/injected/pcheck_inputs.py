"""Counts the inputs of a Hypothesis property, and notes what they reach. It runs in the user's Python."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class Code:
    """A module of the code is known by its file, or by its name where an installed copy is what runs."""

    def __init__(self, root: str, modules: dict[str, list[str]]) -> None:
        self._names = modules.keys() - getattr(sys, "stdlib_module_names", set())
        self._files = {str(Path(root, path)) for paths in modules.values() for path in paths}

    def holds(self, frame: Any) -> bool:
        return frame.f_code.co_filename in self._files or frame.f_globals.get("__name__") in self._names

    def is_compiled(self) -> bool:
        files = (getattr(sys.modules.get(name), "__file__", None) for name in self._names)
        return any(str(file).endswith((".so", ".pyd")) for file in files)


class Inputs:
    def __init__(self, path: str, task: dict[str, Any], code: Code) -> None:
        self._name, self._task, self._code = Path(path).name, task, code
        self._marks = set(task["marks"])
        self._reached: set[int] = set()
        self._has_called_code = False
        self._examples = self._discarded = 0
        self._is_shrinking = False

    def record(self) -> dict[str, Any]:
        counts = {"examples": self._examples, "discarded": self._discarded}
        if not self._has_called_code and self._code.is_compiled():
            return counts  # Its calls cannot be seen.
        return {
            **counts,
            "reached": sorted(self._reached & self._marks),
            "called_code": self._has_called_code,
        }

    def _has_seen_enough(self) -> bool:
        has_used_code = self._has_called_code or self._reached.intersection(self._task["using_marks"])
        checks = self._task["checking_marks"]
        return bool(has_used_code and (not checks or self._reached.intersection(checks)))

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Tracing is slow, so it stops once enough has been seen. That is usually after the first input."""
        from hypothesis.errors import StopTest, UnsatisfiedAssumption

        is_tracing = self._marks and not self._has_seen_enough() and not self._is_shrinking
        tracer = sys.gettrace()
        if is_tracing:
            sys.settrace(self._on_call)
        try:
            yield
        except (UnsatisfiedAssumption, StopTest):
            self._discarded += not self._is_shrinking
            raise
        except BaseException:
            self._examples += not self._is_shrinking
            self._is_shrinking = True
            raise
        else:
            self._examples += not self._is_shrinking
        finally:
            if is_tracing:
                if sys.gettrace() != self._on_call:  # The test has a tracer of its own, so lines were missed.
                    self._marks = set()
                sys.settrace(tracer)

    def _on_call(self, frame: Any, _event: str, _argument: Any) -> Any:
        if self._code.holds(frame):
            self._has_called_code = True
        return self._on_line if frame.f_code.co_filename.endswith(self._name) else None

    def _on_line(self, frame: Any, event: str, _argument: Any) -> Any:
        if event == "line":
            self._reached.add(frame.f_lineno)
        return self._on_line
