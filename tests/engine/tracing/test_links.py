"""Which tests are about which requirements, in each layout."""

import pytest

from support.till import SPEC, TESTS

KIRO = """
    ### Requirement 1

    1. WHEN a buyer pays THEN the till SHALL print a receipt
    2. WHEN paper runs out THEN the till SHALL beep
"""
DELTA = """
    ## ADDED Requirements

    ### Requirement: Refunds
    The till SHALL refund.

    #### Scenario: Torn receipt
    - **WHEN** it is torn
    - **THEN** it is refused

    ### Requirement: Empty state
    The till SHALL show a zero.

    ## REMOVED Requirements

    ### Requirement: Cheques
"""


def script(*titles, header=""):
    return header + "".join(f"\ntest('{title}', () => expect(till()).toBe(1));\n" for title in titles)


@pytest.mark.parametrize(
    ("title", "meant"),
    [
        ("FR-002 rounds", ["FR-002"]),
        ("testFR002Rounds", ["FR-002"]),
        ("FR-002 to FR-004", ["FR-002", "FR-003", "FR-004"]),
        ("[US1] pays", ["US1"]),
        ("User Story 1: pays", ["US1"]),
        ("NFR-002, FR-020 and bonus1 give us 1 thing", []),
    ],
)
def test_an_id_is_read_however_a_title_spells_it(till, title, meant):
    (till.root / TESTS).unlink()
    till.write("till.test.js", script(title))

    assert list(till.linked()) == meant


def test_a_comment_links_the_test_below_it_and_a_header_those_that_say_nothing(till):
    (till.root / TESTS).unlink()
    header = "// Covers FR-001.\nimport till from './till';\n// TODO: FR-006\n\n// FR-002"
    till.write("till.test.js", script("rounds", "prints", header=header))

    assert till.linked() == {"FR-001": ["prints"], "FR-002": ["rounds"]}


def test_an_id_that_two_projects_have_needs_a_clue(till):
    (till.root / TESTS).unlink()
    till.git("checkout", "-q", "--orphan", "together")
    till.write("specs/002-safe/spec.md", till.read(SPEC))
    till.write("specs/002-safe/tasks.md", "- [ ] T001 Write locks.test.js\n")
    till.write("a.test.js", script("FR-001 by a note", header="// Feature: safe"))
    till.write("tests/till/b.test.js", script("FR-001 by its folder"))
    till.write("locks.test.js", script("FR-002 by a task"))
    till.commit()
    till.append("specs/002-safe/tasks.md", "- [ ] T002 Lock it\n")
    till.write("c.test.js", script("FR-003 by its commit"))
    till.commit()
    till.git("branch", "-qM", "main")

    assert till.linked() == {
        "001-till/FR-001": ["FR-001 by its folder"],
        "002-safe/FR-001": ["FR-001 by a note"],
        "002-safe/FR-002": ["FR-002 by a task"],
        "002-safe/FR-003": ["FR-003 by its commit"],
    }


def test_kiro_s_numbers_belong_to_their_feature(empty_till):
    empty_till.write(".kiro/specs/till/requirements.md", KIRO)
    empty_till.write(
        ".kiro/specs/till/tasks.md", "- [ ] 1. Build\n  - [x] 1.1 Print\n    - _Requirements: 1.1_\n"
    )
    empty_till.write("a.test.js", script("prints", header="// **Validates: Requirements 1.1**"))
    empty_till.write("b.test.js", script("old", header="// Feature: archived-long-ago\n// Validates: 1.2"))
    empty_till.write("test_c.py", "def test_req_1_2_beeps():\n    assert beep()\n")

    assert empty_till.linked() == {"1.1": ["prints"], "1.2": ["test_req_1_2_beeps"]}
    assert [(task.line, task.done) for task in empty_till.requirements()["1.1"].tasks] == [(2, True)]


def test_openspec_s_names_and_scenarios_link_only_when_they_are_meant(empty_till):
    empty_till.write("openspec/changes/refunds/specs/till/spec.md", DELTA)
    titles = (
        "Requirement: Refunds",
        "torn receipt is refused",
        "lists refunds",
        "reads the empty state of a file",
    )
    empty_till.write("till.test.js", script(*titles))

    assert empty_till.linked() == {"Refunds": list(titles[:2])}
    assert list(empty_till.states()) == ["Refunds", "Empty state"]


def test_codev_s_ids_or_else_its_criteria_are_traced(empty_till):
    empty_till.write("codev/specs/0001-till.md", "# Till\n\n- REQ-1: It prints.\n- REQ-2: It beeps.\n")
    empty_till.write("codev/plans/0001-till.md", "- [x] Beep (REQ-2)\n")
    empty_till.write(
        "codev/specs/0002-safe.md",
        "# Safe\n\n## Success Criteria\n\n- [x] It locks at night\n- [ ] It opens by day\n",
    )
    empty_till.write("till.test.js", script("REQ-1 prints", "it opens by day"))

    assert list(empty_till.states().values()) == ["tested", "claimed", "claimed", "tested"]


