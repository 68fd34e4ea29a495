"""What a computation looked at, and what it saw. Its result holds for as long as all of that looks the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

Lookup = tuple[Any, ...]
"""The kind of thing that was asked for, and then what says which one: `("content", "specs/1.md")`."""
Seen = dict[Lookup, object]
UNREPEATABLE: Lookup = ("unrepeatable",)
"""A computation notes this if it depends on something that cannot be looked at again. Its result is then not kept."""


class Observations:
    def __init__(self) -> None:
        self._seen: Seen | None = None

    @property
    def is_recording(self) -> bool:
        return self._seen is not None

    def note(self, lookup: Lookup, answer: object) -> None:
        if self._seen is not None:
            self._seen.setdefault(lookup, answer)

    @contextmanager
    def recording(self) -> Iterator[Seen]:
        assert self._seen is None, "a recording inside another would hide its lookups from the outer one"
        self._seen = {}
        try:
            yield self._seen
        finally:
            self._seen = None
