import pytest

from support.notes import PROTOCOL, Notes


def library(tmp_path):
    repo = Notes.init(tmp_path / "library")
    repo.write("openspec/AGENTS.md", "Run openspec validate.\n")
    return repo


def half_built(tmp_path, *, days_ago=20, box="x"):
    repo = Notes.init(tmp_path / "notes")
    repo.protocol(PROTOCOL.replace("dormant_after_days: 30", "overtaken_by_building: [ready]"))
    repo.write("notes/tips/idea.md", "# Tips\n\nThe rate is TBD.\n")
    repo.write("notes/tips/plan.md", f"- [{box}] Design it\n- [ ] Build it\n- [ ] Ship it\n")
    repo.write("notes/vouchers/idea.md", "# Vouchers\n")
    repo.commit_at(days_ago)
    return repo


def test_the_board_only_counts_findings_that_the_building_has_overtaken(tmp_path):
    repo = half_built(tmp_path)

    tips = repo.json().reports[0]

    assert "→ built: tasks are open (and 1 older finding)" in repo.pcheck().out
    assert (tips.folded, tips.gates[0].outcome, tips.checks[0].findings) == (1, "fail", [])
    assert '"TBD" is unresolved' in repo.pcheck("--project", "tips").out
    assert repo.pcheck("ready", "--project", "tips").code == 1
    assert '"TBD" is unresolved' in repo.pcheck("--all").out


@pytest.mark.parametrize("state", ["recent", "not begun", "being edited"])
def test_nothing_is_overtaken_while_the_documents_may_still_change(tmp_path, state):
    repo = half_built(
        tmp_path, days_ago=2 if state == "recent" else 20, box=" " if state == "not begun" else "x"
    )
    if state == "being edited":
        repo.append("notes/tips/idea.md", "It is rounded.\n")

    assert "✗ ready: 1 finding to fix" in repo.pcheck().out


def test_a_living_spec_is_on_the_board_for_its_fault_and_not_for_its_old_wording(tmp_path):
    repo = library(tmp_path)
    for name in ("loans", "fees"):
        spec = (
            "# Spec\n\n## ADDED Requirements\n\n### Requirement: Notice\n\nIt SHALL send one if possible.\n"
        )
        repo.write(f"openspec/specs/{name}/spec.md", spec)
    repo.commit_at(20)

    board = repo.pcheck().out

    assert "spec_has_requirements" in board
    assert "requirements_worded_well" not in board
    assert '"if possible"' in repo.pcheck("--project", "loans").out


@pytest.mark.parametrize("markers", [["TBD", "???"], ["TBD", "???"] * 3])
def test_a_habit_is_one_finding_on_the_board(tmp_path, markers):
    repo = Notes.init(tmp_path / "notes")
    repo.protocol(PROTOCOL)
    repo.write(
        "notes/tips/idea.md", "# Tips\n\nStaff get tips.\n" + "".join(f"\nRate: {each}\n" for each in markers)
    )
    repo.write("notes/vouchers/idea.md", "# Vouchers\n")
    repo.commit_at(20)

    tips = repo.json().reports[0]

    assert (len(tips.checks[0].findings), tips.folded) == (1, len(markers) - 1)
    assert f"and {len(markers) - 1} more like it" in tips.checks[0].findings[0].message
    assert len(repo.report("--project", "tips").checks[0].findings) == len(markers)


def listed_rules(repo, project):
    report = next(each for each in repo.json().reports if each.project == project)
    return {finding.rule for result in report.checks for finding in result.findings} - {"not-run"}


@pytest.mark.parametrize(("code_files", "is_listed"), [(0, True), (4, False)])
def test_a_document_is_not_asked_of_work_that_was_built_without_it(tmp_path, code_files, is_listed):
    repo = library(tmp_path)
    for name in ("fees", "holds"):
        repo.write(f"openspec/changes/{name}/proposal.md", "# Change\n")
    for number in range(code_files):
        repo.write(f"library/part{number}.py", "RATE = 1\n")
    repo.commit_at(20)

    assert ("missing-file" in listed_rules(repo, "fees")) is is_listed


