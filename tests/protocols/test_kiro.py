"""Kiro as it is today: bugfix specs, design-first specs, groups and archives."""

REQUIREMENTS = "# Requirements\n\n### Requirement 1\n\n1. WHEN asked THEN the system SHALL write a header\n"
DESIGN = "# Design\n\n## Architecture\n\nOne function writes the file.\n"
BUGFIX = """
    # Bugfix

    ### Current Behavior (Defect)

    1.1 WHEN a name has a comma THEN the row gains a column

    1.2 WHEN a name has a quote THEN the row is cut short

    ### Expected Behavior (Correct)

    2.1 WHEN a name has a comma THEN the system SHALL quote it

    2.2 WHEN a name has a quote THEN the system SHALL double it
"""


def test_the_expected_behaviour_of_a_bugfix_needs_tasks(repo):
    repo.write(".kiro/specs/commas/bugfix.md", BUGFIX)
    repo.write(".kiro/specs/commas/tasks.md", "- [ ] 1. Quote names\n  - _Requirements: 1.1, 2.1_\n")

    findings = repo.check("requirements_covered").findings

    assert [finding.message for finding in findings] == ["Nothing in tasks.md refers to 2.2"]


def test_a_design_first_spec_starts_with_its_design(repo):
    repo.write(".kiro/specs/export/.config.kiro", '{"workflowType": "design-first"}')
    assert repo.report("--next").next.title == "Create .kiro/specs/export/design.md."

    repo.write(".kiro/specs/export/design.md", DESIGN)

    assert repo.report("design_ready").outcome == "pass"
    assert repo.report("--next").next.title == "Create .kiro/specs/export/requirements.md."


def test_specs_are_found_in_groups_and_not_in_archives(repo):
    kept = ["archive", "billing/export", "billing/refunds", "export", "stock/export"]
    for folder in (*kept, "_archived/export", "billing/archive/old", "export/drafts"):
        repo.write(f".kiro/specs/{folder}/requirements.md", REQUIREMENTS)
    repo.write(".kiro/specs/billing/README.md", "# Billing\n")

    assert sorted(report.project for report in repo.json().reports) == kept
    assert repo.report("requirements_ready", "--project", "refunds").outcome == "pass"
    assert repo.report("--next", "--project", "stock/export").next.title == (
        "Create .kiro/specs/stock/export/design.md."
    )


def test_a_branch_finds_a_grouped_spec_by_its_name_or_its_changes(repo):
    for folder in ("billing/export", "billing/refunds"):
        repo.write(f".kiro/specs/{folder}/requirements.md", REQUIREMENTS)
    repo.commit()
    repo.git("checkout", "-qb", "feature/refunds")
    repo.write(".kiro/specs/billing/export/design.md", DESIGN)

    assert repo.report("--next").project == "billing/refunds"
    assert repo.report("--changed-since", "main").project == "billing/export"


def test_criteria_may_be_numbered_by_their_requirement_or_keep_the_frame_s_brackets(repo):
    numbered = "### Requirement 1\n\n1.1. **When** asked, the till shall print a receipt.\n\n"
    framed = "### Requirement 2\n\n1. The [Till] shall [write the sale to `sales.csv` before it prints anything].\n"
    repo.write(".kiro/specs/till/requirements.md", f"# Requirements\n\n{numbered}{framed}")

    assert repo.check("requirements_have_criteria").findings == []


def test_a_recorded_last_phase_finishes_a_spec(repo):
    for name, phase in {"built": "implementation-complete", "planned": "tasks-generated"}.items():
        repo.write(f".kiro/specs/{name}/requirements.md", REQUIREMENTS)
        repo.write(f".kiro/specs/{name}/spec.json", f'{{"phase": "{phase}"}}')
    repo.commit()

    assert [report.stage for report in repo.json().reports] == ["finished", "active"]


def test_a_deeper_number_is_a_part_of_its_criterion(repo):
    repo.write(".kiro/specs/export/requirements.md", REQUIREMENTS)
    repo.write(".kiro/specs/export/tasks.md", "- [ ] 1. Write it\n  - _Requirements: 1.1.8.9_\n")

    assert repo.check("requirements_covered").findings == []


def test_a_table_of_contents_repeats_no_requirement(repo):
    contents = "# Requirements\n\n| Part | State |\n|---|---|\n| Requirement 1: Header | Agreed |\n\n"
    repo.write(".kiro/specs/export/requirements.md", contents + REQUIREMENTS)
    assert repo.check("requirements_have_criteria").outcome == "pass"

    repo.append(".kiro/specs/export/requirements.md", REQUIREMENTS)
    assert [each.rule for each in repo.check("requirements_have_criteria").findings] == [
        "duplicate-requirement"
    ]


def test_a_second_task_list_with_requirements_of_its_own_does_not_cite_the_first_ones(repo):
    repo.write(".kiro/specs/export/requirements.md", REQUIREMENTS)
    repo.write(".kiro/specs/export/tasks.md", "- [ ] 1. Write it\n  - _Requirements: 1.1_\n")
    repo.write(".kiro/specs/export/tasks-phase2.md", "- [ ] 1. Zip it\n  - _Requirements: 7.1_\n")
    assert repo.check("requirements_covered").outcome == "fail"

    repo.write(
        ".kiro/specs/export/requirements-phase2.md", REQUIREMENTS.replace("Requirement 1", "Requirement 7")
    )

    assert repo.check("requirements_covered").outcome == "pass"


def test_criteria_that_go_on_under_a_subheading_keep_their_numbers(repo):
    more = "\n**Large files**\n2. It SHALL zip at step 9. Then it stops\n3. It SHALL split\n"
    repo.write(".kiro/specs/export/requirements.md", REQUIREMENTS + more)
    repo.write(".kiro/specs/export/tasks.md", "- [ ] 1. Write it\n  - _Requirements: 1.1, 1.2_\n")

    (finding,) = repo.check("requirements_covered").findings

    assert (finding.message, finding.line) == ("Nothing in tasks.md refers to 1.3", 9)


def test_a_section_that_is_one_diagram_is_filled_in(repo):
    repo.write(".kiro/specs/export/design.md", DESIGN + "\n## States\n\n![States](states.png)\n\n## Errors\n")

    assert [each.message for each in repo.check("design_filled_in").findings] == ['"Errors" is not filled in']
