"""A Spec Kit project whose tasks a test can tick."""

TASKS = "specs/001-till/tasks.md"
SPEC = """\
# Feature: Till

## User Scenarios

Given a basket, when the buyer pays, then one receipt is printed.

## Requirements

- **FR-001**: The till MUST print one receipt.

## Success Criteria

- **SC-001**: A receipt prints within 2 seconds.
"""


def start_till(repo):
    repo.write("specs/001-till/spec.md", SPEC)
    repo.write(
        "specs/001-till/plan.md",
        "# Plan: Till\n\n## Technical Context\n\nPython 3.11 with pytest, and no storage.\n",
    )
    repo.write("src/basket.py", "class Basket:\n    def export_rows(self):\n        return []\n")
    tick(repo)


def tick(repo, *tasks):
    """The first task, on line 3, is always there and always true."""
    lines = ["T000 Create src/basket.py (FR-001)", *tasks]
    repo.write(TASKS, "# Tasks\n\n" + "".join(f"- [x] {line}\n" for line in lines))


def underlined(repo):
    result = repo.check("ticks_backed")
    assert result.outcome == "pass"
    return [repo.words(finding) for finding in result.findings]
