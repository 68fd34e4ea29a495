"""Counts the inputs of a Hypothesis property, and notes which of its lines they reach. It runs in the user's Python."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class Inputs:
    def __init__(self, path: str, task: dict[str, Any]) -> None:
        self._name = Path(path).name
        self._marks, self._enough = set(task["marks"]), task["enough"]
        self._reached: set[int] = set()
        self._examples = self._discarded = 0
        self._is_shrinking = False

    def record(self) -> dict[str, Any]:
        reached = sorted(self._reached & self._marks)
        return {"examples": self._examples, "discarded": self._discarded, "reached": reached}

    @contextmanager
    def trying(self) -> Iterator[None]:
        """Tracing is slow, so it stops once enough has been seen. That is usually after the first input."""
        from hypothesis.errors import StopTest, UnsatisfiedAssumption

        has_enough = self._enough and all(self._reached.intersection(group) for group in self._enough)
        is_tracing = self._marks and not has_enough and not self._is_shrinking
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
        return self._on_line if frame.f_code.co_filename.endswith(self._name) else None

    def _on_line(self, frame: Any, event: str, _argument: Any) -> Any:
        if event == "line":
            self._reached.add(frame.f_lineno)
        return self._on_line
