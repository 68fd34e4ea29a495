"""The command line of the scripts that draw findings at random from real repositories."""

import argparse
import json
import random
import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from pcheck.model.errors import PcheckError


def draw(description: str, findings_in: Callable[[Path], Iterable[Mapping[str, object]]], count: int) -> None:
    """Prints a sample as lines of JSON, and how many each repository had on standard error."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=count)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    findings = []
    for repository in arguments.repositories:
        try:
            found = list(findings_in(repository))
        except PcheckError as error:
            print(f"{repository.name}: {error}", file=sys.stderr)
            continue
        print(f"{repository.name}: {len(found)}", file=sys.stderr)
        findings += found
    for finding in random.Random(arguments.seed).sample(findings, min(arguments.count, len(findings))):
        print(json.dumps(finding, ensure_ascii=False))
