"""Which of a file's older tests a change has left alone, so that they need not be run as they were."""

import re
from collections.abc import Collection

from pcheck.testing.code.cosmetic import is_cosmetic
from pcheck.testing.code.declarations import inert_declarations
from pcheck.testing.code.endings import new_endings
from pcheck.testing.code.imports import only_adds_imports, without_imports
from pcheck.testing.code.tables import new_rows
from pcheck.testing.source import read_source

_USED_BY_RUNNER = re.compile(r"set_?up|tear_?down|pytest_|load_tests|__|init$|TestMain$", re.I)
# In JavaScript a mock lasts to the end of its file, unless it is undone.
_MOCK = re.compile(r"\b(?:vi|jest)\.(?:mock|doMock|spyOn|stubGlobal)\(|\bmock\.(?:method|module)\(|\bsinon\.")


def without_new_cases(path: str, old: str, new: str) -> str:
    """A row that is added to a table, or a check that follows all of a test's older code, is no edit of that test."""
    new = without_lines(new, new_rows(path, old, new))
    return without_lines(new, new_endings(path, old, new))


def only_adds_tests(path: str, old: str, new: str) -> bool:
    """True if all that is new is whole tests, groups of them, helpers, comments, and imports of further names."""
    return _is_same_apart_from(path, old, new, edited=())


def edited_tests(path: str, old: str, new: str) -> list[str] | None:
    """The names of the older tests that were edited or removed. None if more has changed than tests."""
    before, after = _texts_by_name(path, old), _texts_by_name(path, new)
    edited = [name for name, texts in before.items() if after.get(name) != texts]
    return edited if edited and _is_same_apart_from(path, old, new, edited) else None


def _is_same_apart_from(path: str, old: str, new: str, edited: Collection[str]) -> bool:
    before, after = read_source(path, old), read_source(path, new)
    if before.has_errors or after.has_errors or after.has_focus:
        return False
    if len(_MOCK.findall(new)) > len(_MOCK.findall(old)):
        return False
    kept_names = {test.name for test in before.tests} - set(edited)
    group_names = {group.name for group in before.groups}
    gone = [(test.first_line, test.end_line) for test in before.tests if test.name in edited]
    added = [(test.first_line, test.end_line) for test in after.tests if test.name not in kept_names]
    added += [(group.first_line, group.end_line) for group in after.groups if group.name not in group_names]
    old_rest, new_rest = without_lines(old, gone), without_lines(new, added)
    if old_rest != new_rest:
        new_rest = without_lines(new, added + helper_lines(path, new, not_among=set(re.findall(r"\w+", old))))
    is_same = is_cosmetic(path, without_imports(old_rest), without_imports(new_rest))
    return is_same and only_adds_imports(old_rest, new_rest)


def helper_lines(path: str, text: str, not_among: Collection[str] = ()) -> list[tuple[int, int]]:
    """The lines of the functions and data that do nothing until they are used, and that no runner looks for."""
    return [
        (each.first_line, each.end_line)
        for each in inert_declarations(path, text)
        if each.name not in not_among and not _USED_BY_RUNNER.match(each.name)
    ]


def _texts_by_name(path: str, text: str) -> dict[str, list[object]]:
    lines = text.split("\n")
    found: dict[str, list[object]] = {}
    for test in read_source(path, text).tests:
        groups = [group.name for group in test.groups]
        found.setdefault(test.name, []).append((groups, lines[test.first_line - 1 : test.end_line]))
    return found


def without_lines(text: str, spans: list[tuple[int, int]]) -> str:
    """The blank lines above each span go too. Two texts are then often equal, and need not be parsed."""
    inside = {line for first, last in spans for line in range(first, last + 1)}
    kept: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if number not in inside:
            kept.append(line)
            continue
        while kept and not kept[-1].strip():
            kept.pop()
    return "\n".join(kept)
