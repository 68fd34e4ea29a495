import json

import pytest

from support.cycle import CODE
from support.repo import READY_SPEC, SPEC, Repo

SARIF = {
    "version": "2.1.0",
    "runs": [
        {
            "tool": {
                "driver": {
                    "name": "scanner",
                    "rules": [{"id": "SQL-1", "properties": {"security-severity": "8.8"}}],
                }
            },
            "results": [{"ruleId": "SQL-1", "level": "warning"}, {"ruleId": "LOG-2", "level": "note"}],
        }
    ],
}


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ("- SQL-1: fixed with a bound parameter.\n", "does not address LOG-2"),
        ("- SQL-1: will be fixed soon.\n- LOG-2: accepted.\n", "SQL-1 is high and still open"),
        ("- [ ] SQL-1 fixed\n- LOG-2: accepted.\n", "still open"),
        ("- SQL-1\n- LOG-2: TBD\n", "says nothing about it"),
        ("## SQL-1\n\nA false positive: the value is a constant.\n\n## LOG-2\n\nAccepted.\n", "VERIFIED"),
    ],
)
def test_a_security_audit_needs_a_plan_that_leaves_nothing_severe_open(work, plan, said):
    work.ok("declare", "SECURITY_AUDIT")
    work.write("out/results.sarif", json.dumps(SARIF))
    work.write("notes/fixes.md", plan)

    assert said in work.pcheck("evidence", "add", "out/results.sarif", "notes/fixes.md").out


@pytest.mark.parametrize(
    ("report", "outcome"),
    [
        ({"results": [{"test_id": "B608", "issue_severity": "HIGH"}]}, "fail"),
        ({"results": [{"check_id": "x", "extra": {"severity": "WARNING"}}]}, "pass"),
        ({"vulnerabilities": {"left-pad": {"name": "left-pad", "severity": "critical"}}}, "fail"),
        ({"dependencies": [{"name": "x", "vulns": [{"id": "PYSEC-1"}]}]}, "fail"),
        (
            {
                "SchemaVersion": 2,
                "Results": [{"Vulnerabilities": [{"VulnerabilityID": "CVE-1", "Severity": "LOW"}]}],
            },
            "pass",
        ),
        ({"Issues": []}, "pass"),
        ({"runs": []}, "undecided"),
        ({}, "undecided"),
        ([], "undecided"),
    ],
)
def test_scan_reports(repo, report, outcome):
    repo.protocol("checks:\n  it: {type: scan, file: scan.json}\n")
    repo.write("scan.json", json.dumps(report))

    assert repo.check("it").outcome == outcome


def test_a_code_review_needs_a_checklist_and_a_sign_off_on_this_content(work):
    work.ok("declare", "CODE_REVIEW")
    work.fix()
    work.write("review_checklist.md", "- [x] Read it\n- [ ] Ran it\n")
    assert work.pcheck("evidence", "verify").code == 1
    work.replace("review_checklist.md", "[ ]", "[x]")
    work.ok("evidence", "run")

    work.ok(*work.json("status").next.command[1:])
    work.ok("evidence", "verify")
    assert work.ruling() == "ALLOW"

    work.append(CODE, "LATER = 1\n")
    assert "has lapsed" in work.pcheck("evidence", "verify").out
    assert work.ruling() == "GUIDE"


def test_a_team_writes_its_own_cycle(work):
    work.write(
        "protocols/migration/checks.yaml",
        """
        checks:
          applies: {type: command, run: test -s schema.sql}
        evidence:
          schema_changed: {changed: "*.sql", unchanged: tests}
          applied: {check: applies, after: schema_changed}
        """,
    )
    work.ok("declare", "migration")
    assert "no *.sql has changed" in work.pcheck("evidence", "run", "schema_changed").out
    work.write("schema.sql", "create table t (n int);\n")

    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


def test_a_commit_gate_judges_the_staged_documents(work):
    work.protocol("extends: spir\ncommit_gate: spec_ready\n")
    work.write(SPEC, READY_SPEC + "\nTODO\n")
    work.git("add", "-A")
    work.write(SPEC, READY_SPEC)
    assert work.pcheck("hook", "pre-commit").out.startswith("GUIDE: spec_ready does not pass for 0007")

    assert work.ruling() == "ALLOW"


def test_a_commit_gate_may_not_need_a_command(work):
    work.protocol("extends: spir\ncommit_gate: pr_ready\n")

    assert '2:14: the commit gate needs "tests_pass"' in work.pcheck("validate").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["declare", "TDD"], 'did you mean "TDD_CYCLE"'),
        (["declare", "spir"], "has no evidence steps"),
        (["declare", "TDD_CYCLE", "--evidence", "red"], 'has no step "red"'),
        (["evidence", "inspect", CODE], "calc.py is in no format"),
        (["evidence", "inspect", "absent.log"], "absent.log cannot be read"),
    ],
)
def test_wrong_usage(work, arguments, said):
    run = work.pcheck(*arguments)

    assert (run.code, said in run.err) == (2, True), run


def test_outside_git_it_says_why_not(tmp_path):
    assert "not in a git repository" in Repo(tmp_path).pcheck("status").err


def test_git_protocol_is_the_same_program(work):
    assert work.run("git", "protocol", "declare", "TDD_CYCLE").out.startswith("PROTOCOL_DECLARED")


@pytest.mark.parametrize(
    ("entry", "outcome"),
    [
        ("B602 [HIGH] fixed by passing a list of arguments", "pass"),
        ("B602: not exploitable, as the input is a constant", "pass"),
        ("B602: has not been fixed", "fail"),
        ("B602: hasn't been fixed", "fail"),
        ("B602: should be fixed next sprint", "fail"),
        ("B602: not a false positive", "fail"),
        ("B101 is fixed. B602 is harder.", "fail"),
    ],
)
def test_a_severe_alert_is_closed_only_by_words_that_say_so(repo, entry, outcome):
    alert = {"test_id": "B602", "issue_severity": "HIGH", "filename": "a.py", "line_number": 1}
    repo.write(
        "scan.json",
        json.dumps(
            {
                "results": [alert, alert | {"test_id": "B101", "issue_severity": "LOW"}],
                "errors": [],
                "metrics": {},
            }
        ),
    )
    repo.write("plan.md", f"- B101: we accept asserts\n- {entry}\n")
    repo.protocol("checks:\n  secure: {type: scan, file: scan.json, plan: plan.md}\n")

    assert repo.check("secure").outcome == outcome
