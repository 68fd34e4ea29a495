"""Codev as it is today: a status file for each project, and five ways of working."""

import pytest

from support.repo import PLAN, READY_PLAN, READY_SPEC, SPEC

STATUS = "codev/projects/7-export/status.yaml"
DRAFT = READY_SPEC.replace("Approved", "Draft").partition("## Consultation")[0]
APPROVED = "protocol: spir\ngates:\n  spec-approval:\n    status: approved\n"
SHORT_PLAN = (
    "# Export\n\nWrite each row as a line.\n\n## Test Plan\n\nExport two rows, and count three lines.\n"
)


def board(repo, *arguments):
    return {(report.protocol, report.project) for report in repo.json(*arguments).reports}


@pytest.fixture
def mixed(repo):
    repo.write("codev/specs/1-login.md", READY_SPEC)
    repo.write("codev/plans/1-login.md", READY_PLAN)
    repo.write("codev/plans/2-retry.md", SHORT_PLAN)
    repo.write("codev/specs/3-search.md", DRAFT)
    for folder, protocol in {
        "1-login": "spider",
        "2-retry": "pir",
        "3-search": "aspir",
        "4-colours": "air",
        "bugfix-2-crash": "bugfix",
        "5-typo": "bugfix",
        "6-idea": "experiment",
    }.items():
        repo.write(f"codev/projects/{folder}/status.yaml", f"protocol: {protocol}\nphase: implement\n")
    return repo


MIXED = {("spir", "1"), ("pir", "2"), ("aspir", "3"), ("air", "4"), ("bugfix", "2"), ("bugfix", "5")}


@pytest.mark.parametrize("own", [None, "extends: spir\n"])
def test_the_status_file_gives_each_project_its_protocol(mixed, own):
    if own:
        mixed.protocol(own)

    assert board(mixed) == MIXED


def test_a_teams_protocol_stands_in_for_the_one_that_it_extends(mixed):
    mixed.write("codev/protocols/quick/checks.yaml", "extends: pir\n")

    assert board(mixed) == MIXED - {("pir", "2")} | {("quick", "2")}


def test_a_protocol_written_from_scratch_takes_only_what_it_claims(mixed):
    mixed.write("codev/plans/8-tidy.md", "# Chore: Tidy\n")
    mixed.write(
        "codev/protocols/chore/checks.yaml",
        "claims: {heading: ^Chore}\nchecks:\n  it: {type: file_exists, pattern: 'codev/plans/{project}-*.md'}\n",
    )

    assert board(mixed) == MIXED | {("chore", "8")}


@pytest.mark.parametrize("pattern", ["codev/specs/{project}-*.md", "codev/specs/{project}.md"])
def test_a_protocol_that_replaces_the_bundled_one_does_not_have_its_specs_judged_twice(repo, pattern):
    repo.write(SPEC, READY_SPEC)
    repo.protocol(f"name: ours\nchecks:\n  it: {{type: file_exists, pattern: '{pattern}'}}\n")

    assert repo.report().protocol == "ours"


def test_a_gate_of_the_whole_repository_keeps_its_name_on_a_projects_branch(repo):
    repo.write(SPEC, DRAFT)
    repo.protocol("checks:\n  it: {type: file_exists, pattern: codev}\ngates:\n  spec_ready: {all: [it]}\n")
    repo.git("checkout", "-qb", "7-export")

    assert repo.report("spec_ready").outcome == "pass"
    assert board(repo) == {("default", None), ("spir", "0007")}


def test_a_gate_is_not_asked_of_a_project_whose_protocol_lacks_it(mixed):
    assert board(mixed, "spec_ready", "--all") == {("spir", "1"), ("aspir", "3")}
    assert "project 4 follows air" in mixed.pcheck("spec_ready", "--project", "4").err
    assert mixed.report("spec_ready", "--project", "4", "--protocol", "spir").outcome == "fail"


@pytest.mark.parametrize(
    ("gate", "project"), [("plan_ready", "2"), ("spec_ready", "3"), ("diagnosed", "bugfix-2")]
)
def test_a_protocol_asks_only_for_what_codev_does(mixed, gate, project):
    assert mixed.report(gate, "--project", project).outcome == "pass"


def test_a_bug_is_not_diagnosed_while_it_is_being_investigated(repo):
    repo.write("codev/projects/bugfix-7-crash/status.yaml", "protocol: bugfix\nphase: investigate\n")

    assert repo.report("diagnosed").outcome == "fail"


