"""The board of projects, and the list of a protocol's checks."""

import shutil
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from pcheck.api import board
from pcheck.cli.console import command_line, styled
from pcheck.formats.text import one_line
from pcheck.formats.wording import count
from pcheck.model.protocol import Protocol
from pcheck.model.report import Report, Stage

_FEWEST_ROWS_TO_COUNT = 3
_POSITION_WIDTH = 56
_LEAST_TITLE_WIDTH = 24
_MARKS = {
    board.Condition.PASSED: ("✓", "green"),
    board.Condition.DEFECTIVE: ("✗", "red"),
    board.Condition.NOT_STARTED: ("·", None),
    board.Condition.IN_PROGRESS: ("→", "cyan"),
    board.Condition.WAITING: ("?", "yellow"),
}


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF")
        for c in one_line(text)
    )


def _padded(text: str, width: int) -> str:
    return styled(text) + " " * (width - _width(text))


def _fitted(text: str, width: int) -> str:
    if _width(text) > width:
        while _width(text) >= width:
            text = text[:-1]
        text += "…"
    return _padded(text, width)


def board_lines(reports: Sequence[Report], shown: Collection[Stage], root: Path) -> Iterator[str]:
    """The projects at the stages to be shown, the totals of their findings, and a count of all."""
    rows = [report for report in reports if report.summary.stage in shown]
    for stage in Stage:
        if of_stage := [report for report in rows if report.summary.stage is stage]:
            yield styled(stage.capitalize(), bold=True)
            yield from _rows_and_rest(of_stage, in_full=len(shown) > 1)
            yield ""
    active = [report for report in rows if report.summary.stage is not Stage.FINISHED]
    if totals := board.totals(active):
        yield styled("To act on", bold=True)
        width = max(_width(total.check) for total in totals)
        for total in totals:
            numbers = [
                count(n, noun) for n, noun in ((total.errors, "error"), (total.warnings, "warning")) if n
            ]
            yield f"  {_padded(total.check, width)}  {' and '.join(numbers)} in {count(total.projects, 'project')}"
        yield ""
    stages = Counter(report.summary.stage for report in reports)
    yield f"{count(len(reports), 'project')}: " + ", ".join(
        f"{stages[each]} {each}" for each in Stage if stages[each]
    )
    if len(rows) < len(reports):
        yield styled(f"For the rest: {command_line(['pcheck', '--show', 'all'], root)}", dim=True)
    if rows:
        hint = command_line(["pcheck", "--project", rows[0].project or "ID"], root)
        yield styled(f"For the findings of one: {hint}", dim=True)


def _rows_and_rest(reports: list[Report], *, in_full: bool) -> Iterator[str]:
    listed = [report for report in reports if in_full or not board.has_only_older_findings(report)]
    if len(reports) - len(listed) < _FEWEST_ROWS_TO_COUNT:
        listed = reports
    if listed:
        yield from _rows(listed)
    if rest := len(reports) - len(listed):
        yield styled(f"  {count(rest, 'project')} with only older findings", dim=True)


def _rows(reports: list[Report]) -> Iterator[str]:
    """A project with no title of its own lends that column to its id."""
    ids = [report.project or report.protocol for report in reports]
    tasks = [f"{r.summary.tasks_done}/{r.summary.tasks}" if r.summary.tasks else "" for r in reports]
    protocols = [report.protocol for report in reports]
    task_width, protocol_width = max(map(_width, tasks)), max(map(_width, protocols))
    id_width = max(
        (_width(id_) for id_, report in zip(ids, reports, strict=True) if report.summary.name), default=0
    )
    labels = [
        f"{project}{' ' * (id_width - _width(project))}  {report.summary.name}"
        if report.summary.name
        else project
        for project, report in zip(ids, reports, strict=True)
    ]
    room = shutil.get_terminal_size((160, 24)).columns - task_width - protocol_width - _POSITION_WIDTH
    label_width = min(max(map(_width, labels)), max(room, id_width + _LEAST_TITLE_WIDTH, *map(_width, ids)))
    for report, label, progress in zip(reports, labels, tasks, strict=True):
        cells = [_fitted(label, label_width)]
        cells.append(styled(report.protocol.ljust(protocol_width), dim=True))
        if task_width:
            cells.append(progress.rjust(task_width))
        yield "  " + "  ".join([*cells, _position(report)])
        if report.summary.doubt:
            yield f"    {styled(report.summary.doubt, 'yellow')}"


def _position(report: Report) -> str:
    if report.summary.stage is Stage.FINISHED:
        return f"{styled('✓', 'green')} finished"
    position = board.position_of(report)
    return f"{styled(*_MARKS[position.condition])} {styled(position.words)}"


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