@pytest.mark.parametrize(("days_ago", "is_listed"), [(2, True), (20, False)])
def test_a_heading_is_not_asked_of_a_document_that_has_settled(tmp_path, days_ago, is_listed):
    repo = library(tmp_path)
    for name in ("fees", "holds"):
        repo.write(f"openspec/changes/{name}/proposal.md", "# Change\n\nLate books cost. The rate is TBD.\n")
    repo.commit_at(days_ago)

    assert ("missing-why" in listed_rules(repo, "fees")) is is_listed
    assert "unresolved-marker" in listed_rules(repo, "fees")
    assert repo.pcheck("proposal_filled_in", "--project", "fees").code == 1


@pytest.mark.parametrize(
    ("sign", "days_ago", "stage"),
    [
        (None, 20, "dormant"),
        (None, 2, "active"),
        ("openspec/changes/archive/2026-01-05-holds/.openspec.yaml", 20, "active"),
        (".claude/commands/opsx/apply.md", 20, "active"),
    ],
)
def test_settled_specs_are_held_to_a_tools_form_only_where_it_is_used(tmp_path, sign, days_ago, stage):
    repo = Notes.init(tmp_path / "library")
    repo.write("openspec/specs/loans/spec.md", "# Loans\n")
    repo.write("openspec/changes/fees/tasks.md", "- [ ] Charge them\n")
    if sign:
        repo.write(sign, "schema: spec-driven\n")
    repo.commit_at(days_ago)

    assert repo.stages == {"loans": stage, "fees": "active"}
    assert listed_rules(repo, "fees") == {"unticked-task", *(["missing-file"] if stage == "active" else [])}
    assert repo.pcheck("spec_valid", "--project", "loans").code == 1


def test_a_folder_of_archived_changes_under_another_name_is_no_change(tmp_path):
    repo = library(tmp_path)
    repo.write("openspec/changes/_archived/README.md", "Old changes go here.\n")
    repo.write("openspec/changes/fees/proposal.md", "# Fees\n")

    assert [report.project for report in repo.json().reports] == ["fees"]


def test_a_large_board_says_that_it_is_at_work(tmp_path):
    repo = library(tmp_path)
    for number in range(40):
        repo.write(f"openspec/changes/fee-{number}/proposal.md", "# Fees\n")

    assert "Reading 40 projects" in repo.pcheck().err
    assert repo.pcheck().err == ""


@pytest.mark.parametrize(("days_ago", "words"), [(2, "1 finding to fix"), (20, "only 2 older findings")])
def test_nobody_is_asked_for_the_scenarios_of_a_living_spec_that_has_settled(tmp_path, days_ago, words):
    repo = library(tmp_path)
    for name in ("loans", "fees"):
        spec = "## Purpose\n\nLending.\n\n## Requirements\n\n### Requirement: Notice\n\nIt SHALL send one.\n"
        repo.write(f"openspec/specs/{name}/spec.md", spec)
    repo.commit_at(days_ago)

    assert f"spec_valid: {words}" in repo.pcheck().out
    assert repo.pcheck("spec_valid", "--project", "loans").code == 1


@pytest.mark.parametrize(("specs", "rows"), [(4, 4), (9, 1)])
def test_a_fault_that_many_living_specs_share_is_one_row(tmp_path, specs, rows):
    repo = library(tmp_path)
    for number in range(specs):
        repo.write(f"openspec/specs/part-{number}/spec.md", "## ADDED Requirements\n")
    repo.commit_at(20)

    board = repo.pcheck().out

    assert board.count("to fix") == rows
    assert ("8 projects with only older findings" in board) is (rows == 1)
    assert ("and the same in 8 more specs" in repo.pcheck("--format", "json").out) is (rows == 1)
    assert repo.pcheck("--show", "all").out.count("spec_valid") == specs
    assert repo.pcheck("spec_valid", "--project", "part-3").code == 1


