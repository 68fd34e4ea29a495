"""Matches references to requirements without comparing each with each."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import inf

from pcheck.trace.requirements import Reference, Requirement, id_family, id_key, id_numbers


class RequirementIndex:
    """Agrees with `Reference.covers`.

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

    def knows(self, reference: Reference) -> bool:
        """Whether the reference covers any of the requirements."""
        return any(self._stretches(reference))

    def covered(self, references: Iterable[Reference]) -> list[Requirement]:
        """The requirements that any of the references covers, in their own order."""
        changes = [0] * (len(self._listed) + 1)
        for reference in references:
            for stretch in filter(None, self._stretches(reference)):
                changes[stretch.start] += 1
                changes[stretch.stop] -= 1
        found = {at for at, covering in zip(self._listed, accumulate(changes), strict=False) if covering}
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
