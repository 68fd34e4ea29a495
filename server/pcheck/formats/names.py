"""The names in source code, in a form in which `LoadRows`, `load_rows` and `load-rows` are the same."""

import re
import string

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\x00-\x7f]+")
_KEPT = (string.ascii_letters + string.digits).encode()
_FOLDED = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256)).lower()
_LONGEST_NAME = 80
"""A longer run of letters is encoded data, in which any short word can be found."""
_ENDING = re.compile(r"(?<=\w{4})(?:ations?|ators?|ate|ions?|ing|[eo]rs?|ies|e[sd]?|y)$|(?<=\w\w[^s])s$")


def names_in(content: bytes) -> set[bytes]:
    """Every name, in lower case and without its `_` and `-`. This is several times faster than a regular expression."""
    names = set(content.translate(_FOLDED, b"_-").split())
    return {name for name in names if len(name) <= _LONGEST_NAME}


def words_of(name: str) -> list[str]:
    """`exportRowsToCSV` has the words export, rows, to and csv."""
    return [word.lower() for word in _WORD.findall(name)]


def stem_of(word: str) -> str:
    """The start that "validate", "validator" and "validation" share."""
    return _ENDING.sub("", word)


class Names:
    """Many names, which can be searched by their parts."""

    def __init__(self, names: set[bytes]) -> None:
        self._lines = b"\n" + b"\n".join(names) + b"\n"

    def has_one_with(self, parts: list[str]) -> bool:
        """Whether one name holds all the parts, in any order."""
        longest, *others = sorted((part.encode() for part in parts), key=len, reverse=True)
        at = self._lines.find(longest)
        while at >= 0:
            start, end = self._lines.rfind(b"\n", 0, at), self._lines.find(b"\n", at)
            if all(part in self._lines[start:end] for part in others):
                return True
            at = self._lines.find(longest, end)
        return False
