"""Finds the test in the source that a runner's name for it means."""

import re
from collections.abc import Sequence

from pcheck.model.testids import TestId
from pcheck.model.testruns import Case
from pcheck.testing.source.model import ANY_TEXT, Definition


def defining(tests: Sequence[Definition], test: TestId, suite: str = "") -> list[Definition]:
    """The definitions that an id can mean. `suite` is the class that a JUnit report gave with it."""
    named = _by_name(tests, test) or _by_alias(tests, test)
    # Tests of one name are told apart by the groups around them.
    classes = re.split(r"[.$+]|::", suite) if suite else []
    path = [*classes, *re.split(r"::| > ", test.name)[:-1]]
    scores = [_group_score(each, path) for each in named]
    best = max(scores, default=None)
    return [each for each, score in zip(named, scores, strict=True) if score == best]


def definition_of(tests: Sequence[Definition], case: Case) -> Definition | None:
    """Where the name fits several tests, the failure's stack trace says which one ran."""
    fitting = defining(tests, case.id, case.suite)
    lines = lines_in_trace(case)
    for test in fitting:
        if any(test.line <= line <= test.end_line for line in lines):
            return test
    return fitting[0] if fitting else None


def lines_in_trace(case: Case) -> list[int]:
    """The lines of the test's own file that its failure mentions."""
    name = re.escape(case.file.rpartition("/")[2])
    numbers = re.findall(rf"(?<![\w.-]){name}(?::\[?|:line |\", line )(\d{{1,7}})", case.detail)
    return [int(number) for number in numbers]


def _by_name(tests: Sequence[Definition], test: TestId) -> list[Definition]:
    # testify runs the methods of a suite as subtests: `TestSuite/TestMethod`.
    subtest = test.name.partition("/")[2].partition("/")[0]
    if subtest.startswith("Test") and (methods := [t for t in tests if t.groups and t.name == subtest]):
        return methods
    for name in (test.name, test.own_title, test.leaf):
        if found := [each for each in tests if each.name == name or name in each.aliases]:
            return found
    return []


def _by_alias(tests: Sequence[Definition], test: TestId) -> list[Definition]:
    """Of the aliases that fit, the one that spells out most of the name wins."""
    by_length: dict[int, list[Definition]] = {}
    for each in tests:
        fitting = [alias for alias in each.aliases if _fits(alias, test.name) or _fits(alias, test.own_title)]
        if fitting:
            length = max(len(alias.replace(ANY_TEXT, "")) for alias in fitting)
            by_length.setdefault(length, []).append(each)
    return by_length[max(by_length)] if by_length else []


def _fits(alias: str, name: str) -> bool:
    if ANY_TEXT not in alias:
        return alias == name
    first, *middle, last = alias.split(ANY_TEXT)
    if not name.startswith(first):
        return False
    position = len(first)
    for piece in middle:
        position = name.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return name.endswith(last, position)


def _group_score(test: Definition, path: list[str]) -> tuple[int, int]:
    """More groups that the runner named is better, and then fewer that it did not."""
    if not path:
        return 0, 0
    named = sum(group.name in path for group in test.groups)
    return named, named - len(test.groups)
