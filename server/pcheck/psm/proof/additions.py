"""Whether a file of tests has only gained tests, so that its older ones need not be run as they were."""

import re
from collections import Counter

from pcheck.testing.code.cosmetic import is_cosmetic
from pcheck.testing.source import read_source

_IMPORT = re.compile(
    r"^(?:from [\w.]+ )?import(?: type)? [^\n({]*(?:[({][^)}]*[)}])?.*"  # Python, JavaScript, Go and Java
    r"|^(?:use|using|require|require_relative) .*"
    r"|^const [\w{}, ]+ = require\(.*",
    re.M,
)
_SOURCE_OF_IMPORT = re.compile(
    r"""^from [\w.]+|"[^"]*"|'[^']*'|\b(?:import|from|type|as|use|const|require)\b""", re.M
)
_PATCH = re.compile(
    r"(?<![\w.])(?!self\.|this\.|cls\.|module\.|exports\.)\w+(?:\.\w+)+ *= "  # An attribute of something imported.
    r"|\bsetattr\(|\bsys\.modules\b|\)\.start\(\)|\bObject\.(?:assign|defineProperty)\("
    r"|^func (?:TestMain|init)\("  # In Go, these run before every test of the package.
)


def only_adds_tests(path: str, old: str, new: str) -> bool:
    """True if all that is new is whole tests, groups of them, comments, and imports of further names."""
    before, after = read_source(path, old), read_source(path, new)
    if before.has_errors or after.has_errors or after.has_focus:
        return False
    test_names, group_names = {test.name for test in before.tests}, {group.name for group in before.groups}
    added = [(test.first_line, test.end_line) for test in after.tests if test.name not in test_names]
    added += [(group.first_line, group.end_line) for group in after.groups if group.name not in group_names]
    rest = "\n".join(_lines_outside(new, added))
    return is_cosmetic(path, _IMPORT.sub("", old), _IMPORT.sub("", rest)) and _only_adds_imports(old, rest)


def patches_on_loading(path: str, old: str, new: str) -> bool:
    """Whether it has gained code, outside its tests, that may change how the tests of other files go."""

    def patches(text: str) -> set[str]:
        tests = [(test.first_line, test.end_line) for test in read_source(path, text).tests]
        return {line.strip() for line in _lines_outside(text, tests) if _PATCH.search(line)}

    return not patches(new) <= patches(old)


def _lines_outside(text: str, spans: list[tuple[int, int]]) -> list[str]:
    inside = {line for first, last in spans for line in range(first, last + 1)}
    return [line for number, line in enumerate(text.split("\n"), 1) if number not in inside]


def _only_adds_imports(old: str, new: str) -> bool:
    """A name that is imported once more, or from elsewhere, may no longer be the code under test."""
    old_imports, new_imports = _IMPORT.findall(old), _IMPORT.findall(new)
    for statement in old_imports:
        words = set(re.findall(r"\w+", statement))
        if not any(words <= set(re.findall(r"\w+", other)) for other in new_imports):
            return False
    old_names, new_names = _imported_names(old_imports), _imported_names(new_imports)
    return all(new_names[name] == times for name, times in old_names.items())


def _imported_names(statements: list[str]) -> Counter[str]:
    return Counter(re.findall(r"\w+", _SOURCE_OF_IMPORT.sub("", "\n".join(statements))))
