"""What the shell offers for the repository's own names."""

from collections.abc import Callable

import click

from pcheck import api
from pcheck.model.errors import PcheckError

_Completer = Callable[[click.Context, click.Parameter | None, str], list[str]]


def _offering(choose: Callable[["api.Names"], list[str]]) -> _Completer:
    def complete(ctx: click.Context, _parameter: click.Parameter | None, typed: str) -> list[str]:
        try:
            names = api.names(ctx.params.get("folder") or ".", protocol=ctx.params.get("protocol"))
            return sorted({name for name in choose(names) if name.startswith(typed)})
        except (PcheckError, OSError):
            return []  # The command will say what is wrong; a message here would garble the prompt.

    return complete


members = _offering(lambda names: names.members)
signable = _offering(lambda names: names.signable)
projects = _offering(lambda names: names.projects)
protocols = _offering(lambda names: names.protocols)
cycles = _offering(lambda names: names.cycles)
