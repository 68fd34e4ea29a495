"""Spec Kit as it is today: a pointer to the feature, stories, checklists and the constitution."""

import pytest

FEATURE = "specs/001-export"
POINTER = ".specify/feature.json"
SPEC = (
    "# Export\n\n### User Story 1 - Save\n\nA clerk saves.\n\n### User Story 2 - Mail\n\nA clerk mails.\n\n"
)
SPEC += "## Requirements\n\n" + "".join(f"- **FR-00{n}**: It MUST write column {n}.\n" for n in range(1, 7))
PLAN = "# Plan\n\n## Technical Context\n\nIt is written in Python.\n\n## Constitution Check\n\n"
JUSTIFIED = "\n## Complexity Tracking\n\n| Violation | Why |\n|---|---|\n| A third service | Mail is slow |\n"
UNFILLED = JUSTIFIED.replace("A third service | Mail is slow", "[e.g., one] | [the need]")


@pytest.fixture
def features(repo, monkeypatch):
    monkeypatch.delenv("SPECIFY_FEATURE_DIRECTORY", raising=False)
    for name in ("001-export", "002-import", "003-search"):
        repo.write(f"specs/{name}/spec.md", SPEC)
    repo.git("checkout", "-qb", "001-export")
    return repo


def test_the_feature_comes_from_the_variable_then_the_file_then_the_branch(features, monkeypatch):
    assert features.report("spec_exists").project == "001-export"

    features.write(POINTER, '{\n\t"feature_directory": "./specs/002-import/"\n}\n')
    assert features.report("spec_exists").project == "002-import"

    monkeypatch.setenv("SPECIFY_FEATURE_DIRECTORY", str(features.root / "specs/003-search"))
    assert features.report("spec_exists").project == "003-search"


@pytest.mark.parametrize(
    "text", ["", '{"feature_directory": "specs/002', "[]", '{"feature_directory": "../other"}']
)
def test_a_damaged_pointer_is_named_and_stops_only_what_needs_it(features, text):
    features.write(POINTER, text)

    run = features.pcheck("spec_exists")

    assert (run.code, POINTER in run.err) == (2, True)
    assert features.pcheck("spec_exists", "--project", "2").code == 0
    assert len(features.json().reports) == 3
    assert features.read(POINTER) == text


def test_a_story_needs_a_task_and_a_label_needs_a_story(features):
    features.write(f"{FEATURE}/tasks.md", "- [ ] T001 [P] [US1] Save it\n- [ ] T002 [US3] Print it\n")

    assert {finding.message for finding in features.check("stories_covered").findings} == {
        "Nothing in tasks.md refers to user story 2",
        "There is no user story 3",
    }


@pytest.mark.parametrize(
    ("cited", "outcome"),
    [
        ("FR-006", "undecided"),
        ("FR-001 to FR-006", "undecided"),
        ("FR-001 to FR-003", "fail"),
        ("FR-001 to FR-003, FR-004 to FR-006", "pass"),
    ],
)
def test_coverage_goes_by_id_only_where_the_tasks_do(features, cited, outcome):
    features.write(f"{FEATURE}/tasks.md", f"- [ ] T001 [US1] Save it ({cited})\n")

    assert features.check("requirements_covered").outcome == outcome


def test_an_open_checklist_is_reported(features):
    features.write(
        f"{FEATURE}/checklists/ux.md", "- [x] CHK001 Are errors given?\n- [ ] CHK002 Are limits given?\n"
    )

    assert [finding.line for finding in features.check("checklists_done").findings] == [2]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("- Simplicity: FAIL\n", "fail"),
        ("❌ **FAIL** - there are three services\n", "fail"),
        ("| Gate | Result |\n|---|---|\n| Simplicity | ❌ |\n", "fail"),
        (
            "- Simplicity: FAIL\n" + UNFILLED,
            "fail",
        ),
        ("- Simplicity: FAIL\n" + JUSTIFIED, "pass"),
        ("- Test first: PASS. Tests must FAIL before the code is written.\n", "pass"),
    ],
)
def test_a_failed_constitution_check_needs_a_justification(features, text, outcome):
    features.write(f"{FEATURE}/plan.md", PLAN + text)

    assert features.check("constitution_kept").outcome == outcome


def test_backlog_ids_are_not_taken_for_the_numbers_of_stories(repo):
    repo.write("specs/001-fees/spec.md", "# Fees\n\n### User Story 1 - Pay\n\nUS-023 needs this.\n")
    repo.write("specs/001-fees/tasks.md", "- [ ] T001 [US-023] Take the payment\n")

    assert repo.check("stories_covered").outcome != "fail"


