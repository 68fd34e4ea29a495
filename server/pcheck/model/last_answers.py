"""Spares a long-lived process from working again on the many files that a save has left as they were."""

from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

_Answer = TypeVar("_Answer")


class LastAnswers(Generic[_Answer]):
    """It holds one answer for each thing asked about, so it grows with the repository and not with the edits."""

    def __init__(self) -> None:
        self._known: dict[Hashable, tuple[object, _Answer]] = {}

    def get(self, about: Hashable, grounds: object, compute: Callable[[], _Answer]) -> _Answer:
        """`grounds` must hold all that the answer depends on, such as a digest of the file."""
        known = self._known.get(about)
        if known is None or known[0] != grounds:
            known = self._known[about] = grounds, compute()
        return known[1]
