"""Times `pcheck trace` on made-up repositories with four tests to a requirement, each with a stored result.

python benchmarks/trace_scale.py
"""

import resource
import tempfile
from pathlib import Path

from harness import PCHECK, git, pcheck_json, run

TESTS_OF_A_REQUIREMENT = 4
SHAPES = [(50, 10), (500, 10), (1, 500), (1, 5000)]
"""Projects, and the requirements of each."""


def write_project(root: Path, number: int, requirements: int) -> list[str]:
    """Returns a JUnit element for each of its tests."""
    project, ids = f"{number:03}-part", [f"FR-{each:04}" for each in range(1, requirements + 1)]
    folder = root / "specs" / project
    folder.mkdir(parents=True)
    (folder / "spec.md").write_text("# Part\n\n" + "".join(f"- **{each}**: It MUST work.\n" for each in ids))
    (folder / "tasks.md").write_text("".join(f"- [x] Build it ({each})\n" for each in ids))
    names = {f"test_{at}_{n}": each for at, each in enumerate(ids) for n in range(TESTS_OF_A_REQUIREMENT)}
    tests = (
        f'def {name}():\n    """Validates: {each}"""\n    assert works()\n' for name, each in names.items()
    )
    (root / f"test_{number}.py").write_text(
        f"# Feature: {project}\nfrom part import works\n" + "\n".join(tests)
    )
    return [f'<testcase classname="test_{number}" name="{name}"/>' for name in names]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(root: Path, projects: int, requirements: int) -> None:
    cases = [case for number in range(1, projects + 1) for case in write_project(root, number, requirements)]
    (root / "report.xml").write_text(f"<testsuite>{''.join(cases)}</testsuite>")
    (root / ".pcheck").mkdir()
    (root / ".pcheck/checks.yaml").write_text("extends: speckit\ntest_command: cat report.xml\n")
    for arguments in (("init", "-q"), ("add", "-A"), ("commit", "-qm", "Start")):
        git(root, *arguments)
    run(root, PCHECK, "trace", "--run")
    start = cpu_seconds()
    trace = pcheck_json(root, "trace")
    seconds = cpu_seconds() - start
    rows = [row for project in trace["projects"] for row in project["requirements"]]
    verified = sum(row["state"] == "verified" for row in rows)
    print(
        f"{projects} × {requirements} requirements, {len(cases)} tests: {verified} verified, {seconds:.1f} s of CPU"
    )


if __name__ == "__main__":
    for shape in SHAPES:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), *shape)
