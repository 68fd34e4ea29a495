"""Plants bugs, one at a time, in a real suite of properties, and says which PGS catches or shows as gaps.

    python benchmarks/field_bugs.py CLONE [NUMBER]...

CLONE is a spare clone of RockyBoyRC/SpaceWeirdos at 1666df8 or of python-attrs/cattrs at 82b02c0, with its locked
packages installed. A bug is caught if a property fails on it, and shown as a gap if a mutant survives on its line, with
the bug in place or before it is planted. Each is tried on a selection of files first, and only then on every property
that it can affect.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

PCHECK = str(Path(sys.executable).with_name("pcheck"))


class Bug(NamedTuple):
    path: str
    line: int
    old: str
    new: str
    tests: str
    """The pattern for the files whose properties are run."""


SERVICES = "src/backend/services"
COST_TESTS = "tests/{CostEngine*,WarbandService.test.ts}"
SPACE_WEIRDOS = [
    Bug(f"{SERVICES}/CostEngine.ts", 37, ": 8", ": 6", COST_TESTS),
    Bug(f"{SERVICES}/CostEngine.ts", 167, "warbandAbility", "null", COST_TESTS),
    Bug(f"{SERVICES}/CostEngine.ts", 177, "+=", "-=", COST_TESTS),
    Bug(f"{SERVICES}/CostEngine.ts", 194, "warband.ability", "null", COST_TESTS),
    Bug(f"{SERVICES}/CostModifierStrategy.ts", 94, "ranged", "close", COST_TESTS),
    Bug(f"{SERVICES}/CostModifierStrategy.ts", 98, "max(0", "max(-1", COST_TESTS),
    Bug(f"{SERVICES}/SimpleCache.ts", 57, ">=", ">", "tests/{CostCache,CacheConsolidationProperty}.test.ts"),
    Bug(f"{SERVICES}/WarbandService.ts", 147, "warband.ability", "null", COST_TESTS),
    Bug(f"{SERVICES}/ValidationService.ts", 883, "> 1", "> 2", "tests/ValidationService.test.ts"),
    Bug(f"{SERVICES}/DataRepository.ts", 277, "delete", "has", "tests/DataRepository.test.ts"),
]
CONVERTERS = "src/cattrs/converters.py"
CONVERTER_TESTS = "tests/test_{structure,structure_attrs,unstructure,baseconverter,enums,validation}.py"
CATTRS = [
    Bug("src/cattrs/enums.py", 20, ".value", ".name", CONVERTER_TESTS),
    Bug(CONVERTERS, 649, "seq.__class__", "list", CONVERTER_TESTS),
    Bug(CONVERTERS, 658, "dispatch(k.__class__)(k)", "k", CONVERTER_TESTS),
    Bug(CONVERTERS, 697, "obj is None", "not obj", CONVERTER_TESTS),
    Bug(CONVERTERS, 784, "continue", "break", CONVERTER_TESTS),
    Bug(CONVERTERS, 848, "structure_to(res)", "res", CONVERTER_TESTS),
    Bug(CONVERTERS, 884, "[key]", "[k]", CONVERTER_TESTS),
    Bug(CONVERTERS, 907, "obj is None", "not obj", CONVERTER_TESTS),
    Bug(CONVERTERS, 970, "!=", "<", CONVERTER_TESTS),
    Bug("src/cattrs/disambiguators.py", 151, " - other_reqs", "", "tests/test_disambiguators.py"),
    # The mutator was not tuned on these ten.
    Bug(CONVERTERS, 631, "a.type or v.__class__", "v.__class__", CONVERTER_TESTS),
    Bug(CONVERTERS, 643, "tuple(res)", "res", CONVERTER_TESTS),
    Bug(CONVERTERS, 726, "x.value", "x.name", CONVERTER_TESTS),
    Bug(CONVERTERS, 749, "(converted)", "(value)", CONVERTER_TESTS),
    Bug(CONVERTERS, 757, " and ", " or ", CONVERTER_TESTS),
    Bug(CONVERTERS, 787, 'getattr(a, "alias", a.name)', "a.name", CONVERTER_TESTS),
    Bug(CONVERTERS, 804, "res.append(", "res.appendleft(", CONVERTER_TESTS),
    Bug(CONVERTERS, 812, "+= 1", "+= 2", CONVERTER_TESTS),
    Bug(CONVERTERS, 850, "handler(e, elem_type)", "e", "tests/test_preconf.py"),
    Bug(CONVERTERS, 862, "dict(obj)", "obj", CONVERTER_TESTS),
]


def play(clone: Path, *options: str) -> Any:
    """A first round, with no counterexample left open by another bug."""
    pgs = [PCHECK, "-C", str(clone), "pgs"]
    subprocess.run([*pgs, "reset", "--reason", "The next bug"], check=True, capture_output=True)
    done = subprocess.run([*pgs, "run", "--offline", "--format", "json", *options], capture_output=True)
    return json.loads(done.stdout)


def failing(result: Any) -> set[str]:
    return {each["property"] for each in result["counterexamples"]}


@contextmanager
def edited(clone: Path, bug: Bug, edit: Callable[[str], str]) -> Iterator[None]:
    file = clone / bug.path
    original = file.read_bytes()
    lines = original.decode().split("\n")
    assert bug.old in lines[bug.line - 1], f"{bug.path} is not at the commit that the bugs were chosen for"
    lines[bug.line - 1] = edit(lines[bug.line - 1])
    file.write_bytes("\n".join(lines).encode())
    try:
        yield
    finally:
        file.write_bytes(original)


def has_survivor(clone: Path, bug: Bug) -> bool:
    """Changed lines get their mutants first, so a short budget is enough."""
    result = play(clone, bug.tests, "--mutate-budget", "45")
    return (bug.path, bug.line) in [(each["path"], each["line"]) for each in result["survivors"] or ()]


def outcome(clone: Path, bug: Bug, already_failing: set[str]) -> str:
    with edited(clone, bug, lambda line: line.replace(bug.old, bug.new)):
        if caught_by := failing(play(clone, bug.tests)) - already_failing:
            return f"caught by {len(caught_by)} of its selection"
        if has_survivor(clone, bug):
            return "shown as a gap"
        if caught_by := failing(play(clone, "--changed")) - already_failing:
            return f"caught by {', '.join(sorted(caught_by))}"
    comment = "#" if bug.path.endswith(".py") else "//"
    with edited(clone, bug, lambda line: f"{line}  {comment} Changed, so that its mutant comes first."):
        return "shown as a gap before it is planted" if has_survivor(clone, bug) else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clone", type=Path)
    parser.add_argument("numbers", type=int, nargs="*")
    given = parser.parse_args()
    bugs = CATTRS if (given.clone / CONVERTERS).exists() else SPACE_WEIRDOS
    already_failing = failing(play(given.clone))
    for number in given.numbers or range(1, len(bugs) + 1):
        bug = bugs[number - 1]
        said = outcome(given.clone, bug, already_failing)
        print(f"{number:2} {bug.path}:{bug.line} {said}", flush=True)


if __name__ == "__main__":
    main()
