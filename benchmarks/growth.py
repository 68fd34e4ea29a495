"""Measures how time and memory grow: each case at a size, and at ten times that size.

    python benchmarks/growth.py [WORD ...]

A word picks the cases whose name has it. The exit code is 1 if a case grows too fast, takes 1 GB or crashes.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from client import Client
from growth_cases import CASES, Case
from harness import ENVIRONMENT, PCHECK, git, run, write

MOST_BYTES = 2**30
MOST_GROWTH = 20
"""Linear growth is 10 and quadratic growth is 100. The rest is room for noise."""
NOISE_SECONDS = 0.1


@dataclass
class Cost:
    seconds: float
    megabytes: float
    ending: str


def in_terminal(root: Path, case: Case) -> Cost:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    with tempfile.TemporaryFile("w+") as output:
        command = [PCHECK, *case.arguments, "--offline", "--format", "json"]
        process = subprocess.Popen(
            command, cwd=root, env=ENVIRONMENT, stdout=output, stderr=subprocess.DEVNULL, preexec_fn=limit
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, ending_of(output.read()))


def ending_of(output: str) -> str:
    if limit := re.search(r"limit of [\d,]+|took over \d+ s", output):
        return limit[0]
    return "verdict" if output.startswith("{") and json.loads(output).get("reports") else "crash"


def in_server(root: Path, case: Case) -> Cost:
    """Opens the file, and asks for hover and references near the start of its first line."""
    path = root / str(case.opened)
    with Client([PCHECK, "lsp"], root) as client:
        client.open(path, "markdown")
        client.idle()
        client.at("hover", path, 0, 3)
        where = {"textDocument": {"uri": path.as_uri()}, "position": {"line": 0, "character": 3}}
        client.request("textDocument/references", {**where, "context": {"includeDeclaration": True}})
        status = Path(f"/proc/{client.process.pid}/status").read_text()
        peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        return Cost(client.cpu_milliseconds / 1000, peak, "verdict")


def measure(case: Case, size: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        git(root, "init", "-q")
        if case.signed:
            for path, text in case.signed(size).items():
                write(root / path, text)
            git(root, "config", "user.name", "Benchmark")
            git(root, "config", "user.email", "benchmark@example.test")
            run(root, PCHECK, "approve", *case.arguments)
        for path, text in case.files(size).items():
            write(root / path, text)
        return in_server(root, case) if case.opened else in_terminal(root, case)


def main() -> None:
    print("| Case | Size | CPU | At ten times | Growth | Peak memory | Ends in |\n" + "|---" * 7 + "|")
    missed = False
    for case in CASES:
        if sys.argv[1:] and not any(word.lower() in case.name.lower() for word in sys.argv[1:]):
            continue
        base, small, large = (measure(case, size) for size in (1, case.size, 10 * case.size))
        growth = max(large.seconds - base.seconds, 0) / max(small.seconds - base.seconds, NOISE_SECONDS)
        missed |= growth > MOST_GROWTH or large.megabytes * 2**20 > MOST_BYTES or large.ending == "crash"
        print(
            f"| {case.name} | {case.size:,} | {small.seconds:.1f} s | {large.seconds:.1f} s | {growth:.0f}× "
            f"| {small.megabytes:.0f} to {large.megabytes:.0f} MB | {large.ending} |",
            flush=True,
        )
    sys.exit(missed)


if __name__ == "__main__":
    main()
