"""`pcheck doctor`."""

import sys
from pathlib import Path

import click

from pcheck import api
from pcheck.api import Health, Item
from pcheck.api.payloads.protocols import doctor_output
from pcheck.cli import console
from pcheck.cli.console import styled
from pcheck.cli.options import common_options, format_option

_MARKS = {
    Health.OK: ("✓", "green"),
    Health.OFF: ("·", None),
    Health.UNKNOWN: ("?", "yellow"),
    Health.BROKEN: ("✗", "red"),
}


@click.command()
@format_option()
@common_options
def doctor(output: str, folder: Path) -> None:
    """Say what is set up and what is not, with the cure."""
    diagnosis = api.doctor(folder)
    if output == "json":
        console.write_json(doctor_output(diagnosis))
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
