"""What the shell offers for the repository's own names. Every command imports this, so it loads the engine late."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pcheck.model.errors import PcheckError

if TYPE_CHECKING:
    from pcheck.engine.workspace import Workspace
    from pcheck.model.protocol import Protocol

_Completer = Callable[[click.Context, click.Parameter | None, str], list[str]]


def _offering(names: Callable[["Workspace", list["Protocol"]], Iterable[str]]) -> _Completer:
    def complete(ctx: click.Context, _parameter: click.Parameter | None, typed: str) -> list[str]:
        from pcheck.engine.workspace import Workspace

        try:
            workspace = Workspace.around(ctx.params.get("folder") or Path())
            chosen = ctx.params.get("protocol")
            protocols = [workspace.catalog.named(chosen)] if chosen else workspace.catalog.applicable
            return sorted({name for name in names(workspace, protocols) if name.startswith(typed)})
        except (PcheckError, OSError):
            return []  # The command will say what is wrong; a message here would garble the prompt.

    return complete


def _project_ids(workspace: "Workspace", protocols: list["Protocol"]) -> list[str]:
    from pcheck.engine.projects import Projects

    return Projects(workspace, protocols).ids()


def _signable(_workspace: "Workspace", protocols: list["Protocol"]) -> list[str]:
    return [name for protocol in protocols for name in protocol.signable]


members = _offering(lambda _, protocols: (name for p in protocols for name in (*p.gates, *p.checks)))
signable = _offering(_signable)
projects = _offering(_project_ids)
protocols = _offering(lambda workspace, _: workspace.catalog.names)
cycles = _offering(lambda workspace, _: workspace.catalog.cycles)
