"""The files that are open in the editor, and the root that each belongs to."""

from dataclasses import dataclass
from pathlib import Path

from pcheck.config.sources import bundled_sources, is_location, source_of
from pcheck.engine.root import find_root
from pcheck.formats.text import Text, normalize
from pcheck.host.files import Files, Stamp, stamp
from pcheck.lsp.convert import Converter, path_of, uri_of
from pcheck.model.errors import UnreadableError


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
        return is_location(self.relative) and not source_of(self.relative, self.buffer).is_foreign

    def edit(self, text: str) -> None:
        self.buffer, self.seen = normalize(text), stamp(self.path)

    def locate(self) -> None:
        self.root = find_root(self.path.parent) or self.path.parent


class Documents:
    def __init__(self, encoding: str) -> None:
        self.encoding = encoding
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
        files = (file for file in self.recent(root) if not is_location(file.relative))
        return {file.path: file.buffer for file in files if file.seen == stamp(file.path)}

    def unsaved(self, root: Path) -> list[str]:
        disk = self.converter(Files(root))
        edited = (file for file in self.recent(root) if file.seen == stamp(file.path))
        return [
            file.relative
            for file in edited
            if file.buffer.rstrip() != disk.text(file.relative).content.rstrip()
        ]

    def live(self, root: Path) -> Files:
        """The root as the user sees it, with every unsaved change."""
        return Files(root, {file.path: file.buffer for file in self.recent(root)})

    def converter(self, files: Files) -> Converter:
        uris = {file.relative: file.uri for file in self.recent(files.root)}
        spelt = self._spellings.get(files.root, files.root)

        def text_of(path: str) -> Text:
            try:
                return next(
                    (s.text for s in bundled_sources().values() if s.path == path), None
                ) or files.read(path)
            except UnreadableError:
                return Text(path, "")

        return Converter(self.encoding, text_of, lambda path: uris.get(path) or uri_of(spelt / path))
