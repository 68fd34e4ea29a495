"""Draws warnings of `ticks_backed` at random from real repositories, for someone to label.

    python benchmarks/draw_ticks.py [--count 40] [--seed 1] REPOSITORY ...

It draws from every project, finished or not, with no model and no command run. Each line of output is one warning as
JSON, with the line of the task that it is on.
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from pcheck import api
from pcheck.model.errors import PcheckError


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    warnings = []
    for repository in arguments.repositories:
        start = time.perf_counter()
        try:
            found = list(warnings_in(repository))
        except PcheckError as error:
            print(f"{repository.name}: {error}", file=sys.stderr)
            continue
        print(f"{repository.name}: {len(found)} in {time.perf_counter() - start:.1f} s", file=sys.stderr)
        warnings += found
    for warning in random.Random(arguments.seed).sample(warnings, min(arguments.count, len(warnings))):
        print(json.dumps(warning, ensure_ascii=False))


if __name__ == "__main__":
    main()
