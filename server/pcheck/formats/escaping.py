"""Keeps users' text as text in Markdown that pcheck writes: no links, images, HTML or structure of its own."""

import re

from pcheck.formats.text import printable

# The second part is what makes a bare address a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|&~]|:(?=//)|(?<=www)\.|(?<=\w)@", re.I)


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split("\n")))


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text)}\n{fence}"