def test_a_pir_plan_waits_for_a_person(repo):
    repo.write(PLAN, SHORT_PLAN)
    repo.write(STATUS, "protocol: pir\ngates:\n  plan-approval: {status: pending}\n")
    assert repo.report("build_ready").outcome == "fail"

    repo.replace(STATUS, "pending", "approved")

    assert repo.report("build_ready").outcome == "pass"


@pytest.mark.parametrize(("when", "outcome"), [("2026-03-04", "pass"), ("not yet", "fail")])
def test_a_date_in_its_header_approves_a_pir_plan(repo, when, outcome):
    title, _, rest = SHORT_PLAN.partition("\n")
    repo.write(PLAN, f"{title}\n\n**Approved**: {when}\n{rest}")
    repo.write(STATUS, "protocol: pir\n")

    assert repo.report("build_ready").outcome == outcome


def test_a_recorded_approval_counts_until_a_sign_off_says_otherwise(repo):
    repo.write(SPEC, DRAFT)
    repo.write(STATUS, APPROVED)
    assert repo.check("spec_human_reviewed").outcome == "pass"

    repo.pcheck("approve", "spec_human_reviewed", "--reject", "--reason", "Too vague")
    assert repo.check("spec_human_reviewed").outcome == "fail"

    repo.pcheck("approve", "spec_human_reviewed")
    repo.append(SPEC, "Exports are also emailed.\n")
    assert "has lapsed" in repo.check("spec_human_reviewed").reason


def test_a_consultation_that_codev_ran_need_not_be_in_the_spec(repo):
    repo.write(SPEC, DRAFT)
    assert repo.check("spec_consultation_complete").outcome == "fail"

    repo.write("codev/projects/7-export/7-specify-iter1-rebuttals.md", "Gemini asked about empty accounts.\n")

    assert repo.check("spec_consultation_complete").outcome == "pass"


@pytest.mark.parametrize(
    "damage", ["", "protocol: [pir\n", "- pir\n", "protocol: pir\nprotocol: air\n", b"\xff\0\0"]
)
def test_a_damaged_status_file_is_named_and_harms_no_other_project(mixed, damage):
    path = "codev/projects/3-search/status.yaml"
    before = mixed.write(path, damage).read_bytes()

    result = mixed.check("status_readable", "--project", "3")

    assert result.outcome != "pass"
    assert path in result.findings[0].message
    assert board(mixed) >= MIXED - {("aspir", "3")}
    assert (mixed.root / path).read_bytes() == before


def test_a_spec_may_be_named_by_its_number_alone(repo):
    repo.write("codev/specs/0009.md", READY_SPEC)
    repo.write("codev/specs/README.md", "# Specs\n")

    report = repo.report("spec_ready")

    assert (report.project, report.outcome) == ("0009", "pass")


@pytest.mark.parametrize("name", ["7-export", "7-code-review"])
@pytest.mark.parametrize(
    "ending", ["-review", ".review-gemini", "-iter2", "-iteration-1-rebuttals", "-spike"]
)
def test_a_file_beside_the_spec_is_not_a_second_spec(repo, name, ending):
    repo.write(f"codev/specs/{name}.md", READY_SPEC)
    repo.write(f"codev/specs/{name}{ending}.md", "# Notes\n\nThe limit is TBD.\n")

    assert repo.report("spec_ready").outcome == "pass"


def test_pull_requests_under_references_are_no_order_of_work(repo):
    repo.write(SPEC, READY_SPEC + "\n## References\n\n- PR #3: the accounts API\n- PR #4: its tests\n")

    assert repo.check("spec_no_implementation_phases").outcome == "pass"


LIST = """
    # Projects

    ```yaml
    not: [yaml
    ```

    ```yaml
    - id: '0007'
      status: {}
    - id: 8
      status: integrated
    ```
"""


@pytest.mark.parametrize(
    ("path", "text", "stage"),
    [
        (STATUS, "protocol: spir\nphase: implement\n", "active"),
        (STATUS, "protocol: spir\nphase: verified\n", "finished"),
        (STATUS, "protocol: pir\nphase: review\npr_history:\n  - merged: true\n", "finished"),
        ("codev/reviews/0007-export.md", "# Review\n", "finished"),
        ("codev/projectlist.md", LIST.format("integrated"), "finished"),
        ("codev/projectlist.md", LIST.format("planned"), "active"),
    ],
)
def test_codevs_own_records_say_what_has_shipped(repo, path, text, stage):
    repo.write(SPEC, DRAFT)
    repo.write(path, text)
    repo.commit()

    assert repo.report().stage == stage
