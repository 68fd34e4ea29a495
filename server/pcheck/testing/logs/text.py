"""Pieces that the readers of text logs share."""

import re
from collections import defaultdict


def last(pattern: str, text: str) -> re.Match[str] | None:
    return next(reversed(list(re.finditer(pattern, text, re.M))), None)


def tally(summary: str) -> defaultdict[str, int]:
    """`1 failed, 2 passed` as numbers by word."""
    return defaultdict(
        int, {word: int(number) for number, word in re.findall(r"(\d{1,9}) ([a-z]+)", summary)}
    )


def blocks(heading: str, text: str) -> list[tuple[re.Match[str], str]]:
    """Each heading, with the text up to the next."""
    found = list(re.finditer(heading, text, re.M))
    ends = [match.start() for match in found[1:]] + [len(text)]
    return [(match, text[match.end() : end].strip("\n")) for match, end in zip(found, ends, strict=False)]
