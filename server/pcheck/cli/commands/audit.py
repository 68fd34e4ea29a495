"""`pcheck audit`."""

import sys
from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.cycles import audit_output
from pcheck.cli import console
from pcheck.cli.options import common_options, format_option
from pcheck.formats.wording import count, excerpt
from pcheck.model.report import Outcome, worst


@click.command()
@click.argument("revisions", metavar="RANGE")
@click.option("--replay", is_flag=True, help="Run each commit's tests, on its parent's code and on its own.")
@format_option()
@common_options
def audit(revisions: str, replay: bool, output: str, folder: Path) -> None:
    """Find the commits in RANGE, such as main..HEAD, that had neither a proof nor a verified cycle."""
    audited = []
    for each in api.audit(folder, revisions, replay=replay, control=console.control()):
        audited.append(each)
        if output == "text":
            _show(each)
    if output == "json":
        console.write_json(audit_output(audited))
    else:
        refused = sum(each.outcome is Outcome.FAIL for each in audited)
        console.say(f"{count(len(audited), 'commit')}, {refused} refused")
    sys.exit(console.EXIT_CODES[worst(each.outcome for each in audited)])


def _show(audited: api.Audited) -> None:
    line = console.styled(f"{audited.commit.id[:8]} {excerpt(audited.commit.subject, 50)}: {audited.reason}")
    console.write(f"{console.mark(audited.outcome)} {line}")
    for printed in audited.output.splitlines():
        console.write(console.styled(f"  | {printed}", dim=True))
