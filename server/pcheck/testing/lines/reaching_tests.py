"""Which tests ran each Python statement, from the log that `pcheck_watch.py` keeps."""

import os
from collections import defaultdict
from pathlib import Path


def tests_by_flag(folder: Path) -> dict[int, set[str]] | None:
    """None if the code also ran where no test could be named, as in a program that a test started.

    An empty name stands for code that ran between tests, or before the first.
    """
    try:
        records = [line.split("\t", 2) for line in os.fsdecode((folder / "tests").read_bytes()).splitlines()]
    except OSError:
        return None
    found: dict[int, set[str]] = defaultdict(set)
    processes_with_tests = set()
    for process, kind, details in records:
        if kind == "unknown":
            return None
        if kind == "fired":
            processes_with_tests.add(process)
            numbers, _, test = details.partition("\t")
            for number in numbers.split():
                found[int(number)].add(test)
    return dict(found) if processes_with_tests == {record[0] for record in records} else None
