"""One measured run of the tests, with every way of measuring that its files need."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Self

from pcheck.host.files import Files, read_bytes
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.errors import UnreadableError
from pcheck.testing.commands import SuiteCommand
from pcheck.testing.lines.go import GoMeter
from pcheck.testing.lines.javascript import JavaScriptMeter
from pcheck.testing.lines.model import FileLines, Meter
from pcheck.testing.lines.python import PythonMeter
from pcheck.testing.lines.reports import ReportMeter
from pcheck.testing.source import JAVASCRIPT

_METERS: dict[tuple[str, ...], Callable[[Path, Mapping[str, bytes], Path], Meter]] = {
    (".py",): PythonMeter,
    JAVASCRIPT: JavaScriptMeter,
    (".go",): GoMeter,
}


class Measurement:
    """Enter it once the checkout at `root` is laid out, and run each test command as `adapt` returns it.

    `report` is a glob for the LCOV or Cobertura files that the commands write, if they are not in a usual place.
    """

    def __init__(self, root: Path, paths: Collection[str], report: str | None = None) -> None:
        self._root, self._paths, self._report = root.resolve(), paths, report
        self._meters: list[Meter] = []
        self._final: dict[str, FileLines] | None = None

    def __enter__(self) -> Self:
        self._folder = TemporaryFolder()
        self._sources = self._read_sources()
        for suffixes, meter in _METERS.items():
            sources = {path: content for path, content in self._sources.items() if path.endswith(suffixes)}
            if sources:
                folder = self._folder.path / suffixes[0].lstrip(".")
                folder.mkdir()
                self._meters.append(meter(self._root, sources, folder))
        if self._sources:
            self._meters.append(ReportMeter(self._root, self._sources, self._report))
        return self

    def __exit__(self, error_type: object, *_error: object) -> None:
        with self._folder:
            self._final = {} if error_type else self.results()

    def adapt(self, command: SuiteCommand) -> SuiteCommand:
        for meter in self._meters:
            command = meter.adapt(command)
        return command

    def results(self) -> dict[str, FileLines]:
        """A path that is absent was not measured. This may also be asked after the `with` block."""
        if self._final is not None:
            return self._final
        found: dict[str, FileLines] = {}
        for meter in self._meters:
            found = meter.results() | found  # The first to measure a file is believed.
        # If the command rewrote a file, as a formatter does, the lines that ran are not those that were asked about.
        now = self._read_sources()
        return {path: lines for path, lines in found.items() if now.get(path) == self._sources[path]}

    def _read_sources(self) -> Mapping[str, bytes]:
        sources = {}
        for path in filter(Files(self._root).is_inside, self._paths):
            with suppress(UnreadableError):
                sources[path] = read_bytes(self._root / path, path)
        return sources
