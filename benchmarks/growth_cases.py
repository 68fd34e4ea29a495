"""The repositories that growth.py measures, each at any size."""

from collections.abc import Callable
from dataclasses import dataclass

Files = dict[str, str]
SPEC, PLAN = "codev/specs/1-a.md", "codev/plans/1-a.md"
PROTOCOL = ".pcheck/checks.yaml"


@dataclass
class Case:
    name: str
    size: int
    files: Callable[[int], Files]
    arguments: tuple[str, ...] = ("--all",)
    opened: str | None = None
    """The file to open in the language server, which is then measured in place of the command."""
    signed: Callable[[int], Files] | None = None
    """The files as they were signed off."""


def each(template: str, size: int) -> str:
    return "".join(template.format(n=n, next=n + 1, last=size) for n in range(1, size + 1))


def document(name: str, size: int, text: Callable[[int], str]) -> Case:
    """Read by every check of `spir`, as a spec and as a plan."""
    return Case(
        name, size, lambda n: dict.fromkeys((SPEC, PLAN), f"# A\n\n## Acceptance Criteria\n\n{text(n)}\n")
    )


def coverage(name: str, task: str, *, opened: str | None = None) -> Case:
    def files(size: int) -> Files:
        return {
            PROTOCOL: "checks:\n  covered: {type: coverage, file: spec.md, by: [tasks.md]}\n",
            "spec.md": each("- FR-{n:05}: It must do {n}.\n", size),
            "tasks.md": each(task, size),
        }

    return Case(name, 1000, files, ("covered",), opened)


def kiro(size: int) -> Files:
    requirement = "### Requirement {n}\n\n1. WHEN asked THEN it SHALL do {n}.\n2. It SHALL say {n}.\n\n"
    return {
        ".kiro/specs/a/requirements.md": "# Requirements\n\n" + each(requirement, size),
        ".kiro/specs/a/tasks.md": each("- [ ] {n}. Do it\n  - Requirements: {n}.1, {n}.3\n", size),
    }


def openspec(size: int) -> Files:
    requirement = (
        "### Requirement: Export {n} rows\n\nIt SHALL.\n\n#### Scenario: Case {n}\n\n- WHEN a THEN b\n\n"
    )
    return {
        "openspec/specs/a/spec.md": "# A\n\n## Requirements\n\n" + each(requirement, size),
        "openspec/changes/c/proposal.md": "## Why\n\nPeople ask for it.\n",
        "openspec/changes/c/specs/a/spec.md": "## MODIFIED Requirements\n\n" + each(requirement, size),
        "openspec/changes/c/tasks.md": each("- [ ] Export {n} rows (Requirement: Import {n})\n", size),
    }


def edited(line: str) -> Callable[[int], Files]:
    return lambda size: {SPEC: "# A\n\n" + each("Line {n}.\n" + line, size)}


def short_rows(size: int) -> str:
    return "|h" * 100 + "|\n" + "|-" * 100 + "|\n" + "|c\n" * (size // 100)


CASES = [
    coverage("Requirements, each with a reference", "- [ ] Do FR-{n:05}\n"),
    coverage("Ranges that overlap", "- [ ] Do FR-{n:05} to FR-{last:05}\n"),
    coverage("Unknown references", "- [ ] Do FR-9{n:05}\n"),
    coverage(
        "Sections that rule a requirement out", "## Deferred\n\nFR-{n:05}\n\n## Work\n\nFR-{next:05}\n\n"
    ),
    Case("Kiro's numbered requirements", 500, kiro),
    Case("OpenSpec's named and amended requirements", 500, openspec),
    document("Markers on one line", 1000, lambda n: "The loan is late and the fee is TBD. " * n),
    document("Placeholders on one line", 1000, lambda n: "The fee is [describe it] or <some sum>. " * n),
    document("Inline code on one line", 1000, lambda n: "Call `do_it()` in src/it.py now. " * n),
    document(
        "Questions on one line", 1000, lambda n: "## Open Questions\n\n- " + 'Is it "so" when given? ' * n
    ),
    document("Spaces on one line", 10_000, lambda n: "**Bold**" + " " * n + "word"),
    document("Table cells", 5000, lambda n: "|a|b|c|d|e|\n|-|-|-|-|-|\n" + each("|{n}|b|c|d|e|\n", n // 5)),
    document("Table cells in one row", 2000, lambda n: "|h" * n + "|\n" + "|-" * n + "|\n" + "|k: v" * n),
    document("Table cells left out of short rows", 20_000, short_rows),
    document("The same, past the limit", 200_000, short_rows),
    document("Nested lists", 10, lambda n: each("- " * n + "Item {n} is TBD\n", 20)),
    document("Nested lists, past the limit", 100_000, lambda n: "- " * n + "Item"),
    document("Nested quotes", 10_000, lambda n: ">" * n + " Quoted"),
    document("Nested emphasis", 2000, lambda n: "*a _b " * n + "c" + " b_ a*" * n),
    document("Nested brackets", 2000, lambda n: "[" * n + "a" + "]" * n),
    document("Unclosed brackets", 1000, lambda n: "[a (b {{c <d " * n),
    document("Headings", 500, lambda n: each("## Phase {n}\n\n### Scope\n\n#### Notes\n\nDo {n}.\n\n", n)),
    Case(
        "Lines changed since a sign-off",
        500,
        edited("New {n}.\n"),
        ("spec_human_reviewed", "--project", "1"),
        signed=edited("Old {n}.\n"),
    ),
    coverage("Server: findings on one line", "FR-9{n:05} is 😀 and unknown. ", opened="tasks.md"),
    coverage("Server: references from a range", "FR-{n:05} to FR-{last:05}\n", opened="tasks.md"),
]
