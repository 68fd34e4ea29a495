"""Markdown for hovers, and text that an editor must not take for markup."""

import re
from typing import Any

import pyromark

from pcheck.formats.escaping import escaped
from pcheck.formats.text import printable
from pcheck.model.report import Result


def without_links(text: str) -> str:
    """For a message. VS Code makes `[words](command:name)` a link that runs the command, and has no escape."""
    return printable(text).replace("](", "] (")


def as_label(text: str) -> str:
    """For a lens, a choice or a progress title, where VS Code also draws `$(name)` as an icon."""
    return re.sub(r"\$(?=\([\w~-]+\))", "$ ", without_links(text))


def plain_text(markdown: str) -> str:
    """A hover, for an editor that shows no Markdown."""
    pieces: list[str] = []
    event: Any
    for event in pyromark.events(markdown):
        match event:
            case {"Text": str(words)} | {"Code": str(words)} | {"InlineHtml": str(words)}:
                pieces.append(words)
            case {"End": "Paragraph" | "CodeBlock" | "Item"} | "SoftBreak" | "HardBreak" | "Rule":
                pieces.append("\n")
    return without_links("".join(pieces).strip())


def result_markdown(result: Result, but: str = "") -> str:
    """`but` is what the editor shows already."""
    judge = f", decided by {result.decided_by.in_words}" if result.decided_by else ""
    cached = " (cached)" if result.cached else ""
    return f"{result.outcome.mark} {result.outcome}{judge}{cached}" + (
        f": {escaped(result.reason)}" if result.reason != but else ""
    )
