"""`pcheck evidence`."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

import click

from pcheck.cli import console
from pcheck.cli.cycle_text import transition
from pcheck.cli.options import folder_option, format_option
from pcheck.cli.report_text import finding_lines
from pcheck.engine.evaluation import Options
from pcheck.engine.workspace import Workspace
from pcheck.psm.cycles import Cycles
from pcheck.psm.evidence import EvidenceRecorder
from pcheck.psm.keys import current_key
from pcheck.psm.submissions import inspect_log


@click.group()
def evidence() -> None:
    """Record and verify the evidence of a cycle."""


def _gather(folder: Path, output: str, work: Callable[[EvidenceRecorder], object]) -> None:
    cycles = Cycles(Workspace.around(folder), Options(progress=console.progress))
    recorder = EvidenceRecorder(cycles)

    def change() -> None:
        try:
            work(recorder)
        finally:
            findings = (
                tuple(f for result in recorder.report.checks for f in result.findings)
                if recorder.report
                else ()
            )
            if findings and output == "text":
                console.write("\n".join(finding_lines(findings, fixes=False)))

    transition(cycles, output, change)


@evidence.command()
@click.argument("step", required=False)
@format_option()
@folder_option
def run(step: str | None, output: str, folder: Path) -> None:
    """Run the check of STEP, or of the next step, and record the result."""
    _gather(folder, output, lambda recorder: recorder.run(step))


@evidence.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--as", "step", metavar="STEP", help="The step, when the file does not make it clear.")
@format_option()
@folder_option
def add(files: tuple[Path, ...], step: str | None, output: str, folder: Path) -> None:
    """Submit test logs, source files, scan reports or documents, in order."""
    _gather(folder, output, lambda recorder: [recorder.add(folder / file, step) for file in files])


@evidence.command()
@format_option()
@folder_option
def verify(output: str, folder: Path) -> None:
    """Check the evidence. A submitted green is believed only once the tests pass again."""
    _gather(folder, output, EvidenceRecorder.verify)


@evidence.command("list")
@format_option()
@folder_option
def list_evidence(output: str, folder: Path) -> None:
    """List the evidence of the open cycle."""
    status = Cycles(Workspace.around(folder)).status()
    entries = [
        {
            "step": step,
            "at": each.at,
            "summary": each.summary,
            "attested": bool(each.attested),
            "source": each.attested,
            "holds": step in status.provided,
            "content": each.tree,
            "red_tests": [test.id for test in each.red],
        }
        for step, each in status.cycle.evidence.items()
    ]
    if output == "json":
        console.write_json({"evidence": entries})
        return
    for step, each in status.cycle.evidence.items():
        notes = [f"attested by {each.attested}"] if each.attested else []
        if step not in status.provided:
            notes.append("out of date")
        console.say("  ".join([f"{datetime.fromtimestamp(each.at):%F %T}", step, each.summary, *notes]))
    if not entries:
        console.say("There is no evidence.")


@evidence.command()
@click.argument("file", type=click.Path(path_type=Path))
@format_option()
@folder_option
def inspect(file: Path, output: str, folder: Path) -> None:
    """Say what a test log shows, without recording it."""
    log = inspect_log(folder / file, str(file))
    if output == "json":
        console.write_json({name: getattr(log, name) for name in ("outcome", "passed", "failed", "skipped")})
    else:
        console.say(f"{log.outcome}: {log.summary}")


@evidence.command("rotate-key")
@folder_option
def rotate_key(folder: Path) -> None:
    """Sign new journal entries with a new key. Earlier entries stay valid."""
    console.say(f"New entries are signed with key {current_key(rotate=True)[0]}.")
