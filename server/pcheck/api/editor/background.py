"""A workspace for long work that shares a process with an editor's quick passes."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pcheck.config.catalog import Catalog
from pcheck.engine.workspace import Workspace
from pcheck.formats.text import Text
from pcheck.host.files import Files

_SECONDS_BETWEEN_LOOKS = 0.1


class AbandonedError(Exception):
    """Nobody wants the result any more. It is no `PcheckError`, which would be taken for one unreadable file."""


@dataclass(frozen=True)
class Pace:
    cancel: threading.Event
    is_idle: threading.Event
    """Set while no quick pass runs. Python's threads take turns, so a busy one would slow such a pass many times."""

    def give_way(self) -> None:
        while not (self.cancel.is_set() or self.is_idle.is_set()):
            self.is_idle.wait(_SECONDS_BETWEEN_LOOKS)
        if self.cancel.is_set():
            raise AbandonedError


class PacedFiles(Files):
    """Before each file or folder, it waits for a quick pass to end, and stops if the work was cancelled."""

    def __init__(self, root: Path, pace: Pace, buffers: Mapping[Path, str] | None = None) -> None:
        super().__init__(root, buffers)
        self._pace = pace

    def read(self, path: str) -> Text:
        self._pace.give_way()
        return super().read(path)

    def watch(self, path: str | Path) -> None:
        self._pace.give_way()
        super().watch(path)


def workspace_on(files: Files, *, may_run_git: bool) -> Workspace:
    workspace = Workspace(files.root, may_run_git=may_run_git)
    workspace.files, workspace.catalog = files, Catalog(files)
    return workspace
