"""Whether a heading, as someone wrote it, is one of a set of aliases."""

import re
import unicodedata
from functools import lru_cache

_NUMBERING = re.compile(
    r"^\W*(?:(?:section|appendix|part|chapter) +\w{1,4}\b|第?[\d一二三四五六七八九十]+(?:\.\d+)*(?:[章节節、]|\b)"
    r"|(?:[ivx]+|[a-z])[.)] )"
)
_SEPARATOR = re.compile(r"[:：()\[\]（）【】/&|,+、・–—]| - | and | und | et | y |与|及び")
_IDEOGRAPHS = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_NEGATION = re.compile(r"\b(?:no|non|not|without) $")


def _key(text: str) -> str:
    """Words alone, without a plural's s."""
    words = re.findall(r"[^\W_]+", text)
    return " ".join(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=8192)
def _forms(heading: str) -> tuple[str, frozenset[str]]:
    text = _NUMBERING.sub("", _folded(heading))
    parts = _SEPARATOR.split(text)
    if len(parts) == 1:  # A heading may give its name in two scripts: `需求 Requirements`.
        parts += re.findall(r"[\x00-\x7f]+|[^\x00-\x7f]+", text) if _IDEOGRAPHS.search(text) else []
    return _key(text), frozenset(filter(None, map(_key, parts)))


class Aliases:
    def __init__(self, aliases: tuple[str, ...]) -> None:
        self._keys = frozenset(_key(_NUMBERING.sub("", _folded(alias))) or _key(alias) for alias in aliases)
        self._phrases = [
            key if _IDEOGRAPHS.search(key) else f" {key} "
            for key in self._keys
            if " " in key or (len(key) > 3 and _IDEOGRAPHS.search(key))
        ]
        self.fits = lru_cache(maxsize=1024)(self._fits)  # Few headings change between two saves.

    def is_exactly(self, heading: str) -> bool:
        """But for numbering, case, emoji and a remark in parentheses."""
        return _forms(re.sub(r"\(.*", "", heading))[0] in self._keys or _forms(heading)[0] in self._keys

    def _fits(self, heading: str) -> bool:
        """A single word must be a whole part of the heading, or "Scope" would fit "Out of Scope"."""
        whole, parts = _forms(heading)
        if whole in self._keys or not parts.isdisjoint(self._keys):
            return True
        padded = f" {whole} "
        present = filter(padded.__contains__, self._phrases)
        return any(not _NEGATION.search(padded[: padded.index(phrase) + 1]) for phrase in present)


@lru_cache(maxsize=512)
def aliases_of(names: tuple[str, ...]) -> Aliases:
    return Aliases(names)
