"""Between pcheck's places and the protocol's URIs, positions and diagnostics."""

from collections.abc import Callable
from pathlib import Path

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path

from pcheck.api.editor import Note, Prominence
from pcheck.formats.text import Text
from pcheck.model.report import Place, Problem

SOURCE = "pcheck"
_SEVERITIES = {
    Prominence.ERROR: types.DiagnosticSeverity.Error,
    Prominence.TO_DO: types.DiagnosticSeverity.Error,
    Prominence.WARNING: types.DiagnosticSeverity.Warning,
    Prominence.INFORMATION: types.DiagnosticSeverity.Information,
    Prominence.HINT: types.DiagnosticSeverity.Hint,
}
_CALM_SEVERITIES = {**_SEVERITIES, Prominence.TO_DO: types.DiagnosticSeverity.Information}
"""For a client that asks. Others may rely on an error for whatever keeps the open gate closed."""


def path_of(uri: str) -> Path | None:
    """The path as the client spells it. None for what is not a file, such as an untitled buffer."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path and "\0" not in path else None


def uri_of(path: Path) -> str:
    return from_fs_path(str(path).encode(errors="replace").decode()) or path.as_uri()


class Converter:
    """For the files of one root, in the position encoding that the client chose."""

    def __init__(
        self, encoding: str, text_of: Callable[[str], Text], uri_of: Callable[[str], str], *, is_calm: bool
    ) -> None:
        self._encoding = encoding
        self._severities = _CALM_SEVERITIES if is_calm else _SEVERITIES
        self._read = text_of
        self._texts: dict[str, Text] = {}
        self.uri = uri_of

    def text(self, path: str) -> Text:
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def range(self, place: Place) -> types.Range:
        text = self.text(place.path)
        return types.Range(
            types.Position(place.line - 1, text.units(place.line, place.column, self._encoding)),
            types.Position(place.end_line - 1, text.units(place.end_line, place.end_column, self._encoding)),
        )

    def location(self, place: Place) -> types.Location:
        return types.Location(self.uri(place.path), self.range(place))

    def offset(self, path: str, position: types.Position) -> int:
        return self.text(path).offset(position.line + 1, position.character, self._encoding)

    def point(self, path: str, position: types.Position) -> Place:
        offset = self.offset(path, position)
        return self.text(path).place(offset, offset)

    def edit(self, *changes: tuple[Place, str]) -> types.WorkspaceEdit:
        edits: dict[str, list[types.TextEdit]] = {}
        for place, text in changes:
            edits.setdefault(self.uri(place.path), []).append(types.TextEdit(self.range(place), text))
        return types.WorkspaceEdit(changes=edits)

    def note(self, note: Note) -> types.Diagnostic:
        finding = note.finding
        return types.Diagnostic(
            self.range(finding.place),
            "\n".join(filter(None, (finding.message, finding.fix))),
            self._severities[note.prominence],
            code=note.result.check,
            related_information=[
                types.DiagnosticRelatedInformation(self.location(place), label)
                for place, label in finding.related
            ]
            or None,
            source=SOURCE,
        )

    def problem(self, problem: Problem) -> types.Diagnostic:
        severity = _SEVERITIES[Prominence.WARNING if problem.warning else Prominence.ERROR]
        return types.Diagnostic(self.range(problem.place), problem.message, severity, source=SOURCE)


def lines_of(selection: types.Range) -> range:
    """Counted from 1."""
    return range(selection.start.line + 1, selection.end.line + 2)
