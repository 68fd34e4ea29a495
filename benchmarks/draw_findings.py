"""Draws findings at random from real repositories, for someone to label.

    python benchmarks/draw_findings.py [--count 100] [--seed 1] REPOSITORY ...

It draws from every finding of every active project, errors and warnings alike, with no model and no command run. Each
line of output is one finding as JSON. It has what a user is shown, and does not name the rule.
"""

import argparse
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path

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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    shown = []
    for repository in arguments.repositories:
        found = list(findings_in(repository))
        print(f"{repository.name}: {len(found)}", file=sys.stderr)
        shown += found
    for finding in random.Random(arguments.seed).sample(shown, min(arguments.count, len(shown))):
        print(json.dumps(finding, ensure_ascii=False))


if __name__ == "__main__":
    main()
