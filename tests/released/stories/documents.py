"""Specs and plans in each of the four layouts, and the commands that judge and sign them."""

import json
import re

SPEC = """\
# Late fees

## Problem

Members keep books past the due date, and others wait.

## Requirements

- **FR-001**: The library MUST charge 20 cents for each day that a book is late.

## Success Criteria

- [ ] A book returned 3 days late costs 60 cents.
- [ ] A book returned on its due date costs 0 cents.
"""
UNFINISHED_SPEC = SPEC + "\n## Limits\n\nThe highest fee is TBD.\n"
CODEV = {
    ".pcheck/checks.yaml": "extends: spir\ntest_command: sh tests.sh\n",
    "tests.sh": "printf 'TAP version 13\\n1..1\\nok 1 - charges a fee\\n'\n",
    "codev/specs/0001-late-fees.md": SPEC,
    "codev/specs/0002-limits.md": UNFINISHED_SPEC,
}
SPECKIT = {
    ".specify/memory/constitution.md": "# Constitution\n\nTests come first.\n",
    "specs/001-fees/spec.md": SPEC + "\nFees stop at [NEEDS CLARIFICATION: which sum?].\n",
    "specs/001-fees/tasks.md": "# Tasks\n\n- [ ] T001 Charge the fee of FR-001 in fees.py\n",
}
OPENSPEC = {
    "openspec/changes/add-fees/proposal.md": (
        "## Why\n\nMembers keep books past the due date, and others wait for weeks.\n\n"
        "## What Changes\n\n- Charge a fee for each late day.\n"
    ),
    "openspec/changes/add-fees/tasks.md": "## 1. Fees\n\n- [ ] 1.1 Charge the fee\n",
    "openspec/changes/add-fees/specs/fees/spec.md": (
        "## ADDED Requirements\n\n### Requirement: Late fee\n\nThe library SHALL charge 20 cents a day.\n"
    ),
}
KIRO = {
    ".kiro/specs/fees/requirements.md": """\
# Requirements Document

## Requirements

### Requirement 1

**User Story:** As a librarian, I want late fees, so that books come back.

#### Acceptance Criteria

1. WHEN a book is 3 days late THEN the system SHALL charge 60 cents
2. WHEN a book is on time THEN the system SHALL charge 0 cents
""",
    ".kiro/specs/fees/tasks.md": "# Implementation Plan\n\n- [ ] 1. Charge the fee\n  - _Requirements: 1.1_\n",
}
QUESTION_FOR_A_MODEL = (
    "checks:\n  kind:\n    type: llm_check\n    file: specs/fees.md\n    question: Is it kind?\n"
)
MISSPELT_CHECKS = "checks:\n  notes:\n    type: file_exist\n    pattern: NOTES.md\n"


def annotations(text):
    found = []
    for severity, properties, message in re.findall(r"^::(\w+) ?(.*?)::(.*)$", text, re.M):
        fields = dict(each.split("=", 1) for each in properties.split(",") if each)
        found.append({"severity": severity, **fields, "message": message})
    return {"annotations": found}


def sarif(text):
    log = json.loads(text)
    for run in log["runs"]:
        run["tool"]["driver"].pop("version", None)
        for result in run["results"]:
            result.pop("ruleIndex", None)  # It moves when a rule is added.
    return log


def codev(stage):
    stage.start(CODEV)
    stage.json("check")
    stage.json("spec_ready --project 2", exits=1)
    stage.json("--next --project 2")
    stage.json("check tests_pass --project 1 --offline --no-cache", exits=0)
    stage.json("spec_human_reviewed --all", exits=1)
    stage.json("no_such_gate --project 1", exits=2)
    stage.run("spec_ready --project 2 --format sarif", read=sarif)
    stage.json("approve spec_human_reviewed --project 1 --reason Agreed")
    stage.json("approve spec_defines_what_not_how --project 1 --reject --reason Vague")
    stage.json("spec_ready --project 1")
    stage.write({"codev/specs/0002-limits.md": UNFINISHED_SPEC + "\nFees are in cents.\n"})
    stage.commit("Name the unit", allowed=True)
    stage.json("spec_no_unresolved --changed-since HEAD~1")
    stage.run("spec_ready --project 2 --format github", read=annotations)


def layout(files):
    def story(stage):
        stage.start(files)
        stage.json("--all")

    return story


def set_up(stage):
    stage.start({"specs/fees.md": SPEC})
    stage.run("init generic", exits=0)
    stage.run("init generic")
    stage.json("validate", exits=0)
    stage.run("trust", exits=0)
    stage.run("trust --revoke", exits=0)
    stage.write({".pcheck/checks.yaml": QUESTION_FOR_A_MODEL})
    stage.json("kind --offline", exits=3)
    stage.write({".pcheck/checks.yaml": MISSPELT_CHECKS})
    stage.json("validate .pcheck/checks.yaml", exits=1)
    stage.json("check -C specs", exits=2)


def claude_hook(stage):
    def send(event, tool, **details):
        message = {"hook_event_name": event, "cwd": str(stage.root), "session_id": "1", "tool_name": tool}
        stage.run("hook claude", read=json.loads, stdin=json.dumps({**message, "tool_input": details}))

    stage.start(CODEV)
    send("PostToolUse", "Edit", file_path=str(stage.root / "codev/specs/0002-limits.md"))
    send("PreToolUse", "Bash", command="pcheck approve spec_human_reviewed")
    send("PreToolUse", "Bash", command="ls")


def leave_signed_and_trusted(stage):
    stage.start(CODEV)
    stage.json("approve spec_human_reviewed --project 1 --reason Agreed", exits=0)
    stage.run("trust", exits=0)


def stored_sign_off(stage):
    stage.restore("signed-and-trusted")
    stage.json("spec_human_reviewed --project 1", exits=0)
    stage.replace("codev/specs/0001-late-fees.md", "20 cents", "90 cents")
    stage.json("spec_human_reviewed --project 1", exits=1)


STATES = {"signed-and-trusted": leave_signed_and_trusted}
STORIES = {
    "codev": codev,
    "speckit": layout(SPECKIT),
    "openspec": layout(OPENSPEC),
    "kiro": layout(KIRO),
    "set-up": set_up,
    "claude-hook": claude_hook,
    "stored-sign-off": stored_sign_off,
}