@pytest.mark.parametrize(
    ("file", "cited", "owners"),
    [
        ("SaleList.test.js", "1.1-1.3", {"till"}),
        ("saleLists.component.test.js", "1.1, 1.2, 1.3, 1.4", {"till"}),
        ("SaleList.test.js", "1.1, 1.2, 1.4", set()),
        ("SaleList.test.js", "1.1-1.3, 7.1, 7.2", set()),
        ("Drawer.test.js", "1.1-1.3", set()),
    ],
)
def test_bare_numbers_belong_to_the_task_that_built_what_is_tested(empty_till, file, cited, owners):
    criteria = "### Requirement 1\n\n" + "".join(f"{n}. It SHALL do part {n}\n" for n in range(1, 5))
    for project, built in (("till", "SaleList"), ("safe", "LockTimer")):
        empty_till.write(f".kiro/specs/{project}/requirements.md", criteria)
        task = f"- [x] 1. Create the {built} component\n  - _Requirements: 1.1, 1.2, 1.3_\n"
        empty_till.write(f".kiro/specs/{project}/tasks.md", task)
    empty_till.write(file, script("works", header=f"// Requirements: {cited}"))

    projects = empty_till.json("trace").projects

    assert {each.project for each in projects if any(one.tests for one in each.requirements)} == owners


def test_a_test_s_own_words_say_whose_it_is_in_a_file_that_several_projects_share(till):
    (till.root / TESTS).unlink()
    till.write("specs/002-safe/spec.md", till.read(SPEC))
    till.write("specs/002-safe/tasks.md", "- [ ] T001 Write shared.test.js\n")
    titles = (
        "feature 001, FR-001",
        "S_001_FR_002_rounds",
        "001-till FR-003",
        "T001 FR-004",
        "FR-001/FR-005",
        "spec 2 FR-002",
    )
    till.write("shared.test.js", script(*titles))
    till.commit()

    assert {key: names for key, names in till.linked().items() if key.startswith("001")} == {
        f"001-till/FR-00{number}": [title] for number, title in enumerate(titles[:3], 1)
    }
    assert till.linked()["002-safe/FR-002"] == ["spec 2 FR-002"]


def two_specs(repo):
    criteria = "### Requirement 1\n\n" + "".join(f"{n}. It SHALL do part {n}\n" for n in range(1, 5))
    for project, subject in (("till", "concurrent sales"), ("safe", "night locks")):
        repo.write(f".kiro/specs/{project}/requirements.md", criteria)
        task = f"- [x] 1. Write property test for {subject}\n  - _Requirements: 1.1, 1.2, 1.3_\n"
        repo.write(f".kiro/specs/{project}/tasks.md", task)


def test_a_test_that_repeats_a_task_s_title_and_numbers_is_that_task_s(empty_till):
    two_specs(empty_till)
    other = script("opens", header="// Feature: safe\n// Validates: 1.4")
    empty_till.write("a.test.js", other + script("keeps concurrent sales", header="\n// Validates: 1.1-1.3"))

    assert list(empty_till.linked()) == ["safe/1.4", "till/1.1", "till/1.2", "till/1.3"]


def test_a_task_that_only_keeps_an_older_file_passing_does_not_take_it_over(empty_till):
    two_specs(empty_till)
    empty_till.git("add", ".kiro/specs/safe")
    empty_till.git("commit", "-qm", "Plan the safe")
    empty_till.write("old.test.js", script("prints", header="// Validates: 1.4"))
    empty_till.commit()
    assert list(empty_till.linked()) == ["till/1.4"]

    empty_till.append(".kiro/specs/safe/tasks.md", "- [x] 2. See that old.test.js still passes\n")
    empty_till.commit()

    assert "safe/1.4" not in empty_till.linked()


def test_the_tests_of_a_spec_that_is_gone_do_not_go_to_the_only_one_left(till):
    (till.root / TESTS).unlink()
    till.write(
        "a.test.js", script("FR-001 ranks", header="// Tests for spec-198.\nimport till from './till';\n")
    )
    till.write("b.test.js", script("FR-002 of spec 163", "FR-003 rounds"))

    assert till.linked() == {"FR-003": ["FR-003 rounds"]}


def test_kiro_s_numbers_may_be_listed_under_their_label(empty_till):
    empty_till.write(".kiro/specs/till/requirements.md", KIRO)
    header = "/**\n * Requirements:\n * - 1.2: It beeps 1.1 times\n *\n * Versions:\n * - 1.1: old\n */"
    empty_till.write("a.test.js", script("beeps", header=header))

    assert empty_till.linked() == {"1.2": ["beeps"]}


def test_the_end_of_a_range_over_all_requirements_gets_no_task_from_it(empty_till):
    spec = "".join(f"- **FR-00{n}**: It MUST do part {n}.\n" for n in range(1, 7))
    empty_till.write(SPEC, spec)
    empty_till.write("specs/001-till/tasks.md", "- [ ] FR-001〜FR-006: all are met\n")

    assert set(empty_till.states().values()) == {"unplanned"}


def test_tests_in_a_language_that_is_not_read_are_not_said_to_name_nothing(empty_till):
    empty_till.write(".kiro/specs/till/requirements.md", KIRO)
    empty_till.write("TillTests/Receipt.swift", "// Validates: Requirements 1.1\n")

    notes = " ".join(empty_till.json("trace").notes)

    assert "Tests in .swift files cannot be read" in notes
    assert "No test names" not in notes
