"""A shop's specs, and a branch on which to change them."""

from dataclasses import dataclass

from support.repo import Repo

FOLDER = "specs/001-till"
SPEC, PLAN, TASKS = (f"{FOLDER}/{name}.md" for name in ("spec", "plan", "tasks"))
DOCUMENTS = {
    SPEC: """\
        # Till

        ## User Scenarios

        Given a buyer has paid, when the sale ends, then a receipt is printed.

        ## Requirements

        - **FR-001**: The till MUST print one receipt.
        - **FR-002**: The till MUST cut the paper.

        ## Success Criteria

        - **SC-001**: A receipt is printed within 2 seconds.
        """,
    PLAN: "# Plan\n\n## Technical Context\n\nPython 3.12, tested with pytest.\n",
    TASKS: "# Tasks\n\n- [ ] T001 Print the receipt (FR-001)\n- [ ] T002 Cut its paper (FR-002)\n",
}


@dataclass
class Shop(Repo):
    def add(self, *paths):
        for path in paths or DOCUMENTS:
            self.write(path, DOCUMENTS[path])

    def start(self, branch="topic"):
        """Commits what there is as the base, and starts a branch."""
        base = self.commit()
        self.git("checkout", "-qb", branch)
        return base

    def tick_all(self, path=TASKS):
        self.replace(path, "[ ]", "[x]")

    def move(self, old, new):
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / old).rename(self.root / new)

    def ci(self, *arguments, message="Work"):
        """Commits, and judges the documents."""
        self.commit(message)
        run = self.pcheck("ci", "--documents-only", "--format", "json", *arguments)
        assert run.code == {"pass": 0, "fail": 1, "undecided": 3}[run.json.outcome]
        return run.json


def findings(result):
    return [each for report in result.reports for check in report.checks for each in check.findings]


def blockers(result):
    return [each.rule for each in (*result.findings, *findings(result)) if each.blocks]


def gates(result):
    return [gate.id for report in result.reports for gate in report.gates]
