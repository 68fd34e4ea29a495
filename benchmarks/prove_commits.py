"""Proves each of a repository's last commits against its parent, and times that beside one plain run of the tests.

    python benchmarks/prove_commits.py [--count 30] [--install COMMAND] [--reuse] REPOSITORY

Give it a clone that you can spare, with its test dependencies installed: it checks out each commit in turn. A merge
counts as one commit. Each line of output is one commit as JSON, and a summary goes to stderr.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from pcheck.engine.workspace import Workspace
from pcheck.testing.runners import test_commands

PCHECK = str(Path(sys.executable).with_name("pcheck"))
OLDER_TESTS = {"test-broken", "test-removed"}
TEST_PATH = re.compile(r"(^|/)(tests?|__tests__)/|(^|/)test_|[._](test|spec)\.")
TARGETS = {"tests only added": 2, "otherwise": 3.5}
Seconds = dict[str, float]
"""By the wall clock, and of CPU with that of child processes."""


def git(repository: Path, *arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=repository, check=True, capture_output=True, text=True
    ).stdout


def timed(command: str | list[str], repository: Path) -> tuple[subprocess.CompletedProcess[str], Seconds]:
    before = os.times()
    done = subprocess.run(
        command,
        shell=isinstance(command, str),
        cwd=repository,
        capture_output=True,
        text=True,
        errors="replace",
        stdin=subprocess.DEVNULL,
    )
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return done, {"wall": round(after.elapsed - before.elapsed, 2), "cpu": round(cpu, 2)}


def plain_run(repository: Path) -> Seconds:
    """Go keeps test results, which would make this no run at all."""
    workspace = Workspace(repository)
    named = workspace.catalog.test_command(workspace.catalog.for_cycle(None))
    command = (named or " && ".join(test_commands(workspace.files))).replace("go test", "go test -count=1")
    return timed(command, repository)[1]


def only_adds_tests(repository: Path, commit: str) -> bool:
    """Judged by the diff, not by pcheck: files of tests have gained lines, and lost none."""
    changes = git(repository, "diff", "--numstat", "--no-renames", f"{commit}^", commit).splitlines()
    rows = (change.split("\t") for change in changes)
    return {deleted for _, deleted, path in rows if TEST_PATH.search(path)} == {"0"}


def check_out(repository: Path, commit: str, install: str) -> None:
    git(repository, "checkout", "-qf", commit)
    git(repository, "clean", "-qfd")
    subprocess.run(install, shell=True, cwd=repository, check=True, capture_output=True)


def measure(repository: Path, commit: str, install: str, may_reuse: bool) -> dict[str, Any]:
    """The proof and the plain run each meet this commit's code for the first time, as they do after an edit."""
    check_out(repository, commit, install)
    command = [PCHECK, "prove", "--base", f"{commit}^", "--format", "json"]
    done, seconds = timed(command if may_reuse else [*command, "--no-cache"], repository)
    if not done.stdout:
        sys.exit(f"{commit}: {done.stderr}")
    proof, runs = json.loads(done.stdout), done.stderr.splitlines()
    errors = {finding["rule"] for finding in proof["findings"] if finding["severity"] == "error"}
    return {
        "commit": commit[:10],
        "subject": git(repository, "log", "-1", "--format=%s").strip(),
        "result": "needs a reason" if errors and errors <= OLDER_TESTS else proof["outcome"],
        "group": "tests only added" if only_adds_tests(repository, commit) else "otherwise",
        "seconds": seconds,
        "plain_seconds": plain_run(repository) if runs else None,
        "runs": runs,
        "proof": proof,
    }


def summarise(rows: list[dict[str, Any]]) -> None:
    print(dict(Counter(row["result"] for row in rows)), file=sys.stderr)
    timed_rows = [row for row in rows if row["plain_seconds"] and row["result"] != "undecided"]
    ratios = defaultdict(list)
    for row in timed_rows:
        for clock, plain in row["plain_seconds"].items():
            if plain:  # A runner that cannot start may take no time that the clock can show.
                ratios[f"{row['group']}, {clock}"].append(row["seconds"][clock] / plain)
    for group, each in sorted(ratios.items()):
        print(
            f"{group}: {len(each)}, median {statistics.median(each):.2f}×, most {max(each):.2f}×",
            file=sys.stderr,
        )
    excesses = [
        row["seconds"]["wall"] - TARGETS[row["group"]] * row["plain_seconds"]["wall"] for row in timed_rows
    ]
    over = [each for each in excesses if each > 0]
    print(
        f"over the target: {len(over)} of {len(excesses)}, by at most {max(over, default=0):.1f} s",
        file=sys.stderr,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("repository", type=Path)
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--install", default="", help="Brings the dependencies up to date, at each commit.")
    parser.add_argument("--reuse", action="store_true", help="Keep what the proofs of earlier commits found.")
    arguments = parser.parse_args()

    repository = arguments.repository.resolve()
    commits = git(repository, "rev-list", "--first-parent", f"-{arguments.count}", "HEAD").split()
    rows = []
    shutil.rmtree(repository / ".git/pcheck", ignore_errors=True)
    try:
        check_out(repository, f"{commits[-1]}^", arguments.install)
        plain_run(repository)  # A project that is worked on has its dependencies compiled already.
        for commit in reversed(commits):
            rows.append(measure(repository, commit, arguments.install, arguments.reuse))
            print(json.dumps(rows[-1]), flush=True)
    finally:
        git(repository, "checkout", "-qf", commits[0])
    summarise(rows)


if __name__ == "__main__":
    main()
