import pytest

from support.repo import PLAN, READY_PLAN, READY_SPEC, SPEC

CHECKS = """
checks:
  good: {type: file_exists, pattern: doc.md}
  bad: {type: file_exists, pattern: absent.md, fix: Write it.}
  unsure: {type: llm_check, file: doc.md, question: Clear?}
  advice: {type: file_exists, pattern: nice.md, optional: true}
  hint: {type: llm_check, file: doc.md, question: Kind?, optional: true}
  elsewhere: {type: file_exists, pattern: doc.md, only_if: other.md}
gates:
  broken: {all: [bad]}
"""


@pytest.mark.parametrize(
    ("gate", "code"),
    [
        ("all: [good]", 0),
        ("all: [good, advice]", 0),
        ("all: [good, unsure]", 3),
        ("all: [unsure, bad]", 1),
        ("all: [good, broken]", 1),
        ("any: [broken, good]", 0),
        ("any: [bad, unsure]", 3),
        ("any: [bad, advice]", 1),
        ("all: [good], any: [bad]", 1),
        ("any: [advice]", 1),
        ("any: [advice, hint]", 3),
        ("any: [advice, good]", 0),
        ("any: [elsewhere]", 3),
        ("any: [elsewhere, good]", 0),
        ("all: [elsewhere, good]", 0),
        ("all: [good], any: [elsewhere]", 3),
    ],
)
def test_a_gate_decides_the_exit_code(repo, gate, code):
    repo.write("doc.md", "# Doc\n")
    repo.protocol(f"{CHECKS}  it: {{{gate}}}\n")

    assert repo.pcheck("it").code == code


@pytest.mark.parametrize("holder", ["all", "any"])
@pytest.mark.parametrize(
    ("member", "outcome", "step"),
    [("advice", "fail", "Create nice.md."), ("elsewhere", "undecided", "none applies here. Create other.md")],
)
def test_a_choice_that_nothing_satisfies_closes_the_gate_above_it_too(repo, holder, member, outcome, step):
    repo.write("doc.md", "# Doc\n")
    repo.protocol(f"{CHECKS}  inner: {{any: [{member}]}}\n  outer: {{{holder}: [inner]}}\n")

    report = repo.report("outer")

    assert [(gate.id, gate.outcome) for gate in report.gates] == [("inner", outcome), ("outer", outcome)]
    assert step in report.next.title


def test_a_failed_choice_is_not_the_next_step_once_another_passes(repo):
    repo.write("doc.md", "# Doc\n")
    repo.protocol(f"{CHECKS}  it: {{any: [broken, good], guidance: {{pass: Ship it.}}}}\n")

    assert repo.report("--next").next.title == "Ship it."


def test_next_puts_a_failure_before_an_undecided_check_and_stops_at_that_gate(repo):
    repo.write("doc.md", "# Doc\n")
    repo.protocol(CHECKS.replace("all: [bad]", "all: [unsure, bad]") + "  later: {all: [good]}\n")

    report = repo.report("--next")

    assert [gate.id for gate in report.gates] == ["broken"]
    assert report.next == {"title": "Write it.", "path": "absent.md", "line": 1, "command": None}


def test_a_missing_file_is_reported_once_on_its_sibling(repo):
    repo.write(SPEC, READY_SPEC)

    report = repo.report("plan_ready")

    assert [c.id for c in report.checks if c.outcome == "fail"] == [
        "plan_exists",
        "plan_has_phases",
        "plan_no_unresolved",
        "plan_covers_spec",
    ]
    assert [(f.path, f.fix) for check in report.checks for f in check.findings] == [(SPEC, f"Create {PLAN}.")]


def test_a_document_is_not_asked_for_until_the_one_before_it_exists(repo):
    def missing(*arguments):
        return [
            f.fix for check in repo.report(*arguments).checks for f in check.findings if "Create" in f.fix
        ]

    repo.write("specs/001-tips/spec.md", READY_SPEC)
    assert missing("--project", "001-tips") == ["Create specs/001-tips/plan.md."]
    assert missing("tasks_exist") == ["Create specs/001-tips/tasks.md."]

    repo.write("specs/001-tips/plan.md", "# Plan\n")
    assert missing("--project", "001-tips") == ["Create specs/001-tips/tasks.md."]


def test_a_tick_needs_an_entry_in_both_documents_then_a_review(repo):
    entry = "\n## Amendments\n\n### TICK-001: Dates\n\nDates are written as ISO 8601.\n"
    repo.write(SPEC, READY_SPEC + entry)
    repo.write(PLAN, READY_PLAN)
    assert repo.report("--next").next.path == PLAN

    repo.append(PLAN, entry)

    assert repo.pcheck("amendment_ready").code == 0
    assert repo.report("review_written").next.path == "codev/reviews/0007-export-tick-001.md"


def test_a_bugfix_needs_a_cause_and_a_test_that_exists(repo):
    notes = "codev/reviews/bugfix-12-crash.md"
    repo.write(
        notes,
        "# Crash\n\n## Root Cause\n\nUnknown\n\n## Regression Test\n\n`tests/test_crash.py::test_empty`\n",
    )
    assert [repo.check(name).outcome for name in ("cause_written", "regression_test")] == ["fail", "fail"]

    repo.replace(notes, "Unknown", "An empty list was indexed.")
    repo.write("tests/test_crash.py", "def test_empty():\n    assert not []\n")
    repo.commit()

    assert repo.report("--next").next.title == "Open the pull request."
