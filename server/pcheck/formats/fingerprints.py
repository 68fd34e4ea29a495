"""The content that a sign-off is about, and what has changed in it since."""

import re
from collections.abc import Iterator

from pcheck.formats.text import Text, digest, is_markdown
from pcheck.formats.wording import count
from pcheck.model.report import Place
from pcheck.model.verdicts import Signed

_BOX = re.compile(r"^([ \t>]*(?:[-*+]|\d+[.)])[ \t]+)\[[xX~-]\](?!\()", re.M)
_WIDTH = 6


def _content(text: Text) -> str:
    """Ticking a task's box records progress. It does not change what was agreed."""
    return (_BOX.sub(r"\1[ ]", text.content) if is_markdown(text.path) else text.content).rstrip()


def content_hash(text: Text) -> str:
    return digest(_content(text))


def _line_hashes(text: Text) -> list[str]:
    return [digest(line)[:_WIDTH] for line in _content(text).split("\n")]


def signed(text: Text) -> Signed:
    return Signed(text.path, content_hash(text), "".join(_line_hashes(text)))


def edits(before: Signed, text: Text) -> Iterator[tuple[Place, str]]:
    import difflib

    old = re.findall(f".{{{_WIDTH}}}", before.lines)
    for kind, old_start, old_end, start, end in difflib.SequenceMatcher(
        None, old, _line_hashes(text)
    ).get_opcodes():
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
