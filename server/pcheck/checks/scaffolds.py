"""The text offered for a missing document or section. It holds only placeholders, so it passes no rule."""

from pcheck.formats import patterns
from pcheck.formats.headings import aliases_of
from pcheck.formats.markdown import read_markdown
from pcheck.formats.text import is_markdown
from pcheck.model.protocol import PROJECT, Protocol
from pcheck.model.report import Scaffold

_BLANK = "[Describe this here]"


def _template(protocol: Protocol, path: str) -> str:
    return next(
        (text for pattern, text in protocol.templates.items() if patterns.matches([pattern], path)), ""
    )


def document_scaffold(protocol: Protocol, pattern: str, path: str, project: str | None) -> Scaffold | None:
    """With no template, only Markdown can be started in a way that still fails its checks."""
    text = protocol.templates.get(pattern) or _template(protocol, path)
    if not text and is_markdown(path):
        text = f"# [Title]\n\n{_BLANK}\n"
    usable = text and patterns.matches([patterns.for_group(pattern, project)], path)
    return Scaffold(path, text.replace(PROJECT, project or "")) if usable else None


def section_scaffold(protocol: Protocol, path: str, names: tuple[str, ...]) -> Scaffold:
    template = read_markdown(path, _template(protocol, path))
    starts = [template.place(section).line for section in template.sections]
    for section, first in zip(template.sections, starts, strict=True):
        if section is not template.title and aliases_of(names).fits(template.label(section)):
            after = (
                line for s, line in zip(template.sections, starts, strict=True) if s.start >= section.end
            )
            lines = range(first, next(after, template.text.line_count + 1))
            text = "\n".join(map(template.text.line, lines)).strip()
            return Scaffold(path, f"{text}\n", template.label(section))
    return Scaffold(path, f"## {names[0]}\n\n{_BLANK}\n", names[0])
