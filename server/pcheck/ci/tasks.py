"""A project's tasks, and what became of them between two versions."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pcheck.checks.context import Context
from pcheck.checks.queries import Finder
from pcheck.model.errors import PcheckError
from pcheck.model.report import Place
from pcheck.model.rules import Query

_OPEN = Query(box="unticked", unless="{optional_task}")
_DONE = Query(box="ticked")
_BOX_AND_NUMBER = re.compile(r"\W*(?:[xX]\]\W*)?(?P<number>[A-Za-z]{0,4}-?\d[\d.]*[a-z]?\b)?")
_LEAST_SHARE_OF_WORDS = 0.5


@dataclass(frozen=True)
class Task:
    place: Place
    label: str
    is_done: bool
    number: str
    words: tuple[str, ...]
    """Those of its label after the number, which stay when a list is numbered anew."""


def task_lists(context: Context) -> list[str]:
    if context.project is None:
        return []
    return list(dict.fromkeys(path for pattern in context.protocol.tasks for path in context.find(pattern)))


def read_tasks(context: Context, paths: Iterable[str]) -> list[Task]:
    """Optional tasks that are open are left out. So is a list that cannot be read, which its checks report."""
    tasks = []
    for path in paths:
        with suppress(PcheckError):
            document = context.document(path)
            finder = Finder(document, context)
            for query in (_OPEN, _DONE):
                for part in finder.find(query):
                    label = document.label(part)
                    start = _BOX_AND_NUMBER.match(label)
                    assert start
                    words = tuple(re.findall(r"\w+", label[start.end() :].casefold()))
                    tasks.append(
                        Task(document.place(part), label, query is _DONE, start["number"] or "", words)
                    )
    return tasks


def newly_ticked(before: Sequence[Task], now: Sequence[Task]) -> list[Task]:
    done_before = [task for task in before if task.is_done]
    done_now = [task for task in now if task.is_done]
    reworded = _without_twins(done_before, done_now)
    return _without_rewordings(_without_twins(done_now, done_before), reworded)


def added(before: Sequence[Task], now: Sequence[Task]) -> list[Task]:
    return _without_twins(now, before)


def lost(before: Sequence[Task], now: Sequence[Task], added_elsewhere: Sequence[Task]) -> list[Task]:
    """The open tasks that were not ticked, reworded, moved to another project or replaced by as many open ones."""
    done_first = sorted(before, key=lambda task: not task.is_done)
    gone = [task for task in _without_twins(done_first, [*now, *added_elsewhere]) if not task.is_done]
    new = added(before, now)
    replacements = [task for task in _without_rewordings(new, gone) if not task.is_done]
    gone = _without_rewordings(gone, new)
    return gone if len(gone) > len(replacements) else []


def _without_twins(tasks: Sequence[Task], others: Sequence[Task]) -> list[Task]:
    """Each of the `others` accounts for one task with the same words."""
    twins = Counter(other.words for other in others)
    left = []
    for task in tasks:
        twins[task.words] -= 1
        if twins[task.words] < 0:
            left.append(task)
    return left


def _without_rewordings(tasks: Sequence[Task], others: Sequence[Task]) -> list[Task]:
    """Each of the `others` accounts for one task with its number, or with most of its words."""
    unused, left = list(others), []
    for task in tasks:
        rewording = next((other for other in unused if _is_rewording(task, other)), None)
        if rewording:
            unused.remove(rewording)
        else:
            left.append(task)
    return left


def _is_rewording(one: Task, other: Task) -> bool:
    if one.number and one.number == other.number:
        return True
    shared = set(one.words) & set(other.words)
    return len(shared) > _LEAST_SHARE_OF_WORDS * min(len(set(one.words)), len(set(other.words)))
