"""Finds code in a file of tests that may change how the tests of other files go."""

import re
from collections import Counter

from pcheck.psm.proof.additions import helper_lines, without_lines
from pcheck.testing.code.imports import imported_names
from pcheck.testing.source import definitions

_PATCH = re.compile(
    r"(?<![\w.])(?!self\.|this\.|cls\.|module\.|exports\.)\w+(?:\.\w+)+ *= "  # An attribute of something imported.
    r"|(?<!\bmonkeypatch\.)\bsetattr\(|\bMonkeyPatch\("  # pytest undoes what its own `monkeypatch` does.
    r"|\bsys\.modules\b|\)\.start\(\)|\bObject\.(?:assign|defineProperty)\("
    r"""|\bscope *= *["'](?:session|package)|^pytest_plugins\b"""  # These outlast the file's own tests.
    r"|^func (?:TestMain|init)\("  # In Go, these run before every test of the package.
)
_PATCH_OF_NAME = re.compile(
    r"^[ \t]*(?!else:|try:|except:|finally:)\w+: [\w.]+\[[^;\n]*?\] = "  # An annotation is passed over.
    r"|(?<![\w.])(\w+)(?:\.\w+|\[[^]\n]*\])+ *= "
    r"|(?<![\w.])(?:setattr|Object\.assign|Object\.defineProperty)\( *(\w+)",
    re.M,
)


def gains_patches(path: str, old: str, new: str) -> bool:
    return not _patches(path, new) <= _patches(path, old)


def _patches(path: str, text: str) -> Counter[str]:
    tests = [(test.first_line, test.end_line) for test in definitions(path, text)]
    rest = without_lines(text, tests + helper_lines(path, text))
    on_loading = [line for line in rest.split("\n") if _PATCH.search(line)]
    imported = imported_names(text)
    of_imports = [match[0] for match in _PATCH_OF_NAME.finditer(text) if (match[1] or match[2]) in imported]
    return Counter(each.strip() for each in (*on_loading, *of_imports))
