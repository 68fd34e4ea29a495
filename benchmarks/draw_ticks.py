"""Draws warnings of `ticks_backed` at random from real repositories, for someone to label.

    python benchmarks/draw_ticks.py [--count 40] [--seed 1] REPOSITORY ...

It draws from every project, finished or not, with no model and no command run. Each line of output is one warning as
JSON, with the line of the task that it is on.
"""

from collections.abc import Iterator
from pathlib import Path

from drawing import draw
from pcheck import api


def warnings_in(repository: Path) -> Iterator[dict[str, str]]:
    checked = api.check(repository, "ticks_backed", every_project=True, trusted=True)
    for result in (result for report in checked.reports for result in report.checks):
        for finding in result.findings:
            lines = (
                (checked.root / finding.place.path).read_text(encoding="utf-8", errors="replace").split("\n")
            )
            yield {
                "repository": str(repository),
                "place": str(finding.place),
                "rule": finding.rule,
                "name": finding.about,
                "task": lines[finding.place.line - 1].strip(),
            }


if __name__ == "__main__":
    draw(__doc__, warnings_in, 40)
