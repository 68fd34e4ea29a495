"""The files that are open in the editor, and the root that each belongs to."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pcheck import api
from pcheck.api import editor
from pcheck.api.agents import is_extended_by_protocol
from pcheck.api.editor import (
    Files,
    Stamp,
    stamp,
)
from pcheck.formats.text import normalize
from pcheck.lsp.convert import Converter, path_of, uri_of


@dataclass
class OpenFile:
    uri: str
    path: Path
    root: Path
    buffer: str = ""
    seen: Stamp = None
    """The file on disk when the buffer last changed."""

    @property
    def relative(self) -> str:
        return self.path.relative_to(self.root).as_posix()

    @property
    def is_protocol(self) -> bool:
        return editor.is_protocol(self.relative, self.buffer) or self.is_extended

    @property
    def is_extended(self) -> bool:
        return is_extended_by_protocol(self.path)

    def edit(self, text: str) -> None:
        self.buffer, self.seen = normalize(text), stamp(self.path)

    def locate(self) -> None:
        self.root = api.find_root(self.path.parent)


def unopened(path: Path) -> OpenFile:
    """Stands in for an open file, in a command about a document that is closed. A folder stands for its root."""
    root = api.find_root(path if path.is_dir() else path.parent)
    if path.is_dir():
        return OpenFile(uri_of(root), root, root)
    file = OpenFile(uri_of(path), path, root)
    file.edit(editor.text_at(editor.files_of(root), file.relative).content)
    return file


class Documents:
    def __init__(self) -> None:
        self.encoding = "utf-16"
        self.is_calm = False
        """The client wants what is still to do as information."""
        """Of positions. The client may choose another when it connects."""
        self._files: dict[str, OpenFile] = {}
        self._spellings: dict[Path, Path] = {}

    def open(self, uri: str, text: str) -> OpenFile | None:
        spelt = path_of(uri)
        if not spelt:
            return None
        file = self._files[uri] = OpenFile(uri, spelt.parent.resolve() / spelt.name, spelt.parent)
        file.edit(text)
        file.locate()
        # The client may reach the root through a link, and would take the real path for another file.
        self._spellings[file.root] = next((p for p in spelt.parents if p.resolve() == file.root), file.root)
        return file

    def close(self, uri: str) -> OpenFile | None:
        return self._files.pop(uri, None)

    def get(self, uri: str | None) -> OpenFile | None:
        return self._files.get(uri or "")

    def focus(self, file: OpenFile) -> None:
        self._files[file.uri] = self._files.pop(file.uri)

    def recent(self, root: Path | None = None) -> list[OpenFile]:
        """The most recently used first."""
        return [file for file in reversed(self._files.values()) if root in (None, file.root)]

    def buffers(self, root: Path) -> dict[Path, str]:
        """Of a buffer and its file, the one changed last counts. A protocol counts only once it is saved."""
        files = (
            file
            for file in self.recent(root)
            if not (editor.is_protocol_path(file.relative) or file.is_extended)
        )
        return {file.path: file.buffer for file in files if file.seen == stamp(file.path)}

    def unsaved(self, root: Path) -> list[str]:
        disk = self.converter(editor.files_of(root))
        edited = (file for file in self.recent(root) if file.seen == stamp(file.path))
        return [
            file.relative
            for file in edited
            if file.buffer.rstrip() != disk.text(file.relative).content.rstrip()
        ]

    def live(self, root: Path) -> Files:
        """The root as the user sees it, with every unsaved change."""
        return editor.files_of(root, {file.path: file.buffer for file in self.recent(root)})

    def converter(self, files: Files) -> Converter:
        uris = {file.relative: file.uri for file in self.recent(files.root)}
        spelt = self._spellings.get(files.root, files.root)
        return Converter(
            self.encoding,
            partial(editor.text_at, files),
            lambda path: uris.get(path) or uri_of(spelt / path),
            is_calm=self.is_calm,
        )
