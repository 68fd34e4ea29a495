"""The named functions and methods of a source file, except those that have nothing to run."""

from functools import lru_cache

from pcheck.testing.code.function import Function
from pcheck.testing.code.python_functions import python_functions
from pcheck.testing.code.tree_functions import function_nodes

__all__ = ["Function", "functions"]


@lru_cache(maxsize=64)
def functions(path: str, source: str) -> tuple[Function, ...]:
    """In source order. A file in a language that pcheck does not read has none."""
    source = source.removeprefix("\ufeff")
    if path.lower().endswith(".py"):
        return python_functions(source)
    return tuple(function for function, _ in function_nodes(path, source))
