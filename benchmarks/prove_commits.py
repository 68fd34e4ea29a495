"""Proves each of a repository's last commits against its parent, and times that beside one plain run of the tests.

    python benchmarks/prove_commits.py [--count 30] [--install COMMAND] REPOSITORY

Give it a clone that you can spare, with its test dependencies installed: it checks out each commit in turn. A merge
counts as one commit. Each line of output is one commit as JSON, and a summary goes to stderr.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from pcheck.host.files import Files
from pcheck.testing.runners import test_commands

PCHECK = str(Path(sys.executable).with_name("pcheck"))
OLDER_TESTS = {"test-broken", "test-removed"}


def git(repository: Path, *arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=repository, check=True, capture_output=True, text=True
    ).stdout


def plain_seconds(repository: Path) -> float:
    """Go keeps test results, which would make this no run at all."""
    command = " && ".join(test_commands(Files(repository))).replace("go test", "go test -count=1")
    start = time.perf_counter()
    subprocess.run(command, shell=True, cwd=repository, capture_output=True, stdin=subprocess.DEVNULL)
    return time.perf_counter() - start


def measure(repository: Path, commit: str, install: str) -> dict[str, Any]:
    git(repository, "checkout", "-qf", commit)
    git(repository, "clean", "-qfd")
    subprocess.run(install, shell=True, cwd=repository, check=True, capture_output=True)
    start = time.perf_counter()
    command = [PCHECK, "prove", "--base", f"{commit}^", "--no-cache", "--format", "json"]
    done = subprocess.run(command, cwd=repository, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if not done.stdout:
        sys.exit(f"{commit}: {done.stderr}")
    proof, runs = json.loads(done.stdout), done.stderr.splitlines()
    errors = {finding["rule"] for finding in proof["findings"] if finding["severity"] == "error"}
    return {
        "commit": commit[:10],
        "subject": git(repository, "log", "-1", "--format=%s").strip(),
        "result": "needs a reason" if errors and errors <= OLDER_TESTS else proof["outcome"],
        "seconds": round(seconds, 2),
        "plain_seconds": round(plain_seconds(repository), 2) if runs else None,
        "runs": runs,
        "proof": proof,
    }


def only_adds_tests(row: dict[str, Any]) -> bool:
    has_new_tests = row["proof"]["red"] or row["proof"]["kind"] == "tests"
    return bool(has_new_tests) and not any("base's tests" in run for run in row["runs"])


def summarise(rows: list[dict[str, Any]]) -> None:
    print(dict(Counter(row["result"] for row in rows)), file=sys.stderr)
    ratios = defaultdict(list)
    for row in rows:
        if row["plain_seconds"]:
            group = "tests only added" if only_adds_tests(row) else "otherwise"
            ratios[group].append(row["seconds"] / row["plain_seconds"])
    for group, each in ratios.items():
        print(
            f"{group}: {len(each)}, median {statistics.median(each):.2f}×, most {max(each):.2f}×",
            file=sys.stderr,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--install", default="", help="Brings the dependencies up to date, at each commit.")
    arguments = parser.parse_args()

    repository = arguments.repository.resolve()
    commits = git(repository, "rev-list", "--first-parent", f"-{arguments.count}", "HEAD").split()
    rows = []
    try:
        for commit in reversed(commits):
            rows.append(measure(repository, commit, arguments.install))
            print(json.dumps(rows[-1]), flush=True)
    finally:
        git(repository, "checkout", "-qf", commits[0])
    summarise(rows)


if __name__ == "__main__":
    main()
