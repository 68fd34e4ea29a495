"""Tells which spec a file of tests cites by number, from how much of the cited requirements' words it uses."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Mapping
from typing import Generic, TypeVar

from pcheck.trace.mentions import name_key

Spec = TypeVar("Spec", bound=Hashable)
_STEM = 6
# A wrong link could make a requirement verified, so only a clear lead counts.
_LEAST_SHARE, _LEAST_LEAD = 0.5, 0.35
_FEWEST_REQUIREMENTS = 30
"""With fewer, nothing shows which words are rare."""
_MOST_SPECS = 100
"""With more, comparing each file with each would be slow."""


class Likeness(Generic[Spec]):
    def __init__(self, texts: Mapping[Spec, Mapping[str, str]]) -> None:
        """`texts` has the text of each requirement of each spec, by its number."""
        self._words = {
            spec: {number: _stems(text) for number, text in each.items()} for spec, each in texts.items()
        }
        self._count = sum(map(len, texts.values()))
        uses = Counter(word for spec in self._words.values() for words in spec.values() for word in words)
        self._weights = {word: math.log(self._count / times) for word, times in uses.items()}

    def clear_winner(self, source: str, numbers: Collection[str]) -> Spec | None:
        if not numbers or self._count < _FEWEST_REQUIREMENTS or not 1 < len(self._words) <= _MOST_SPECS:
            return None
        used = _stems(source)
        shares = {
            spec: sum(self._share(words.get(number, set()), used) for number in numbers) / len(numbers)
            for spec, words in self._words.items()
        }
        best, second, *_ = sorted(shares, key=shares.__getitem__, reverse=True)
        return best if shares[best] >= max(_LEAST_SHARE, shares[second] + _LEAST_LEAD) else None

    def _share(self, words: set[str], used: set[str]) -> float:
        """Rare words count for more."""
        whole = sum(self._weights[word] for word in words)
        return sum(self._weights[word] for word in words & used) / whole if whole else 0


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in name_key(text).split() if len(word) > 2}
