"""Finds any number of phrases in one pass over a text, by the method of Aho and Corasick."""

from collections.abc import Iterable, Iterator, Sequence

_START = 0


class Phrases:
    """A phrase is a sequence of symbols: words, or the characters of a string.

    Each state stands for the beginning of some phrase. Where the next symbol continues none, the search falls back
    to the longest ending of what it has read that begins another.
    """

    def __init__(self, phrases: Iterable[Sequence[str]]) -> None:
        self._steps: dict[tuple[int, str], int] = {}
        self._fallbacks = [_START]
        self._nearest_ends = [_START]
        """For each state, the first at which a phrase ends, among itself and its fallbacks."""
        self._ending: dict[int, list[int]] = {}
        growing = [(number, phrase, _START) for number, phrase in enumerate(phrases) if phrase]
        length = 0
        while growing:  # Shorter beginnings first, since a fallback is always shorter.
            first_new = len(self._fallbacks)
            growing = [
                (number, phrase, self._add(state, phrase[length])) for number, phrase, state in growing
            ]
            length += 1
            for number, phrase, state in growing:
                if len(phrase) == length:
                    self._ending.setdefault(state, []).append(number)
            for state in range(first_new, len(self._fallbacks)):
                inherited = self._nearest_ends[self._fallbacks[state]]
                self._nearest_ends.append(state if state in self._ending else inherited)
            growing = [(number, phrase, state) for number, phrase, state in growing if len(phrase) > length]

    def find(self, symbols: Iterable[str]) -> Iterator[tuple[int, int]]:
        """For each occurrence, the number of the phrase and the position of its last symbol."""
        state = _START
        for position, symbol in enumerate(symbols):
            state = self._after(state, symbol)
            end = self._nearest_ends[state]
            while end != _START:
                for number in self._ending[end]:
                    yield number, position
                end = self._nearest_ends[self._fallbacks[end]]

    def _add(self, state: int, symbol: str) -> int:
        if (state, symbol) not in self._steps:
            fallback = _START if state == _START else self._after(self._fallbacks[state], symbol)
            self._steps[state, symbol] = len(self._fallbacks)
            self._fallbacks.append(fallback)
        return self._steps[state, symbol]

    def _after(self, state: int, symbol: str) -> int:
        while state != _START and (state, symbol) not in self._steps:
            state = self._fallbacks[state]
        return self._steps.get((state, symbol), _START)
