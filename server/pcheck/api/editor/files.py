"""A root's files, with an editor's unsaved text in place of what is on disk."""

from collections.abc import Mapping
from pathlib import Path

from pcheck.api.editor.view import FileReport
from pcheck.checks.context import Context
from pcheck.checks.scaffolds import document_scaffold
from pcheck.config.sources import bundled_sources, is_location, source_of
from pcheck.engine.summary import title_of_project
from pcheck.formats.headings import aliases_of
from pcheck.formats.markdown import read_markdown
from pcheck.formats.patterns import literal
from pcheck.formats.text import Text
from pcheck.host.files import Files
from pcheck.model.errors import UnreadableError
from pcheck.model.report import Place, Scaffold


def files_of(root: Path, buffers: Mapping[Path, str] | None = None) -> Files:
    return Files(root, buffers)


def is_protocol_path(path: str) -> bool:
    return is_location(path)


def is_protocol(path: str, text: str) -> bool:
    """Other tools have a checks.yaml too, so the text decides."""
    return is_location(path) and not source_of(path, text).is_foreign


def text_at(files: Files, path: str) -> Text:
    """The text that a place is in, which may be a bundled protocol's. Empty if it cannot be read."""
    for source in bundled_sources().values():
        if source.path == path:
            return source.text
    try:
        return files.read(path)
    except UnreadableError:
        return Text(path, "")


def title_of(files: Files, file_report: FileReport, path: str) -> Place:
    subject = file_report.subject
    return Context(files, subject.protocol, subject.project).top(path)


def template_for(file_report: FileReport, path: str) -> Scaffold | None:
    """The text to start one of the project's documents from."""
    if not file_report.is_document:
        return None
    return document_scaffold(file_report.subject.protocol, literal(path), path, file_report.subject.project)


def with_known_title(files: Files, file_report: FileReport, text: str) -> str:
    """A project's later documents are called what its first one is."""
    subject = file_report.subject
    _, name = title_of_project(Context(files, subject.protocol, subject.project))
    return text.replace("[Title]", name, 1) if name else text


def existing_section(files: Files, scaffold: Scaffold) -> Place | None:
    """Where the section is, if it has been added already and not yet saved."""
    document = read_markdown(scaffold.path, files.read(scaffold.path).content)
    heading = aliases_of((scaffold.section or "",))
    return next(
        (document.place(section) for section, label in document.headings if heading.is_exactly(label)), None
    )


def appending(files: Files, scaffold: Scaffold) -> tuple[Place, str, int]:
    """The end of the document, the text to insert there, and the line on which the scaffold will start."""
    text = files.read(scaffold.path)
    line_ends = len(text.content) - len(text.content.rstrip("\n"))
    gap = "\n" * max(2 - line_ends, 0) if text.content else ""
    end = text.place(len(text.content), len(text.content))
    return end, gap + scaffold.text, end.line + len(gap)
