"""A function of a program, in any language."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    name: str
    """With the classes and functions that it is in, joined by dots."""
    line: int
    """Where its name stands."""
    first_line: int
    """Where its decorators start."""
    end_line: int
    body: str
    """A hash of its parameters and code. Moving, renaming, formatting or commenting it leaves this the same."""
