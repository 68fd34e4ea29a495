"""Measures pcheck on real repositories, beside its peers, in one run. It reads /proc, so it needs Linux.

    python benchmarks/real_speed.py CODEV_CHECKOUT OPENSPEC_CHECKOUT

It works on copies of them. A first run has an empty cache folder, and so compiles the rules too.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

from client import Client
from harness import ENVIRONMENT, HEADING, PCHECK, PEERS, git, medians, milliseconds, row, run

RUMDL = Path(sys.executable).parent / "rumdl"
SERVER = (PCHECK, "lsp")
JSON = ("--format", "json")
CODEV_FOLDERS = ("codev/specs", "codev/plans", "codev/reviews")
_edits = count()


def first_run(root: Path, *arguments: str) -> Callable[[], object]:
    def work() -> None:
        with tempfile.TemporaryDirectory() as cache:
            assert run(root, PCHECK, *arguments, XDG_CACHE_HOME=cache)

    return work


def typical_spec(root: Path) -> Path:
    """The one nearest to 12 KB, of those that have a plan."""
    specs = (root / "codev/specs").glob("*.md")
    with_plan = (spec for spec in specs if (root / "codev/plans" / spec.name).exists())
    return min(with_plan, key=lambda spec: abs(spec.stat().st_size - 12_000))


def edited(text: str) -> str:
    return f"{text}\nThis is edit {next(_edits)}.\n"


def codev_commands(root: Path) -> None:
    spec = typical_spec(root)
    text = spec.read_text("utf-8")
    linter, everything = medians(
        [
            lambda: run(root, PEERS / "markdownlint-cli2", *(f"{each}/**/*.md" for each in CODEV_FOLDERS)),
            first_run(root, *JSON),
        ],
        3,
    )
    row("Codev, every project as JSON, first run; against markdownlint-cli2", everything, linter, "≤ 0.3×")

    def after_an_edit() -> None:
        spec.write_text(edited(text), "utf-8")
        run(root, PCHECK, *JSON)

    rumdl, again, after_edit, board = medians(
        [
            lambda: run(root, RUMDL, "check", "--no-cache", *CODEV_FOLDERS),
            lambda: run(root, PCHECK, *JSON),
            after_an_edit,
            first_run(root),
        ],
        7,
    )
    spec.write_text(text, "utf-8")
    row("The same again; against rumdl", again, rumdl, "≤ 1.5×")
    row("The same after one edit", after_edit, rumdl, "≤ 1.5×")
    row("Codev, the default board, first run", board, rumdl, "≤ 4×")


def codev_editor(root: Path) -> None:
    spec = typical_spec(root)
    text = spec.read_text("utf-8")

    def view(client: Client) -> None:
        client.request(
            "workspace/executeCommand", {"command": "pcheck.board", "arguments": [{"stages": ["active"]}]}
        )

    def start(**variables: str) -> tuple[float, float]:
        began = time.perf_counter()
        with Client(SERVER, root, **variables) as client:
            client.open(spec, "markdown")
            client.diagnostics()
            return (time.perf_counter() - began) * 1000, milliseconds(lambda: view(client))

    with tempfile.TemporaryDirectory() as cache:
        first = start(XDG_CACHE_HOME=cache)
    start()
    later = [statistics.median(times) for times in zip(*(start() for _ in range(5)), strict=True)]
    for name, (diagnostics, rows) in (("first run", first), ("later runs", later)):
        row(f"The server's start to its first diagnostics, {name}", diagnostics, None, "")
        row(f"The view's first rows, {name}", rows, None, "≤ 1 s")

    edits, saves, updates = [], [], []
    with Client(SERVER, root) as client:
        client.open(spec, "markdown")
        client.idle()
        for _ in range(31):
            saves.append(milliseconds(lambda: (client.save(spec, edited(text)), client.diagnostics())))
            client.idle()
            updates.append(milliseconds(lambda: view(client)))
        for number in range(31):  # Each edit moves a finding, since only a change is published.
            typed = text.replace("\n", f"\n\nPart {'I' * (number + 1)} is TBD.\n", 1)
            edits.append(milliseconds(lambda typed=typed: (client.change(spec, typed), client.diagnostics())))
    spec.write_text(text, "utf-8")
    row(f"Edit to diagnostics, a {len(text) // 1000} KB spec", statistics.median(edits), None, "≤ 20 ms")
    row("The same for a save, which also asks git", statistics.median(saves), None, "")
    row("The view's update after a save", statistics.median(updates), None, "≤ 200 ms")


def ten_copies(root: Path) -> None:
    """Each copy has its own range of project numbers."""

    def measured() -> tuple[float, float]:
        with tempfile.TemporaryDirectory() as cache:
            began = time.perf_counter()
            environment = ENVIRONMENT | {"XDG_CACHE_HOME": cache}
            process = subprocess.Popen([PCHECK, *JSON], cwd=root, env=environment, stdout=subprocess.DEVNULL)
            usage = os.wait4(process.pid, 0)[2]
            return time.perf_counter() - began, usage.ru_maxrss / 1024

    one = measured()
    for path in [path for folder in (*CODEV_FOLDERS, "codev/projects") for path in (root / folder).iterdir()]:
        for copy in range(1, 10):
            name = re.sub(
                r"\d+", lambda number, copy=copy: str(copy * 10_000 + int(number[0])), path.name, count=1
            )
            if name != path.name:
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, path.with_name(name))
    git(root, "add", "-A")
    git(root, "commit", "-m", "Copy the projects")
    ten = measured()
    row("Ten copies of Codev's projects as JSON, first run; against one", ten[0], one[0], "≤ 11×", "s")
    row("The same: the largest process", ten[1], None, "< 500 MB", "MB")


def openspec_commands(root: Path) -> None:
    peer, board, everything, again = medians(
        [
            lambda: run(root, PEERS / "openspec", "validate", "--all", "--strict"),
            first_run(root),
            first_run(root, *JSON),
            lambda: run(root, PCHECK, *JSON),
        ],
        7,
    )
    row("OpenSpec, the default board, first run; against `openspec validate`", board, peer, "≤ 0.8×")
    row("OpenSpec, every project as JSON, first run", everything, peer, "≤ 0.8×")
    row("The same again", again, peer, "")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(HEADING)
    parts = ((codev_commands, codev_editor, ten_copies), (openspec_commands,))
    for checkout, measures in zip(sys.argv[1:], parts, strict=True):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder).resolve()
            shutil.copytree(checkout, root, symlinks=True, dirs_exist_ok=True)
            if run(root, "git", "status", "--porcelain"):
                sys.exit(
                    f"{checkout} has uncommitted changes, which would make its projects count as active."
                )
            time.sleep(4)  # pcheck does not trust the times of files that were written a moment ago.
            for measure in measures:
                measure(root)


if __name__ == "__main__":
    main()
