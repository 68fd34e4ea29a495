"""A function of a program, in any language."""

from collections.abc import Callable
from dataclasses import dataclass, field

from pcheck.model.cached import cached_property


@dataclass(frozen=True)
class Function:
    name: str
    """With the classes and functions that it is in, joined by dots."""
    line: int
    """Where its name stands."""
    first_line: int
    """Where its decorators start."""
    end_line: int
    find_body: Callable[[], str] = field(compare=False, repr=False)
    """Hashing takes most of the time of reading a function, and few of them are ever compared."""

    @cached_property
    def body(self) -> str:
        """A hash of its parameters and code. Moving, renaming, formatting or commenting it leaves this the same."""
        return self.find_body()
