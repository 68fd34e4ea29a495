"""Tells which spec a file of tests cites by number, from the task that built what it tests.

Kiro copies a task's list of requirements into the tests that it writes for it, and leaves out whose they are.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from pcheck.checks.context import Context
from pcheck.engine.projects import Subject
from pcheck.engine.traced import Defined, tasks_of
from pcheck.engine.tracing.owners import tested_name
from pcheck.formats.names import stem_of, words_of
from pcheck.model.errors import PcheckError
from pcheck.model.tracing import TracedTask

_FEWEST_SHARED_NUMBERS = 3
_FEWEST_IN_AN_EQUAL_LIST = 2
_FEWEST_WORDS_IN_A_NAME = 2
"""A single word may be ordinary prose."""
_FEWEST_NUMBERS_AND_WORDS = 5
"""Every spec has a task for 1.1 and 1.2, so the shorter the list, the more words must agree."""
_LEAST_SHARE_OF_A_TITLE = 2 / 3
_IN_ANY_TASK_FOR_TESTS = (
    "write add create implement run test tests property unit integration for of the a and to"
)


@dataclass(frozen=True, eq=False)
class _Task:
    project: Subject
    numbers: set[str]
    title: set[str]
    """The words of its first line that say what it is about."""


class TaskCitations:
    def __init__(self, defined: Mapping[Subject, list[Defined]], contexts: Mapping[Subject, Context]) -> None:
        self._by_word: dict[str, set[_Task]] = defaultdict(set)
        self._by_numbers: dict[frozenset[str], list[_Task]] = defaultdict(list)
        in_any_title = _stems(_IN_ANY_TASK_FOR_TESTS)
        for subject, definitions in defined.items():
            cited: dict[TracedTask, set[str]] = defaultdict(set)
            with suppress(PcheckError):
                for each, tasks in tasks_of(definitions, contexts[subject]).items():
                    for task in tasks:
                        cited[task].add(each.id)
            for task, numbers in cited.items():
                title = {word for word in _stems(task.text.partition("\n")[0]) if not word.isdigit()}
                entry = _Task(subject, numbers, title - in_any_title)
                self._by_numbers[frozenset(numbers)].append(entry)
                for word in _stems(task.text):
                    self._by_word[word].add(entry)

    def copied_by(self, words: str, numbers: Collection[str]) -> set[Subject]:
        """The projects of the tasks whose very list a test cites, along with most of their title."""
        stems = _stems(words)
        fewest_words = max(_FEWEST_WORDS_IN_A_NAME, _FEWEST_NUMBERS_AND_WORDS - len(numbers))
        return {
            task.project
            for task in self._by_numbers.get(frozenset(numbers), ())
            if len(task.title & stems) >= max(fewest_words, _LEAST_SHARE_OF_A_TITLE * len(task.title))
        }

    def closest_to(self, path: str, cited_by_file: Callable[[Subject], set[str]]) -> set[Subject]:
        """The projects of the tasks that use every word of the file's name, and share the longest list with it.

        One list must hold the other, since lists that merely overlap are common among specs that all count from 1.1.
        """
        words = _stems(tested_name(path))
        if len(words) < _FEWEST_WORDS_IN_A_NAME:
            return set()
        by_length: dict[int, set[Subject]] = defaultdict(set)
        for task in set.intersection(*(self._by_word.get(word, set()) for word in words)):
            of_file = cited_by_file(task.project)
            shared = len(task.numbers & of_file)
            fewest = _FEWEST_IN_AN_EQUAL_LIST if task.numbers == of_file else _FEWEST_SHARED_NUMBERS
            if shared >= fewest and (task.numbers <= of_file or of_file <= task.numbers):
                by_length[shared].add(task.project)
        return by_length[max(by_length, default=0)]


def _stems(text: str) -> set[str]:
    return {stem_of(word) for word in words_of(text)}
