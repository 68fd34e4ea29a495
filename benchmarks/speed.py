"""Measures pcheck beside its peers, in one run. It reads /proc, so it needs Linux. Name parts to run only those."""

import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from client import Client
from harness import CHECKOUT, ENVIRONMENT, HEADING, PCHECK, PEERS, git, medians, milliseconds, row, run, write

SERVER = (PCHECK, "lsp")
SAMPLE = (CHECKOUT / "examples/library/codev/specs/0001-late-fees.md").read_text("utf-8")
NOTE = "\n## Note {0}\n\nBorrowers who return book {0} late are told at the desk, and **pay** there.\n\n- Point {0}.\n"
SPEC = SAMPLE + "".join(NOTE.format(number) for number in range(108))


def projects(root: Path, number: int) -> Path:
    git(root, "init")
    for each in range(2, number + 1):
        write(root / f"codev/specs/{each:04}-x.md", SAMPLE.replace("0001", str(each)))
    return write(root / "codev/specs/0001-x.md", SPEC)


def authoring(root: Path) -> None:
    schemas = {(CHECKOUT / "schemas/checks.schema.json").as_uri(): str(root / ".pcheck/checks.yaml")}
    settings = {"schemas": schemas, "schemaStore": {"enable": False}, "validate": True, "completion": True}
    starts = [
        partial(Client, SERVER, root),
        partial(Client, [PEERS / "yaml-language-server", "--stdio"], root, settings),
    ]
    row(
        "Start to the `initialize` reply",
        *medians([lambda s=s: s().process.kill() for s in starts], 7),
        "≤ 1×",
    )
    for size in (20, 400):
        checks = "".join(
            f"  c{n}:\n    type: file_exists\n    pattern: a{n}\n    description: Check {n}\n"
            for n in range(size)
        )
        text = f"checks:\n{checks}gates:\n  g:\n    all:\n" + "".join(f"      - c{n}\n" for n in range(size))
        for number in range(size):  # A failing check would add its own diagnostics to those being waited for.
            write(root / f"a{number}", "")
        path = write(root / ".pcheck/checks.yaml", text)
        ours, theirs = (_typing(start, path, text) for start in starts)
        lines = f"{text.count(chr(10)):,} lines"
        row(f"Edit to diagnostics, {lines}", ours[0], theirs[0], "≤ 0.25×")
        row(f"CPU per edit, {lines}", ours[1], theirs[1], "≤ 0.75×")
        row(f"Completion after an edit, {lines}", ours[2], theirs[2], "≤ 0.5×")
        row(f"Resident memory, {lines}", ours[3], theirs[3], "≤ 0.8×", "MB")


def _typing(start: Callable[[], Client], path: Path, text: str) -> tuple[float, float, float, float]:
    numbers = count()
    with start() as client:
        client.open(path, "yaml")
        client.diagnostics()

        def edit() -> None:
            client.change(path, text.replace("pattern: a0", f"pattern{next(numbers)}: a0", 1))
            while not client.diagnostics()["params"]["diagnostics"]:
                pass

        def complete() -> float:
            client.change(
                path, text.replace("description: Check 0", f"\n    description: Check {next(numbers)}", 1)
            )
            taken = milliseconds(lambda: client.at("completion", path, 4, 4))
            time.sleep(0.3)  # Lets the peer's delayed validation finish before the next edit.
            return taken

        medians([edit], 3)
        before = client.cpu_milliseconds
        (latency,) = medians([edit], 19)
        cpu = (client.cpu_milliseconds - before) / 20
        return latency, cpu, statistics.median(complete() for _ in range(15)), client.megabytes


