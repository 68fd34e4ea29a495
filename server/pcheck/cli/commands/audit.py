"""`pcheck audit`."""

import sys
from pathlib import Path

import click

from pcheck.cli import console
from pcheck.cli.options import folder_option, format_option
from pcheck.engine.evaluation import Options
from pcheck.engine.gates import worst
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import count, excerpt
from pcheck.model.report import Outcome
from pcheck.psm.commits import audit as auditing


@click.command()
@click.argument("revisions", metavar="RANGE")
@click.option("--replay", is_flag=True, help="Run each commit's tests, on its parent's code and on its own.")
@format_option()
@folder_option
def audit(revisions: str, replay: bool, output: str, folder: Path) -> None:
    """Find the commits in RANGE, such as main..HEAD, that were not made in a verified cycle."""
    options = Options(progress=console.progress) if replay else None
    audited = []
    for each in auditing.audit(Workspace.around(folder), revisions, replaying=options):
        audited.append(each)
        if output == "text":
            line = console.styled(f"{each.commit.id[:8]} {excerpt(each.commit.subject, 50)}: {each.reason}")
            console.write(f"{console.mark(each.outcome)} {line}")
            for printed in each.output.splitlines():
                console.write(console.styled(f"  | {printed}", dim=True))
    outcome = worst(each.outcome for each in audited)
    if output == "json":
        commits = [
            {
                "commit": each.commit.id,
                "subject": each.commit.subject,
                "outcome": each.outcome,
                "reason": each.reason,
                "output": each.output or None,
            }
            for each in audited
        ]
        console.write_json({"outcome": outcome, "commits": commits})
    else:
        console.say(
            f"{count(len(audited), 'commit')}, {sum(each.outcome is Outcome.FAIL for each in audited)} refused"
        )
    sys.exit(console.EXIT_CODES[outcome])
