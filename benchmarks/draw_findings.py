"""Draws findings at random from real repositories, for someone to label.

    python benchmarks/draw_findings.py [--count 100] [--seed 1] REPOSITORY ...

It draws from every finding of every active project, errors and warnings alike, with no model and no command run. Each
line of output is one finding as JSON. It has what a user is shown, and does not name the rule.
"""

from collections.abc import Iterator
from pathlib import Path

from drawing import draw
from pcheck import api
from pcheck.model.report import Stage


def findings_in(repository: Path) -> Iterator[dict[str, str | int]]:
    for report in api.check(repository, every_project=True, trusted=True).reports:
        if report.summary.stage is not Stage.ACTIVE:
            continue
        for result in report.checks:
            for finding in () if result.deferred else result.findings:
                yield {
                    "repository": str(repository),
                    "project": report.project or "",
                    "check": result.check,
                    "severity": finding.severity,
                    "path": finding.place.path,
                    "line": finding.place.line,
                    "message": finding.message,
                    "fix": finding.fix or "",
                }


if __name__ == "__main__":
    draw(__doc__, findings_in, 100)
