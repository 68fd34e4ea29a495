"""Makes a cycle's declaration, and the hashes that show when its rules are changed under it."""

import json
from typing import Any

from pcheck.engine.workspace import Workspace
from pcheck.formats.text import digest
from pcheck.formats.wording import quoted
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.psm.decisions.events import required_steps
from pcheck.psm.model import DEFAULT_TIMEOUT, Declaration
from pcheck.testing.runners import package_test_script


def new_declaration(workspace: Workspace, name: str, steps: list[str], timeout: int | None) -> Declaration:
    protocol = workspace.catalog.for_cycle(name)
    if not protocol.evidence:
        raise PcheckError(
            f"{protocol.name} has no evidence steps; declare {quoted(workspace.catalog.cycles)}"
        )
    if timeout is None:
        text = workspace.trees.git.settings().get("protocol.timeout") or str(DEFAULT_TIMEOUT)
        if not text.isdecimal() or not int(text):
            raise PcheckError(
                f'git config protocol.timeout must be a number of seconds above 0, not "{text}"'
            )
        timeout = int(text)
    definition = definition_hash(workspace, protocol)
    return Declaration(protocol.name, required_steps(protocol, steps), timeout, definition)


def standing_declaration(workspace: Workspace) -> Declaration | None:
    """The one that `git config protocol.declare` makes for every commit."""
    git = workspace.trees.git
    workspace.files.watch(git.common_folder / "config")
    settings = git.settings()
    if not settings.get("protocol.declare"):
        return None
    steps = step_list(settings.get("protocol.evidencetype"))
    try:
        return new_declaration(workspace, settings["protocol.declare"], steps, None)
    except PcheckError as error:
        raise PcheckError(f"in git config protocol.*: {error}") from None


def step_list(text: str | None) -> list[str]:
    return (text or "").replace(",", " ").split()


def definition_hash(workspace: Workspace, protocol: Protocol) -> str:
    """From the repository's files alone, so that upgrading pcheck changes nothing."""
    used = {name for step in protocol.evidence.values() for name in protocol.checks_under(step.check or "")}
    parts: list[Any] = []
    for source in workspace.catalog.own_and_extended:
        data = source.tree.data
        parts += [data[key] for key in ("exempt", "test_files") if key in data]
        if source in workspace.catalog.lineage(protocol):
            checks = {name: check for name, check in source.tree.map("checks").data.items() if name in used}
            parts.append([data.get("extends"), data.get("evidence"), data.get("gates"), checks])
    return digest(json.dumps(parts, sort_keys=True))


def command_hash(workspace: Workspace, protocol: Protocol, step: str) -> str:
    """Detection is left out: it depends on PATH, which differs between a terminal and a hook."""
    checks = (
        protocol.checks[name] for name in protocol.checks_under(protocol.evidence[step].check or "") if name
    )
    lines = [check.command_line for check in checks if check.command_line is not None]
    script = package_test_script(workspace.files)
    return digest(*lines, workspace.catalog.test_command(protocol) or "", script or "") if lines else ""
