"""The board of projects against gates, and the list of a protocol's checks."""

import shutil
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from pcheck.cli.console import mark, styled
from pcheck.formats.text import one_line
from pcheck.formats.wording import count, excerpt
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome, Report


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in one_line(text)
    )


def _padded(text: str, width: int) -> str:
    return styled(text) + " " * (width - _width(text))


def board_lines(reports: list[Report]) -> Iterator[str]:
    columns = shutil.get_terminal_size((160, 24)).columns
    has_gaps = False
    for protocol, group in groupby(reports, key=lambda report: report.protocol):
        rows = list(group)
        gates = list(dict.fromkeys(gate.id for report in rows for gate in report.gates))
        first = max(_width(name) for name in (protocol, *(report.project or "" for report in rows)))
        room = max(columns - first - sum(len(gate) + 2 for gate in gates) - 3, 40)
        yield styled("  ".join([protocol.ljust(first), *gates, "next"]), bold=True)
        for report in rows:
            outcomes = {gate.id: gate.outcome for gate in report.gates}
            has_gaps |= len(outcomes) < len(gates)
            cells = [(mark(outcomes[g]) if g in outcomes else "·") + " " * (len(g) - 1) for g in gates]
            step = styled(excerpt(report.next.title, room), dim=True)
            yield "  ".join([_padded(report.project or "", first), *cells, step])
        yield ""
    legend = f"{mark(Outcome.PASS)} pass  {mark(Outcome.FAIL)} fail  {mark(Outcome.UNDECIDED)} undecided or not run"
    yield f"{count(len(reports), 'project')}  {legend}{'  · does not apply' if has_gaps else ''}"


def list_lines(protocol: Protocol) -> Iterator[str]:
    yield f"{styled(protocol.name, bold=True)}  {styled(protocol.description or '')}".rstrip()
    yield styled(f"from {protocol.path}" if protocol.path else "bundled with pcheck", dim=True)
    width = max(map(_width, (*protocol.gates, *protocol.checks)), default=0)
    yield "\n" + styled("Gates", bold=True)
    for name, gate in protocol.gates.items():
        yield f"  {_padded(name, width)}  {styled(gate.description or '')}".rstrip()
        for word, members in (("all", gate.all), ("any", gate.any)):
            if members:
                yield styled(f"    {word} of {', '.join(members)}", dim=True)
    yield "\n" + styled("Checks", bold=True)
    for name, check in protocol.checks.items():
        kind = styled(f"({check.type}{', optional' if check.optional else ''})", dim=True)
        yield f"  {_padded(name, width)}  {styled(check.description or '')} {kind}"
