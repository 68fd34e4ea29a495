"""Times `pcheck prove --mutate` beside mutmut, from a cold start to a verdict on the lines that one commit changed.

    python benchmarks/mutation.py [--repeat 3] REPOSITORY COMMIT

Give it a clone that you can spare, with its tests' dependencies and mutmut installed in `.venv`, and its code in `src`.
mutmut cannot be given lines, so it gets the changed files and is asked only for the functions that hold those lines.
"""

import argparse
import json
import re
import resource
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

from pcheck.testing.code.functions import functions

PCHECK = str(Path(sys.executable).with_name("pcheck"))


def run(repository: Path, *command: str) -> str:
    return subprocess.run(command, cwd=repository, check=True, capture_output=True, text=True).stdout


def timed(repository: Path, *command: str) -> tuple[float, float, str]:
    """Seconds of CPU, in all its processes, then seconds of wall time, and its output."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    output = run(repository, *command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return cpu, time.perf_counter() - start, output


def mutant_patterns(repository: Path, path: str) -> list[str]:
    """mutmut's names for the mutants of the changed functions of a file."""
    changed: set[int] = set()
    diff = run(repository, "git", "diff", "-U0", "HEAD^", "HEAD", "--", path)
    for first, length in re.findall(r"(?m)^@@ \S+ \+(\d+)(?:,(\d+))?", diff):
        changed.update(range(int(first), int(first) + int(length or 1)))
    module = path.removeprefix("src/").removesuffix(".py").replace("/", ".")
    return [
        f"{module}.x*{each.name.rpartition('.')[2]}__mutmut_*"
        for each in functions(path, (repository / path).read_text())
        if changed & set(range(each.line, each.end_line + 1))
    ]


def time_mutmut(repository: Path) -> tuple[float, float, str]:
    paths = run(repository, "git", "diff", "--name-only", "HEAD^", "HEAD", "--", "src/*.py").split()
    patterns = [pattern for path in paths for pattern in mutant_patterns(repository, path)]
    settings = repository / "setup.cfg"
    with settings.open("x") as file:
        file.write("[mutmut]\nsource_paths = src\nonly_mutate =\n" + "".join(f"  {each}\n" for each in paths))
    try:
        cpu, wall, output = timed(repository, ".venv/bin/mutmut", "run", *patterns)
    finally:
        settings.unlink()
        shutil.rmtree(repository / "mutants", ignore_errors=True)
    marks = re.findall(r"(?m)^(\S+) \S+__mutmut_\d+$", output)
    return cpu, wall, f"{len(marks)} mutants, {marks.count('🙁')} survived"


def time_pcheck(repository: Path, *options: str) -> tuple[float, float, str]:
    cpu, wall, output = timed(repository, PCHECK, "prove", "--base", "HEAD^", "--format", "json", *options)
    fates = json.loads(output)["mutation"] or {}
    return cpu, wall, ", ".join(f"{number} {fate}" for fate, number in fates.items() if number)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path)
    parser.add_argument("commit")
    parser.add_argument("--repeat", type=int, default=3)
    given = parser.parse_args()
    repository = given.repository
    run(repository, "git", "checkout", "-q", given.commit)
    rows: dict[str, list[tuple[float, float, str]]] = {}
    for _ in range(given.repeat):
        rows.setdefault("mutmut", []).append(time_mutmut(repository))
        rows.setdefault("pcheck, cold", []).append(time_pcheck(repository, "--mutate", "--no-cache"))
        shutil.rmtree(repository / ".git/pcheck/mutants")  # The proof's own runs stay known.
        rows.setdefault("pcheck, after a proof", []).append(time_pcheck(repository, "--mutate"))
    for name, runs in rows.items():
        cpu, wall = statistics.median(each[0] for each in runs), statistics.median(each[1] for each in runs)
        print(f"{name:22} {cpu:6.1f} s of CPU {wall:6.1f} s of wall time  {runs[-1][2]}")


if __name__ == "__main__":
    main()
