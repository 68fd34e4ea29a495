"""Matches references to requirements without comparing each with each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from math import inf

from pcheck.trace.requirements import Reference, Requirement, id_family, id_key, id_numbers


class IdIndex:
    """A reference covers its own id and the parts of it, so `2` covers `2.1`. A range covers all between its ends.

    The requirements are listed twice: in the order of their ids as text, and then in the order of their numbers.
    Whatever one reference covers is at most three unbroken stretches of that list.
    """

    def __init__(self, requirements: Sequence[Requirement]) -> None:
        self._requirements = requirements
        keys = [id_key(requirement.id) for requirement in requirements]
        by_text = sorted((key, at) for at, key in enumerate(keys))
        by_number = sorted(((id_family(key), id_numbers(key)), at) for at, key in enumerate(keys))
        self._texts = [key for key, _ in by_text]
        self._numbers: list[tuple[str, Sequence[float]]] = [key for key, _ in by_number]
        self._listed = [at for _, at in by_text] + [at for _, at in by_number]

    @property
    def is_empty(self) -> bool:
        return not self._requirements

    def knows(self, reference: Reference) -> bool:
        """Whether the reference covers any of the requirements."""
        return any(self._stretches(reference))

    def covered(self, references: Iterable[Reference]) -> list[Requirement]:
        """The requirements that any of the references covers, in their own order."""
        stretches = sorted((each.start, each.stop) for one in references for each in self._stretches(one))
        found: set[int] = set()
        reached = 0
        for start, stop in stretches:  # Where stretches overlap, each position is visited once.
            found.update(self._listed[max(start, reached) : stop])
            reached = max(reached, stop) if start < stop else reached
        return [self._requirements[at] for at in sorted(found)]

    def _stretches(self, reference: Reference) -> list[range]:
        key, texts = id_key(reference.id), self._texts
        itself = range(bisect_left(texts, key), bisect_right(texts, key))
        its_parts = range(bisect_left(texts, f"{key}."), bisect_left(texts, f"{key}/"))  # "/" follows ".".
        if not reference.through:
            return [itself, its_parts]
        family = id_family(key)
        first = bisect_left(self._numbers, (family, id_numbers(key)))
        last = bisect_left(self._numbers, (family, [*id_numbers(reference.through), inf]))
        return [itself, its_parts, range(len(texts) + first, len(texts) + last)]
