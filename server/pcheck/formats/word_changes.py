"""How one wording differs from another."""

import difflib
import re
from collections.abc import Iterator
from typing import Literal

from pcheck.formats.wording import excerpt

Piece = tuple[Literal["kept", "removed", "added"], str]
_MOST_WORDS = 2000
_MOST_CHANGES = 3


def word_changes(old: str, new: str) -> Iterator[Piece]:
    """The words of both, in order. Past a size that would be slow to compare, all of them count as changed."""
    before, after = (re.findall(r"[^\s\u2e80-\u9fff]+|\S", text) for text in (old, new))
    if max(len(before), len(after)) > _MOST_WORDS:
        yield from (("removed", old), ("added", new))
        return
    for tag, old_start, old_end, new_start, new_end in difflib.SequenceMatcher(
        None, before, after
    ).get_opcodes():
        if tag in ("replace", "delete"):
            yield "removed", _joined(before[old_start:old_end])
        if tag != "delete":
            yield "kept" if tag == "equal" else "added", _joined(after[new_start:new_end])


def changed_words(old: str, new: str) -> str:
    """On one line, as git shows words: `prints [-one-] {+two+} receipts`."""
    pieces: list[str] = []
    changes = 0
    for kind, words in word_changes(old, new):
        if kind == "kept":
            if changes >= _MOST_CHANGES:
                return " ".join([*pieces, "…"])
            split = words.split(" ")
            pieces.append(words if len(split) <= 8 else " ".join([*split[:3], "…", *split[-3:]]))
        else:
            changes += 1
            pieces.append(f"[-{excerpt(words)}-]" if kind == "removed" else f"{{+{excerpt(words)}+}}")
    return " ".join(pieces)


def _joined(words: list[str]) -> str:
    """Chinese and Japanese are compared by character, and written with no spaces."""
    return re.sub(r"(?<=[\u2e80-\u9fff]) (?=[\u2e80-\u9fff])", "", " ".join(words))


def without_spacing(text: str) -> str:
    """Two wordings are the same if they differ only in how they are wrapped."""
    return "".join(text.split())


def rewording_notice(name: str, old: str, new: str) -> str:
    return f"{name} was reworded after its tasks were ticked or its tests written: {changed_words(old, new)}"
