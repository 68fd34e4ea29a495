"""The imports of a file of tests, in any language, as far as patterns can find them."""

import re
from collections import Counter

_IMPORT = re.compile(
    r"^(?:from [\w.]+ )?import(?: type)? [^\n({]*(?:[({][^)}]*[)}])?.*"  # Python, JavaScript, Go and Java
    r"|^(?:use|using|require|require_relative) .*"
    r"|^const [\w{}, ]+ = require\(.*",
    re.M,
)
_SOURCE_OF_IMPORT = re.compile(
    r"""^from [\w.]+|"[^"]*"|'[^']*'|\b(?:import|from|type|as|use|const|require)\b""", re.M
)
_OF_SUBMODULE = re.compile(r"import (\w+)(?:\.\w+)*")


def without_imports(text: str) -> str:
    return _IMPORT.sub("", text)


def imported_names(text: str) -> set[str]:
    """Those that are imported inside a function too."""
    return set(_names(_IMPORT.findall(re.sub(r"(?m)^[ \t]+", "", text))))


def only_adds_imports(old: str, new: str) -> bool:
    """A name that is imported once more, or from elsewhere, may no longer be the code under test."""
    old_imports, new_imports = _IMPORT.findall(old), _IMPORT.findall(new)
    for statement in old_imports:
        words = set(re.findall(r"\w+", statement))
        if not any(words <= set(re.findall(r"\w+", other)) for other in new_imports):
            return False
    old_names, new_names = _names(_once_per_package(old_imports)), _names(_once_per_package(new_imports))
    return all(new_names[name] == times for name, times in old_names.items())


def _once_per_package(statements: list[str]) -> list[str]:
    """In Python, `import unittest` and `import unittest.mock` give one name to the same thing."""
    packages = {match[1] for match in map(_OF_SUBMODULE.fullmatch, statements) if match}
    others = [each for each in statements if not _OF_SUBMODULE.fullmatch(each)]
    return [*others, *(f"import {package}" for package in packages)]


def _names(statements: list[str]) -> Counter[str]:
    return Counter(re.findall(r"\w+", _SOURCE_OF_IMPORT.sub("", "\n".join(statements))))
