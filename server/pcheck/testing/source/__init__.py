"""The tests that a source file defines. Each language has a module here, which is imported when it is needed."""

from functools import lru_cache
from importlib import import_module
from pathlib import PurePosixPath

from pcheck.testing.source.model import Definition, SourceFile

HASH_VERSION = 2
"""Raise this when a test's hash is worked out in a new way, so that stored hashes are worked out again."""
JAVASCRIPT = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts")
_MODULES = {
    **dict.fromkeys(JAVASCRIPT, "javascript"),
    ".py": "python",
    ".go": "go",
    ".rs": "rust",
    ".java": "java",
    ".rb": "ruby",
    ".cs": "csharp",
}


@lru_cache(maxsize=64)
def read_source(path: str, source: str) -> SourceFile:
    """A file in a language that pcheck does not read defines no tests."""
    module = _MODULES.get(PurePosixPath(path).suffix.lower())
    if module is None:
        return SourceFile()
    found: SourceFile = import_module(f"{__name__}.{module}").read(path, source)
    return found


def is_source(path: str) -> bool:
    """Whether the file is in a language that pcheck reads."""
    return PurePosixPath(path).suffix.lower() in _MODULES


def definitions(path: str, source: str) -> tuple[Definition, ...]:
    return read_source(path, source).tests if is_source(path) else ()  # Others would crowd the cache.
