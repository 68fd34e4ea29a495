"""A library whose specs are kept with OpenSpec, and the pieces of its documents."""

import pytest

CHANGE = "openspec/changes/fees"
DELTA = f"{CHANGE}/specs/loans/spec.md"
SETTINGS = f"{CHANGE}/.openspec.yaml"
SPEC = "openspec/specs/loans/spec.md"
PROPOSAL = (
    "## Why\n\nMembers keep books past the due date, and others wait for weeks.\n\n"
    "## What Changes\n\n- Charge a fee.\n"
)
PURPOSE = "# Loans\n\n## Purpose\n\nMembers borrow books for three weeks, and bring them back.\n\n## Requirements\n\n"


def scenario(name="Usual"):
    return f"#### Scenario: {name}\n\n- **WHEN** a member asks\n- **THEN** it is done\n\n"


def requirement(name, says="The library SHALL allow it.", scenarios=None):
    return f"### Requirement: {name}\n\n{says}\n\n{scenario() if scenarios is None else scenarios}"


def added(name, **details):
    return "## ADDED Requirements\n\n" + requirement(name, **details)


def modified(name, **details):
    return "## MODIFIED Requirements\n\n" + requirement(name, **details)


def removed(*names):
    return "## REMOVED Requirements\n\n" + "".join(f"- `### Requirement: {name}`\n" for name in names) + "\n"


def renamed(old, new):
    return f"## RENAMED Requirements\n\n- FROM: `### Requirement: {old}`\n- TO: `### Requirement: {new}`\n\n"


@pytest.fixture
def library(repo):
    repo.write(SPEC, PURPOSE + requirement("Borrow") + requirement("Renew"))
    repo.write(f"{CHANGE}/proposal.md", PROPOSAL)
    repo.write(f"{CHANGE}/tasks.md", "- [ ] 1.1 Charge the fee\n")
    repo.write(DELTA, added("Late fee"))
    return repo


def verdict(repo, member="change_ready", project="fees"):
    """The outcome, and the rule of each finding that is shown. OpenSpec has no opinion on wording."""
    report = repo.report("check", member, "--project", project)
    checks = [check for check in report.checks if check.id != "requirements_worded_well"]
    return report.outcome, [finding.rule for check in checks for finding in check.findings]


def define_schema(repo, *documents, more=""):
    artifacts = "".join(f"  - {{generates: '{each}', template: '{each}'}}\n" for each in documents)
    repo.write("openspec/schemas/quick/schema.yaml", f"name: quick\nartifacts:\n{artifacts}{more}")
    repo.write("openspec/config.yaml", "schema: quick\n")
