"""A cycle's state, for a person or a program."""

import sys
from collections.abc import Iterator
from pathlib import Path

from pcheck import api
from pcheck.api import CycleStatus, State
from pcheck.api.payloads.cycles import cycle_output
from pcheck.cli import console
from pcheck.cli.console import mark, styled
from pcheck.cli.report_text import finding_lines, next_lines
from pcheck.model.report import Outcome

_COLOURS = {State.VERIFIED: "green", State.VIOLATION: "red"}


def status_lines(status: CycleStatus, root: Path) -> Iterator[str]:
    declaration = status.cycle.declaration
    name = f"  {styled(declaration.protocol)}" if declaration else ""
    yield styled(status.state, _COLOURS.get(status.state, "yellow"), bold=True) + name
    if status.proof and status.is_proven:
        yield f"  {mark(Outcome.PASS)} prove  {styled(status.proof.kind, dim=True)}"
    for step in declaration.steps if declaration and not status.is_proven else ():
        evidence = status.cycle.evidence.get(step) if step in status.provided else None
        notes = (
            [evidence.summary, evidence.attested and f"(attested by {evidence.attested})"] if evidence else []
        )
        sign = mark(Outcome.PASS) if step in status.provided else "·"
        yield f"  {sign} {styled(step)}  {styled(' '.join(filter(None, notes)), dim=True)}".rstrip()
    yield from next_lines(status.next, root)


def show_cycle(report: api.CycleReport, output: str) -> None:
    """Exits with 1 if the request was refused."""
    if report.report and output == "text":
        findings = tuple(finding for result in report.report.checks for finding in result.findings)
        if findings:
            console.write("\n".join(finding_lines(findings, fixes=False)))
    if report.refusal:
        console.say(f"Refused: {report.refusal}", error=output == "json")
    if output == "json":
        console.write_json(cycle_output(report))
    else:
        console.write("\n".join(status_lines(report.status, report.root)))
        if report.hook and report.hook.problem:
            console.write(styled(f"{report.hook.problem} {report.hook.fix}", "yellow"))
    if report.refusal:
        sys.exit(1)
