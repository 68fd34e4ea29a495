"""Waivers: the comments by which an author sets a finding aside, with a reason."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import pyromark

from pcheck.formats.text import Text, is_markdown, printable
from pcheck.model.report import Place

KEYWORD = "pcheck-ignore"
_IN_MARKDOWN = re.compile(rf"<!--\s*{KEYWORD}(?P<file>-file)?(?![\w-])(?P<body>(?:(?!<!--|-->)[\s\S])*+)-->")
_IN_CODE = re.compile(rf"(?:#|//|/\*|--)[ \t]*{KEYWORD}(?P<file>-file)?(?![\w-])(?P<body>.*)")
_HASH_COMMENTS = (".py", ".rb", ".sh", ".yaml", ".yml", ".toml", ".txt")
_PARSER = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)


@dataclass(frozen=True)
class Target:
    check: str
    rule: str | None

    def __str__(self) -> str:
        return f"{self.check}/{self.rule}" if self.rule else self.check


@dataclass(frozen=True)
class Waiver:
    place: Place
    targets: tuple[Target, ...]
    reason: str
    """Empty if none is given."""
    line: int | None
    """The line that it covers; None if it covers the file."""
    span: tuple[int, int]
    stands_alone: bool


def read_waivers(text: Text) -> tuple[Waiver, ...]:
    return _read(text.path, text.content) if KEYWORD in text.content else ()


@lru_cache(maxsize=32)
def _read(path: str, content: str) -> tuple[Waiver, ...]:
    text = Text(path, content)
    matches = list(_in_markdown(content) if is_markdown(path) else _IN_CODE.finditer(content))
    # What is left of each line shows whether a waiver stands alone, and which line comes after it.
    pieces, done = [], 0
    for match in matches:
        pieces += [content[done : match.start()], "\n" * match[0].count("\n")]
        done = match.end()
    has_words = [bool(line.strip(" \t>")) for line in "".join([*pieces, content[done:]]).split("\n")]
    waivers, following = [], 0
    for match in matches:
        place = text.place(*match.span())
        following = max(following, place.line - 1)
        while following < len(has_words) and not has_words[following]:
            following += 1
        names, _, reason = match["body"].removesuffix("*/").partition(":")
        parts = (name.partition("/") for name in re.findall(r"[^\s,]+", names))
        waivers.append(
            Waiver(
                place,
                tuple(Target(check, rule or None) for check, _, rule in parts),
                " ".join(reason.split()) if re.search(r"\w", reason) else "",
                None if match["file"] else following + 1,
                match.span(),
                stands_alone=following >= place.end_line,
            )
        )
    return tuple(waivers)


def _in_markdown(content: str) -> Iterator[re.Match[str]]:
    """One that is shown as code is only an example."""
    data = content.encode(errors="replace")
    blanked = bytearray(data)
    event: Any
    for event, span in _PARSER.events_with_range(data.decode()):
        if isinstance(event, dict) and ("Code" in event or "CodeBlock" in event.get("Start", "")):
            blanked[span["start"] : span["end"]] = data[span["start"] : span["end"]].replace(b"<", b" ")
    outside_code = blanked.decode()
    return (match for match in _IN_MARKDOWN.finditer(content) if outside_code[match.start()] == "<")


def without_waivers(text: Text) -> str:
    """The text as it was before they were added, down to the blank line that sets one off."""
    content, kept, done = text.content, [], 0
    for waiver in read_waivers(text):
        start, end = waiver.span
        if waiver.stands_alone:
            start = content.rfind("\n", 0, start) + 1
            end = content.find("\n", end) + 1 or len(content)
        before = content[done:start]
        kept.append(before if waiver.stands_alone else before.rstrip(" \t"))
        written = next((piece for piece in reversed(kept) if piece), "\n\n")
        if (
            waiver.stands_alone
            and (written.endswith("\n\n") or written == "\n")
            and content.startswith("\n", end)
        ):
            end += 1
        done = max(done, end)
    return "".join([*kept, content[done:]])


def waiver_comment(path: str, target: Target, reason: str, *, whole_file: bool) -> str:
    """Nothing in the reason can end the comment."""
    words = re.sub(r"-{2,}|\*/", "-", " ".join(printable(reason).split()))
    body = f"{KEYWORD}{'-file' if whole_file else ''} {target}: {words}"
    if is_markdown(path):
        return f"<!-- {body} -->"
    return f"{'#' if path.lower().endswith(_HASH_COMMENTS) else '//'} {body}"
