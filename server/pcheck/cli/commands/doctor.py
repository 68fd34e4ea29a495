"""`pcheck doctor`."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from pcheck.api.doctor.diagnose import diagnose
from pcheck.api.doctor.items import Health, Item
from pcheck.cli import console
from pcheck.cli.console import styled
from pcheck.cli.options import folder_option, format_option
from pcheck.engine.workspace import Workspace

_MARKS = {
    Health.OK: ("✓", "green"),
    Health.OFF: ("·", None),
    Health.UNKNOWN: ("?", "yellow"),
    Health.BROKEN: ("✗", "red"),
}


@click.command()
@format_option()
@folder_option
def doctor(output: str, folder: Path) -> None:
    """Say what is set up and what is not, with the cure."""
    diagnosis = diagnose(Workspace.around(folder))
    if output == "json":
        items = [asdict(item) for item in diagnosis.items]
        console.write_json({"healthy": diagnosis.is_healthy, "items": items})
    else:
        width = max(len(item.id) for item in diagnosis.items)
        for item in diagnosis.items:
            _show(item, width)
    sys.exit(0 if diagnosis.is_healthy else 1)


def _show(item: Item, width: int) -> None:
    detail = " ".join(item.detail.splitlines())
    console.write(f"{styled(*_MARKS[item.health])} {item.id:{width}}  {styled(detail)}")
    if item.fix:
        console.write(f"  {'':{width}}  {styled(item.fix, dim=True)}")
