"""One report, for a person to read."""

from collections.abc import Iterator
from pathlib import Path

from pcheck.cli.console import COLOURS, command_line, mark, styled
from pcheck.formats.wording import count
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Judge, Next, Outcome, Report, Result, Severity, Stage

_MOST_FINDINGS = 20


def heading(report: Report) -> str:
    summary = report.summary
    line = styled(" · ".join(filter(None, (report.protocol, report.project, summary.name))), bold=True)
    notes = [] if summary.stage is Stage.ACTIVE else [str(summary.stage)]
    if summary.tasks:
        notes.append(f"{summary.tasks_done} of {count(summary.tasks, 'task')} done")
    return f"{line}  {styled(', '.join(notes), dim=True)}" if notes else line


def report_lines(report: Report, protocol: Protocol, root: Path) -> Iterator[str]:
    """Each check once, under the first gate that holds it."""
    yield heading(report)
    if report.summary.doubt:
        yield styled(report.summary.doubt, "yellow")
    waiting = {result.check: result for result in report.checks if not result.is_quiet or result.findings}
    for gate in report.gates:
        description = styled(protocol.gates[gate.id].description or "", dim=True)
        yield f"\n{mark(gate.outcome)} {styled(gate.id, bold=True)}  {description}".rstrip()
        for name in gate.checks:
            if name in waiting:
                yield from (f"  {line}" for line in _result_lines(waiting.pop(name), protocol))
        if gate.guidance and gate is report.open_gate:
            yield f"  {styled(gate.guidance, COLOURS[gate.outcome])}"
    if waiting:
        yield ""
    for result in waiting.values():
        yield from _result_lines(result, protocol)
    if report.summary.folded:
        older = count(report.summary.folded, "older finding")
        yield styled(f"\n`pcheck --all` also lists {older}.", dim=True)
    yield ""
    yield from next_lines(report.next, root)


def brief_lines(report: Report, root: Path) -> Iterator[str]:
    yield "  ".join([heading(report), *(f"{mark(gate.outcome)} {styled(gate.id)}" for gate in report.gates)])
    yield from next_lines(report.next, root)


def next_lines(step: Next, root: Path) -> Iterator[str]:
    yield f"{styled('Next:', bold=True)} {styled(step.title)}"
    if step.place and not (step.scaffold and not step.scaffold.section):
        yield f"  {styled(f'{step.place.path}:{step.place.line}', 'cyan')}"
    if step.command:
        yield f"  $ {styled(command_line(step.command, root))}"


def _result_lines(result: Result, protocol: Protocol) -> Iterator[str]:
    notes = [protocol.checks[result.check].description or ""]
    if result.optional and result.outcome is not Outcome.PASS:
        notes.append("(optional)")
    if result.decided_by in (Judge.MODEL, Judge.PERSON):
        notes.append(f"({result.decided_by}{', cached' if result.cached else ''})")
    if result.waived:
        notes.append(f"({len(result.waived)} waived)")
    if result.deferred or (result.missing and result.unlisted):
        notes.append("(not run)" if result.deferred else "(its file is missing)")
    yield f"{mark(result.outcome)} {styled(result.check)}  {styled(' '.join(notes).strip(), dim=True)}".rstrip()
    if not result.deferred:
        yield from (f"    {line}" for line in finding_lines((*result.errors, *result.warnings)))
    for waived in result.waived[:_MOST_FINDINGS]:
        yield styled(f"    {waived.finding.place}: waived: {waived.reason}", dim=True)


def finding_lines(findings: tuple[Finding, ...], *, fixes: bool = True) -> Iterator[str]:
    shown = findings[:_MOST_FINDINGS]
    for finding, after in zip(shown, [*shown[1:], None], strict=False):
        first, *rest = finding.message.split("\n")
        place = "" if finding.place.path == "." else styled(f"{finding.place}: ", "cyan")
        label = styled("warning: ", "yellow") if finding.severity is Severity.WARNING else ""
        yield place + label + styled(first)
        yield from (styled(f"  | {line}", dim=True) for line in rest)
        if fixes and finding.fix and (after is None or after.fix != finding.fix):
            yield f"  {styled('fix:', dim=True)} {styled(finding.fix)}"
    if len(findings) > len(shown):
        yield f"and {count(len(findings) - len(shown), 'more finding')}; --format json lists them all"