def test_requirements_are_not_called_uncovered_before_there_is_a_task_list(repo):
    def uncovered():
        checks = repo.report("--project", "001-fees").checks
        return [
            finding.message for check in checks for finding in check.findings if "FR-002" in finding.message
        ]

    repo.write("specs/001-fees/spec.md", "# Fees\n\n- FR-001: Charge it.\n- FR-002: Waive it.\n")
    repo.write("specs/001-fees/plan.md", "# Plan\n\nThe till delivers FR-001.\n")
    assert uncovered() == []

    repo.write("specs/001-fees/tasks.md", "- [ ] T001 Charge it\n")
    assert uncovered() == ["Nothing in tasks.md or plan.md refers to FR-002"]


@pytest.mark.parametrize(
    ("plan", "outcome"),
    [
        ("This builds on FR-001 to FR-004.\n", "undecided"),
        ("Review FR-001, FR-002 and FR-003 by hand.\n", "undecided"),
        ("- FR-001: the writer\n- FR-002: the mailer\n", "fail"),
    ],
)
def test_a_remark_in_the_plan_does_not_ask_for_every_requirement_by_id(features, plan, outcome):
    features.write(f"{FEATURE}/tasks.md", "- [ ] T001 [US1] Save it\n")
    features.write(f"{FEATURE}/plan.md", f"# Plan\n\n{plan}")

    assert features.check("requirements_covered").outcome == outcome


@pytest.mark.parametrize(("last", "outcome"), [(3, "undecided"), (5, "fail")])
def test_a_long_list_that_seldom_cites_is_held_to_ids_only_if_it_names_most(features, last, outcome):
    tasks = "".join(f"- [ ] T{number:03} [US1] Build a part\n" for number in range(2, 40))
    features.write(f"{FEATURE}/tasks.md", f"- [ ] T001 [US1] Save it (FR-001 to FR-00{last})\n{tasks}")

    assert features.check("requirements_covered").outcome == outcome


@pytest.mark.parametrize(
    ("more", "outcome"),
    [
        ("## Phase 3: User Stories 1 & 2\n\n- [ ] T002 [US1] Send it\n", "pass"),
        ("## Phase 4: User Story 2\n\nThis is covered by T001.\n", "pass"),
        ("## Phase 4: User Story 2\n\nGoal\n\nTest\n\nScope\n\nIt has no additional coding tasks.\n", "pass"),
        ("## Phase 4: User Story 2\n\nGoal\n\nTest\n\n## Phase 5: Polish\n\nNo further work.\n", "fail"),
        ("- **US2 (P3)**: Covered by US1\n", "pass"),
        ("- **User Story 2 merged** into the first.\n", "pass"),
        ("## Phase 4: User Story 2\n\nA clerk mails it.\n", "fail"),
    ],
)
def test_a_story_may_share_its_tasks_with_another(features, more, outcome):
    features.write(f"{FEATURE}/tasks.md", f"- [ ] T001 [US1] Save it\n\n{more}")

    assert features.check("stories_covered").outcome == outcome


@pytest.mark.parametrize(
    ("note", "outcome"), [("**FR-009 was removed**", "pass"), ("FR-009: remove rows", "fail")]
)
def test_a_note_that_a_requirement_is_gone_is_no_unknown_reference(features, note, outcome):
    tasks = "- [ ] T001 Save it (FR-001 to FR-003)\n- [ ] T002 Mail it (FR-004 to FR-006)\n"
    features.write(f"{FEATURE}/tasks.md", f"{tasks}\n{note}\n")

    assert features.check("requirements_covered").outcome == outcome


def test_a_table_that_counts_tasks_holds_none(features):
    table = "| Phase | Status | Tasks |\n|---|---|---|\n| Phase 2 | Pending | 0/1 |\n\n"
    features.write(f"{FEATURE}/tasks.md", f"{table}- [ ] T001 Save it\n")

    assert [each.message for each in features.check("tasks_done").findings] == [
        'The next task is "T001 Save it"'
    ]


def test_the_templates_label_for_its_examples_is_not_left_above_real_requirements(repo):
    spec = "# Fees\n\n## Requirements\n\n*Example of marking unclear requirements:*\n\n- FR-001: It MUST charge.\n"
    repo.write("specs/001-fees/spec.md", spec)

    assert [(each.rule, each.line) for each in repo.check("requirements_worded_well").findings] == [
        ("template-text", 5)
    ]
