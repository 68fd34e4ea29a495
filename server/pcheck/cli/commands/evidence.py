"""`pcheck evidence`."""

from datetime import datetime
from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.cycles import evidence_list_output, inspect_output
from pcheck.cli import console
from pcheck.cli.cycle_text import show_cycle
from pcheck.cli.options import common_options, format_option


@click.group()
def evidence() -> None:
    """Record and verify the evidence of a cycle."""


@evidence.command()
@click.argument("step", required=False)
@format_option()
@common_options
def run(step: str | None, output: str, folder: Path) -> None:
    """Run the check of STEP, or of the next step, and record the result."""
    show_cycle(api.run_evidence(folder, step, control=console.control()), output)


@evidence.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--as", "step", metavar="STEP", help="The step, when the file does not make it clear.")
@format_option()
@common_options
def add(files: tuple[Path, ...], step: str | None, output: str, folder: Path) -> None:
    """Submit test logs, source files, scan reports or documents, in order."""
    show_cycle(api.add_evidence(folder, files, step=step, control=console.control()), output)


@evidence.command()
@format_option()
@common_options
def verify(output: str, folder: Path) -> None:
    """Check the evidence. A submitted green is believed only once the tests pass again."""
    show_cycle(api.verify_evidence(folder, control=console.control()), output)


@evidence.command("list")
@format_option()
@common_options
def list_evidence(output: str, folder: Path) -> None:
    """List the evidence of the open cycle."""
    status = api.cycle_status(folder, trusted=True).status
    if output == "json":
        console.write_json(evidence_list_output(status))
        return
    for each in status.cycle.all_evidence:
        notes = [f"attested by {each.attested}"] if each.attested else []
        if each.step not in status.provided:
            notes.append("out of date")
        console.say("  ".join([f"{datetime.fromtimestamp(each.at):%F %T}", each.step, each.summary, *notes]))
    if not status.cycle.all_evidence:
        console.say("There is no evidence.")


@evidence.command()
@click.argument("file", type=click.Path(path_type=Path))
@format_option()
@common_options
def inspect(file: Path, output: str, folder: Path) -> None:
    """Say what a test log shows, without recording it."""
    log = api.inspect_log(folder, file)
    if output == "json":
        console.write_json(inspect_output(log))
    else:
        console.say(f"{log.outcome}: {log.summary}")


@evidence.command("rotate-key")
@common_options
def rotate_key(folder: Path) -> None:
    """Sign new journal entries with a new key. Earlier entries stay valid."""
    console.say(f"New entries are signed with key {api.rotate_key()}.")