def processes(root: Path) -> None:
    corpus = Path(os.environ.get("PCHECK_REFERENCE_DIR", "-"), "corpus/openspec")
    if not corpus.is_dir():
        print(
            "Skipping the comparison with openspec: PCHECK_REFERENCE_DIR does not name the reference documents."
        )
        return
    shutil.copytree(corpus, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    git(root, "init")
    _verified_cycle(root)
    edited = next(root.glob("openspec/changes/add-*/proposal.md"))
    payload = {
        "cwd": str(root),
        "hook_event_name": "PostToolUse",
        "tool_name": "Edit",
        "tool_input": {"file_path": str(edited)},
    }
    plain = shutil.copytree(corpus, root / ".git/plain", copy_function=shutil.copyfile)
    git(plain, "init")
    peer, whole, hook, agent = medians(
        [
            lambda: run(plain, PEERS / "openspec", "validate", "--all", "--strict"),
            lambda: run(plain, PCHECK, "--all", "--offline"),
            lambda: run(root, PCHECK, "hook", "pre-commit"),
            lambda: run(root, PCHECK, "hook", "claude", given=json.dumps(payload)),
        ],
        9,
    )
    row("`pcheck --all --offline` against `openspec validate`", whole, peer, "≤ 0.5×")
    row("The git hook, against the same", hook, peer, "≤ 0.5×")
    row("The agent hook after an edit, against the same", agent, peer, "≤ 0.5×")


def _verified_cycle(root: Path) -> float:
    """Returns the time to record the green, with a runner that takes none."""
    write(root / ".pcheck/checks.yaml", "test_command: sh run.sh\n")
    write(
        root / "run.sh", "echo 1..1; test -s code.py && echo ok 1 - it || { echo not ok 1 - it; exit 1; }\n"
    )
    git(root, "add", "-A")
    git(root, "commit", "-m", "Start")
    run(root, PCHECK, "declare", "TDD_CYCLE")
    run(root, PCHECK, "evidence", "run")
    write(root / "code.py", "DONE = True\n")
    taken = milliseconds(lambda: run(root, PCHECK, "evidence", "run"))
    git(root, "add", "-A")
    assert run(root, PCHECK, "hook", "pre-commit").startswith("ALLOW: TDD_CYCLE is verified")
    return taken


def cycles(root: Path) -> None:
    git(root, "init")
    for number in range(20_000):
        write(root / f"src/{number // 100}/{number}.py", f"N = {number}\n")
    row("Recording evidence, 20,000 files, whole process", _verified_cycle(root), None, "< 2 s")
    (hook,) = medians([lambda: run(root, PCHECK, "hook", "pre-commit")], 7)
    row("The git hook, 20,000 files, whole process", hook, None, "< 500 ms")
    run(root, PCHECK, "reset")
    path = write(root / "tests/test_it.py", "")
    with Client(SERVER, root) as client:
        client.open(path, "python")
        commands = [
            {"command": name, "arguments": [{"protocol": "TDD_CYCLE"}]}
            for name in ("pcheck.declare", "pcheck.reset")
        ]
        times = medians([partial(client.request, "workspace/executeCommand", each) for each in commands], 7)
    row("A transition (declare, reset) in the server", max(times), None, "< 100 ms")


def _saving(client: Client, path: Path, repeats: int) -> float:
    times = []
    for number in range(repeats):
        text = f"{SPEC}\nSave {number} of {repeats}.\n"
        times.append(milliseconds(lambda text=text: (client.save(path, text), client.diagnostics())))
        client.idle()
    return statistics.median(times)


def saves(root: Path) -> None:
    path = projects(root, 1)
    with Client(SERVER, root) as client:
        client.open(path, "markdown")
        client.idle()
        alone = _saving(client, path, 200)
        row(f"Save to diagnostics, {len(SPEC) // 1000} KB spec", alone, None, "≤ 25 ms")
        before = client.megabytes
        _saving(client, path, 2000)
        row(
            f"Memory after 2,000 more saves ({client.children} child processes)",
            client.megabytes,
            before,
            "flat",
            "MB",
        )
        projects(root, 5000)
        write(root / ".gitignore", "build/\n")
        for number in range(100_000):
            write(root / f"build/{number // 500}/{number}.md", "")
        row(
            "The same save among 5,000 projects and 100,000 ignored files",
            _saving(client, path, 100),
            alone,
            "≤ 2×",
        )


def responsiveness(root: Path) -> None:
    projects(root, 1)
    config, test = (
        write(root / ".pcheck/checks.yaml", "extends: spir\ntest_command: sleep 30\n"),
        write(root / "test_a.py", ""),
    )
    with Client(SERVER, root) as client:
        client.open(config, "yaml")
        client.open(test, "python")
        client.idle()
        client.save(test, "# Saved\n")
        client.until(lambda message: message.get("method") == "pcheck/status" and message["params"]["busy"])
        times = medians([partial(client.at, method, config, 0, 3) for method in ("hover", "completion")], 30)
    row("Hover or completion while a 30 s check runs", max(times), None, "≤ 50 ms")


def scale(root: Path) -> None:
    measured = []
    for number in (500, 5000):
        projects(root, number)
        process = subprocess.Popen([PCHECK], cwd=root, env=ENVIRONMENT, stdout=subprocess.DEVNULL)
        usage = os.wait4(process.pid, 0)[2]
        measured.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    row("Bare `pcheck`, 5,000 projects against 500: CPU time", measured[1][0], measured[0][0], "≤ 11×", "s")
    row("The same: peak memory", measured[1][1], measured[0][1], "≤ 11×", "MB")


def model(root: Path) -> None:
    sys.path.insert(0, str(CHECKOUT / "tests"))
    from support.model import Model

    path, endpoint = projects(root, 1), Model()
    (whole,) = medians([lambda: run(root, PCHECK, "spec_ready", "--no-cache", **endpoint.environment)], 5)
    row("An uncached question, whole process, instant loopback model", whole, None, "< 2 s")
    with Client(SERVER, root, **endpoint.environment) as client:
        client.open(path, "markdown")
        client.idle()
        numbers = count()
        (warm,) = medians([lambda: (client.save(path, f"{SPEC}{next(numbers)}"), client.idle())], 9)
    row("The same in the server, save to the model's verdict", warm, None, "< 2 s")


def main() -> None:
    print(HEADING)
    for part in (authoring, processes, saves, responsiveness, scale, cycles, model):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                signal.alarm(900)  # A server that never answers must not hang the run.
                part(Path(folder).resolve())


if __name__ == "__main__":
    main()
