"""Which reference covers which requirement. Nothing else in pcheck decides that."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from pcheck.model.cached import cached_property
from pcheck.model.report import Place
from pcheck.trace.claim_reader import ClaimReader
from pcheck.trace.claims import Claim
from pcheck.trace.id_index import IdIndex
from pcheck.trace.requirements import Notation, Reference, Requirement, id_key

_NUMBERED = "NUMBER/"
"""Stands for the number at the start of a folder's name. No folder can be called this."""


class RequirementIndex:
    """The requirements of one or more specs. Specs may share ids, since each numbers its own from 1.

    A reference that names a feature covers only that feature's requirements. For one that names none, the current
    project's requirement hides any other with the same id.
    """

    def __init__(
        self,
        requirements: Iterable[Requirement],
        notations: Sequence[Notation] = (),
        current: Collection[str] = (),
        archived: Collection[str] = (),
    ) -> None:
        """`current` holds the paths of the current project's documents, and `archived` those of retired specs."""
        self._requirements = list(requirements)
        self._notations = notations
        taken = {id_key(each.id) for each in self._requirements if each.place.path in current}
        live = (each for each in self if each.place.path not in archived)
        self.visible = [each for each in live if each.place.path in current or id_key(each.id) not in taken]
        """Those that a reference can cover without naming a feature."""
        self._indexes: dict[str | None, IdIndex] = {None: IdIndex(self.visible)}

    def __iter__(self) -> Iterator[Requirement]:
        return iter(self._requirements)

    def __len__(self) -> int:
        return len(self._requirements)

    def knows(self, reference: Reference) -> bool:
        """Whether the reference covers any of the requirements."""
        return self._index(reference.feature).knows(reference)

    def is_about_another_spec(self, reference: Reference) -> bool:
        """Whether it names a feature to which none of these requirements belong."""
        return bool(reference.feature) and self._index(reference.feature).is_empty

    def covered(self, references: Iterable[Reference]) -> list[Requirement]:
        """The requirements that any of the references covers, in their own order."""
        by_feature: dict[str | None, list[Reference]] = {}
        for reference in references:
            by_feature.setdefault(reference.feature, []).append(reference)
        found = {each for feature, some in by_feature.items() for each in self._index(feature).covered(some)}
        return sorted(found, key=self._positions.__getitem__)

    def references_in(self, claim: Claim, place: Place) -> list[Reference]:
        """`place` is that of the test which makes the claim."""
        return self._reader.references(claim, place)

    @cached_property
    def _reader(self) -> ClaimReader:
        return ClaimReader(self._requirements, self._notations)

    @cached_property
    def _positions(self) -> dict[Requirement, int]:
        return {requirement: position for position, requirement in enumerate(self)}

    def _index(self, feature: str | None) -> IdIndex:
        if feature not in self._indexes:
            assert feature is not None
            name = feature.casefold()
            own = self._by_feature.get(name) or self._by_feature.get(f"{_NUMBERED}{name}")
            if own or name[0].isdigit():
                self._indexes[feature] = IdIndex(own or [])
            else:
                self._indexes[feature] = self._with_prefixes
        return self._indexes[feature]

    @cached_property
    def _with_prefixes(self) -> IdIndex:
        """What a feature that is not among the specs may still cover.

        A bare number such as 1.1 means nothing outside its own feature. Beside an id such as FR-001, a note that
        says `Feature: Sign-in` is only prose.
        """
        return IdIndex([each for each in self.visible if not each.id[0].isdigit()])

    @cached_property
    def _by_feature(self) -> dict[str, list[Requirement]]:
        """By each folder in their path. `export` also finds `003-export`, if no folder has just that name."""
        found: dict[str, list[Requirement]] = {}
        for requirement in self:
            folders = requirement.place.path.casefold().split("/")[:-1]
            for name in {*folders, *(re.sub(r"^\d+-", _NUMBERED, folder) for folder in folders)}:
                found.setdefault(name, []).append(requirement)
        return found
