"""Tells which spec a file of tests cites by number, from the task that built what it tests.

Kiro copies a task's list of requirements into the tests that it writes for it, and leaves out whose they are.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress

from pcheck.checks.context import Context
from pcheck.engine.projects import Subject
from pcheck.engine.traced import Defined, tasks_of
from pcheck.engine.tracing.owners import tested_name
from pcheck.model.errors import PcheckError
from pcheck.model.tracing import TracedTask

_IDENTIFIER = re.compile(r"\b[A-Za-z][a-z0-9]+(?:_[a-z0-9]+|[A-Z][a-z0-9]*)+\b")
"""A name of several words, as in `SaleList` or `sale_list`. A single word may be ordinary prose."""
_FEWEST_SHARED_NUMBERS = 3


class TaskCitations:
    def __init__(self, defined: Mapping[Subject, list[Defined]], contexts: Mapping[Subject, Context]) -> None:
        self._tasks: dict[str, list[tuple[Subject, set[str]]]] = defaultdict(list)
        """For each identifier, the tasks that name it: their project, and the numbers that they cite."""
        for subject, definitions in defined.items():
            cited: dict[TracedTask, set[str]] = defaultdict(set)
            with suppress(PcheckError):
                for each, tasks in tasks_of(definitions, contexts[subject]).items():
                    for task in tasks:
                        cited[task].add(each.id)
            for task, numbers in cited.items():
                for name in set(map(_key, _IDENTIFIER.findall(task.text))):
                    self._tasks[name].append((subject, numbers))

    def closest_to(self, path: str, cited_by_file: Callable[[Subject], set[str]]) -> set[Subject]:
        """The projects of the tasks that name what this file tests, and share the longest list of numbers with it.

        One list must hold the other, since lists that merely overlap are common among specs that all count from 1.1.
        """
        by_length: dict[int, set[Subject]] = defaultdict(set)
        for subject, of_task in self._tasks.get(_key(tested_name(path)), ()):
            of_file = cited_by_file(subject)
            if of_task <= of_file or of_file <= of_task:
                by_length[len(of_task & of_file)].add(subject)
        longest = max(by_length, default=0)
        return by_length[longest] if longest >= _FEWEST_SHARED_NUMBERS else set()


def _key(name: str) -> str:
    return re.sub(r"[-_]", "", name).lower()