@pytest.mark.parametrize(("done", "is_listed"), [(1, True), (2, False)])
def test_a_citation_is_not_asked_of_old_work_that_is_nearly_done(tmp_path, done, is_listed):
    repo = Notes.init(tmp_path / "library")
    tasks = "".join(f"- [{'x' if each < done else ' '}] T00{each} Charge it (FR-001)\n" for each in range(3))
    for name in ("001-fees", "002-holds"):
        repo.write(
            f"specs/{name}/spec.md", "# Fees\n\n## Requirements\n\n- FR-001: Charge\n- FR-002: Refund\n"
        )
        repo.write(f"specs/{name}/tasks.md", tasks + "- [ ] T009 Zip it (deferred)\n" * is_listed)
    repo.write(".specify/memory/constitution.md", "# Constitution\n")
    repo.commit_at(20)

    assert listed_rules(repo, "001-fees") == {"unticked-task", *["uncovered-requirement"] * is_listed}
    assert repo.pcheck("requirements_covered", "--project", "001-fees").code == 1


@pytest.mark.parametrize(("days_ago", "is_listed"), [(30, True), (90, False)])
def test_a_document_is_not_asked_of_a_proposal_that_was_parked(tmp_path, days_ago, is_listed):
    repo = library(tmp_path)
    repo.write("openspec/changes/fees/proposal.md", "# Change\n")
    repo.commit_at(days_ago)
    repo.write("openspec/changes/holds/proposal.md", "# Change\n")
    repo.commit_at(20)

    assert ("missing-file" in listed_rules(repo, "fees")) is is_listed


@pytest.mark.parametrize("name", ["ready", "raedy/placeholder"])
def test_an_overtaken_rule_must_name_a_check(tmp_path, name):
    repo = Notes.init(tmp_path / "notes")
    repo.protocol(PROTOCOL.replace("dormant_after_days: 30", f"overtaken_rules: [{name}]"))

    validated = repo.pcheck("validate")

    assert validated.code != 0
    assert f'"{name}" is not a known check and one of its rules' in validated.out + validated.err


@pytest.mark.parametrize(("box", "is_listed"), [(" ", True), ("x", False)])
def test_an_only_project_is_folded_once_it_is_under_way(tmp_path, box, is_listed):
    repo = half_built(tmp_path, box=box)
    repo.git("rm", "-rq", "notes/vouchers")
    repo.commit_at(20)

    shown = repo.pcheck().out

    assert ('idea.md:3:13: "TBD" is unresolved' in shown) is is_listed
    assert ("`pcheck --all` also lists 1 older finding" in shown) is not is_listed


def test_an_old_file_that_cannot_be_read_is_one_finding_on_the_board(tmp_path):
    repo = Notes.init(tmp_path / "library")
    for name in ("001-fees", "002-holds"):
        repo.write(f"specs/{name}/research.md", "# Research\n")
        (repo.root / f"specs/{name}/spec.md").write_bytes(b"# Fees \xa3\n")
    repo.commit_at(20)

    findings = [each for result in repo.json().reports[0].checks for each in result.findings]

    assert sum("not valid UTF-8" in each.message for each in findings) == 1


@pytest.mark.parametrize(("days_ago", "is_listed"), [(2, True), (20, False)])
def test_an_old_codev_spec_is_not_asked_for_a_review_or_a_question_that_no_rule_answers(
    tmp_path, days_ago, is_listed
):
    repo = Notes.init(tmp_path / "library")
    for name in ("1-fees", "2-holds"):
        spec = "# Fees\n\nThe rate is TBD.\n\n## Success Criteria\n\n- A late day costs 1 euro.\n"
        repo.write(f"codev/specs/{name}.md", spec)
        repo.write(f"codev/plans/{name}.md", "# Plan\n\n## Phase 1: Charge\n\n- [ ] Add the fee\n")
    repo.commit_at(days_ago)

    listed = {each.id for each in repo.json().reports[0].checks if each.findings}

    assert "spec_no_unresolved" in listed
    for check in ("spec_human_reviewed", "spec_consultation_complete", "plan_covers_spec"):
        assert (check in listed) is is_listed
