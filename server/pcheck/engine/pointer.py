"""The project that a layout's own tool is working on."""

import os
import posixpath
from pathlib import Path

from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.records import read_record
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import PROJECT, Protocol


def pointed_project(workspace: Workspace, protocol: Protocol) -> str | None:
    """None if nothing points to one. A pointer that is damaged, or leads elsewhere, is an error that names it."""
    pointer = protocol.current_project
    if not pointer:
        return None
    if pointer.variable and (value := os.environ.get(pointer.variable, "").strip()):
        return _project_at(workspace, protocol, value, pointer.variable)
    if not pointer.record:
        return None
    try:
        recorded = read_record(pointer.record, Context(workspace.files, protocol, None))
    except UndecidedError as error:
        raise PcheckError(f"{error}; repair it, or name a project with --project") from None
    if not recorded or not recorded.value.strip():
        return None
    return _project_at(workspace, protocol, recorded.value, recorded.place.path)


def _project_at(workspace: Workspace, protocol: Protocol, value: str, source: str) -> str:
    """The value is the project's folder, or its id alone."""
    folder = posixpath.normpath(value.replace("\\", "/"))
    if Path(folder).is_absolute():
        folder = workspace.files.relative(Path(folder).resolve()) or folder
    if "/" not in folder and not folder.startswith("."):
        return folder
    for pattern in protocol.project_patterns:
        before, found, _ = pattern.partition(f"{PROJECT}/")
        if found and (project := patterns.capture(f"{before}{PROJECT}", folder)):
            return project
    raise PcheckError(
        f'{source} points to "{value}", which is not the folder of a {protocol.name} project; '
        "correct it, or name a project with --project"
    )
