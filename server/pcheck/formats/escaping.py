"""Keeps users' text as text in what pcheck writes: no links or structure in Markdown, and no code in a shell line."""

import re
import shlex
import subprocess
import sys
from collections.abc import Sequence

from pcheck.formats.text import printable

# An underscore inside a word is no markup. The last three parts are what makes a bare address a link.
_MARKUP = re.compile(r"[\\`*\[\]<>#|&~]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|(?<=\w)@", re.I)
# GitHub and GitLab look for `@name`, `#12`, `!12`, `GH-12` and `:emoji:` after the backslashes are gone.
_REFERENCE = re.compile(r"@(?=\S)|(?:[#!]|\bGH-)(?=\d)|(?<!\w):(?=[\w+\\-]+:)", re.I)
_WORD_JOINER = "&NoBreak;"


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(printable(text).split("\n")))


def escaped_for_posting(text: str) -> str:
    """Also notifies nobody, links no issue and starts no formula. An invisible character splits each reference."""
    return _REFERENCE.sub(rf"\g<0>{_WORD_JOINER}", escaped(text).replace("$", r"\$"))


def code_span(text: str) -> str:
    """Not for a table's cell, where a `|` would end it."""
    text = " ".join(printable(text).split("\n"))
    ticks = "`" * max([1, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def fenced(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text)}\n{fence}"


def shell_line(arguments: Sequence[str]) -> str:
    """One command line for this system's shell."""
    return subprocess.list2cmdline(arguments) if sys.platform == "win32" else shlex.join(arguments)
