"""A cycle's state, for a person or a program."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

from pcheck.api.payloads import cycle_json
from pcheck.cli import console
from pcheck.cli.console import mark, styled
from pcheck.cli.report_text import next_lines
from pcheck.model.errors import RefusedError
from pcheck.model.report import Outcome
from pcheck.psm.cycles import Cycles
from pcheck.psm.hooks.state import hook_status
from pcheck.psm.model import CycleStatus, State

_COLOURS = {State.VERIFIED: "green", State.VIOLATION: "red"}


def status_lines(status: CycleStatus, root: Path) -> Iterator[str]:
    declaration = status.cycle.declaration
    name = f"  {styled(declaration.protocol)}" if declaration else ""
    yield styled(status.state, _COLOURS.get(status.state, "yellow"), bold=True) + name
    for step in declaration.steps if declaration else ():
        evidence = status.cycle.evidence.get(step) if step in status.provided else None
        notes = (
            [evidence.summary, evidence.attested and f"(attested by {evidence.attested})"] if evidence else []
        )
        sign = mark(Outcome.PASS) if step in status.provided else "·"
        yield f"  {sign} {styled(step)}  {styled(' '.join(filter(None, notes)), dim=True)}".rstrip()
    yield from next_lines(status.next, root)


def show_status(cycles: Cycles, output: str, refusal: str | None = None, *, with_hook: bool = False) -> None:
    status = cycles.status()
    root = cycles.workspace.root
    hook = hook_status(cycles.trees.git, root) if with_hook else None
    if output == "json":
        data = cycle_json(status)
        if refusal:
            data["refused"] = refusal
        if hook:
            data["hook"] = asdict(hook)
        console.write_json(data)
        return
    console.write("\n".join(status_lines(status, root)))
    if hook and hook.problem:
        console.write(styled(f"{hook.problem} {hook.fix}", "yellow"))


def transition(cycles: Cycles, output: str, change: Callable[[], object], *, with_hook: bool = False) -> None:
    """Makes a change, and shows where the cycle then stands, whether or not the change was refused."""
    try:
        change()
    except RefusedError as error:
        console.say(f"Refused: {error}", error=output == "json")
        show_status(cycles, output, str(error), with_hook=with_hook)
        raise SystemExit(1) from None
    show_status(cycles, output, with_hook=with_hook)
