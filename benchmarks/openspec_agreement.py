"""How often pcheck agrees with `openspec validate`, on the inputs of OpenSpec's own validator tests.

    python benchmarks/openspec_agreement.py OPENSPEC_CHECKOUT

It runs those tests in a temporary copy to capture their inputs, so it needs `npm install` in this folder first.
"""

import argparse
import json
import shutil
import sys
import tempfile
from pathlib import Path

from harness import CHECKOUT, pcheck_json, run, write

HERE = CHECKOUT / "benchmarks"
GATES = {"spec": "spec_valid", "change": "change_ready"}
# `openspec validate` judges neither of these, and pcheck's gate needs both.
PROPOSAL = (
    "## Why\n\nMembers keep books past the due date, and others wait for weeks.\n\n"
    "## What Changes\n\n- Charge a fee.\n"
)
TASKS = "- [ ] 1.1 Charge the fee\n"
VITEST_CONFIG = (
    "export default { test: { include: ['test/core/validation*.test.ts'], setupFiles: ['./capture.mjs'] } };"
)


def capture(checkout: Path, modules: Path, scratch: Path) -> list[Path]:
    """A repository for each distinct input."""
    copy, captured = scratch / "openspec", scratch / "captured"
    captured.mkdir()
    for name in ("src", "test", "schemas"):
        shutil.copytree(checkout / name, copy / name)
    shutil.copy(checkout / "package.json", copy)
    shutil.copy(HERE / "openspec_capture.mjs", copy / "capture.mjs")
    (copy / "node_modules").symlink_to(modules)
    write(copy / "vitest.config.mjs", VITEST_CONFIG)
    output = run(copy, modules / ".bin/vitest", "run", CAPTURED=str(captured), NO_COLOR="1")
    print(*(line.strip() for line in output.splitlines() if line.strip().startswith("Tests ")))
    distinct = {content_of(case): case for case in sorted(captured.iterdir(), key=test_of)}
    return list(distinct.values())


def test_of(case: Path) -> str:
    return str(json.loads((case / "case.json").read_text("utf-8"))["test"])


def content_of(case: Path) -> tuple[tuple[str, bytes], ...]:
    paths = sorted((case / "openspec").rglob("*"))
    return tuple(
        (str(path.relative_to(case)), path.read_bytes() if path.is_file() else b"") for path in paths
    )


def verdicts(case: Path, modules: Path) -> tuple[bool, bool]:
    """Whether OpenSpec accepts the input, and whether pcheck does."""
    kind = case.name.partition("-")[0]
    if kind == "change":
        write(case / "openspec/changes/subject/proposal.md", PROPOSAL)
        write(case / "openspec/changes/subject/tasks.md", TASKS)
    answer = json.loads(run(case, modules / ".bin/openspec", "validate", "subject", "--type", kind, "--json"))
    ours = pcheck_json(case, GATES[kind], "--project", "subject", "--protocol", "openspec", "--offline")
    is_valid = "items" in answer and answer["items"][0]["valid"]
    return is_valid, ours["reports"][0]["outcome"] == "pass"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="a checkout of Fission-AI/OpenSpec")
    parser.add_argument(
        "--modules", type=Path, default=HERE / "node_modules", help="where npm put the packages"
    )
    arguments = parser.parse_args()
    modules = arguments.modules.resolve()
    if not (modules / ".bin/vitest").exists():
        sys.exit(f"vitest is not in {modules}. Run `npm install` in {HERE}.")
    if not (arguments.checkout / "src/core/validation").is_dir():
        sys.exit(f"{arguments.checkout} is not a checkout of OpenSpec: it has no src/core/validation.")
    with tempfile.TemporaryDirectory() as scratch:
        cases = capture(arguments.checkout, modules, Path(scratch))
        if not cases:
            sys.exit(
                "OpenSpec's tests gave its validator no input. Check that they run with this version of Node."
            )
        agreed = rejected = 0
        for case in cases:
            theirs, ours = verdicts(case, modules)
            agreed += theirs == ours
            rejected += not theirs
            if theirs != ours:
                print(f"Only {'OpenSpec' if theirs else 'pcheck'} accepts: {test_of(case)}")
    print(
        f"Agreed on {agreed} of {len(cases)} inputs, {agreed / len(cases):.1%}. OpenSpec rejects {rejected}."
    )


if __name__ == "__main__":
    main()
