"""The content that a sign-off is about, and what has changed in it since."""

import re
from collections.abc import Iterator, Sequence

from pcheck.formats.text import Text, digest, is_markdown
from pcheck.formats.waivers import without_waivers
from pcheck.formats.wording import count
from pcheck.model.report import Place
from pcheck.model.verdicts import Signed

_BOX = re.compile(r"^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[[xX~-]\](?!\()", re.M)
_WIDTH = 6
_MOST_LINES_COMPARED = 2000


def _content(text: Text) -> str:
    """Ticking a task's box records progress. Neither that nor a waiver changes what was agreed."""
    return (_BOX.sub(r"\1[ ]", without_waivers(text)) if is_markdown(text.path) else text.content).rstrip()


def content_hash(text: Text) -> str:
    return digest(_content(text))


def _line_hashes(text: Text) -> list[str]:
    return [digest(line)[:_WIDTH] for line in _content(text).split("\n")]


def signed(text: Text) -> Signed:
    return Signed(text.path, content_hash(text), "".join(_line_hashes(text)))


def _differences(old: list[str], new: list[str]) -> Sequence[tuple[str, int, int, int, int]]:
    """Comparing takes time by the square of the lines, so a very long changed stretch counts as one change."""
    import difflib

    before = after = 0
    if max(len(old), len(new)) > _MOST_LINES_COMPARED:
        before = _lines_in_common(old, new)
        after = _lines_in_common(old[before:][::-1], new[before:][::-1])
    old, new = old[before : len(old) - after], new[before : len(new) - after]
    if len(old) * len(new) > _MOST_LINES_COMPARED**2:
        return [("replace", before, before + len(old), before, before + len(new))]
    return [
        (kind, before + old_start, before + old_end, before + start, before + end)
        for kind, old_start, old_end, start, end in difflib.SequenceMatcher(None, old, new).get_opcodes()
    ]


def _lines_in_common(old: list[str], new: list[str]) -> int:
    shorter = min(len(old), len(new))
    return next((at for at in range(shorter) if old[at] != new[at]), shorter)


def edits(before: Signed, text: Text) -> Iterator[tuple[Place, str]]:
    old = re.findall(f".{{{_WIDTH}}}", before.lines)
    for kind, old_start, old_end, start, end in _differences(old, _line_hashes(text)):
        if kind == "equal":
            continue
        written = [number for number in range(start + 1, end + 1) if text.line(number).strip()]
        first, last = (written[0], written[-1]) if written else (start + 1, start + 1)
        lines = f"line {first} was" if first == last else f"lines {first} to {last} were"
        if kind == "delete":
            yield (
                text.line_place(first),
                f"{count(old_end - old_start, 'line')} went from before line {first}",
            )
        else:
            yield text.line_place(first), f"{lines} {'added' if kind == 'insert' else 'changed'}"
