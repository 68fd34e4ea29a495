"""What the benchmarks share: pcheck in a clean environment, and timing."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[1]
PCHECK = str(Path(sys.executable).parent / "pcheck")
PEERS = CHECKOUT / "benchmarks/node_modules/.bin"
HEADING = "| Work | pcheck | Against | Ratio | Target |\n|---|---|---|---|---|"
_HOME = tempfile.TemporaryDirectory()
_HIDDEN = ("ANTHROPIC_", "XDG_", "GIT_", "PYTHONDONTWRITEBYTECODE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(_HIDDEN)} | {
    "HOME": _HOME.name,
    "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    "OPENSPEC_TELEMETRY": "0",
    "DO_NOT_TRACK": "1",
}


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def run(folder: Path, *command: str | Path, given: str = "", **variables: str) -> str:
    environment = ENVIRONMENT | variables
    return subprocess.run(
        command, cwd=folder, env=environment, input=given, capture_output=True, text=True
    ).stdout


def git(folder: Path, *arguments: str) -> None:
    run(folder, "git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.test", *arguments)


def pcheck_json(folder: Path, *arguments: str) -> Any:
    return json.loads(run(folder, PCHECK, *arguments, "--format", "json"))


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def medians(works: Sequence[Callable[[], object]], repeats: int) -> list[float]:
    """Interleaved, so that each meets the same noise, after one run to warm up."""
    rounds = [[milliseconds(work) for work in works] for _ in range(repeats + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def row(work: str, ours: float, other: float | None, target: str, unit: str = "ms") -> None:
    against = f"{other:.1f} {unit} | {ours / other:.2f}×" if other else "| "
    print(f"| {work} | {ours:.1f} {unit} | {against} | {target} |", flush=True)
