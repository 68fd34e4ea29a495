import pytest

from pcheck.engine.workspace import Workspace
from pcheck.formats.patterns import example_path
from pcheck.host import bundled
from support.repo import READY_SPEC

CHANGE = "openspec/changes/add-export"
DELTA = f"{CHANGE}/specs/export/spec.md"
SOUND = {
    "speckit": {
        "specs/001-export/spec.md": "# Export\n\n## User Scenarios & Testing\n\n"
        "1. **Given** two rows, **When** I export, **Then** the file has three lines\n\n"
        "## Requirements\n\n- **FR-001**: The system MUST write a header.\n",
        "specs/001-export/plan.md": "# Plan\n\n## Technical Context\n\nIt is written in Python, with no storage.\n",
        "specs/001-export/tasks.md": "# Tasks\n\n- [ ] T001 [P] [US1] Write the header (FR-001)\n",
    },
    "openspec": {
        f"{CHANGE}/proposal.md": "## Why\n\nPeople cannot take their data with them, and support is asked daily.\n\n"
        "## What Changes\n\n- Add an export.\n",
        DELTA: "## ADDED Requirements\n\n### Requirement: Header\n\nThe system SHALL write a header.\n\n"
        "#### Scenario: Empty\n\n- **WHEN** there are no rows\n- **THEN** the file has one line\n",
        f"{CHANGE}/tasks.md": "- [ ] 1.1 Write it\n",
        "openspec/changes/archive/2026-01-01-old/proposal.md": "",
    },
    "kiro": {
        ".kiro/specs/export/requirements.md": "# Requirements Document\n\n## Requirements\n\n### Requirement 1\n\n"
        "#### Acceptance Criteria\n\n1. WHEN asked THEN the system SHALL write a header\n",
        ".kiro/specs/export/design.md": "# Design\n\n## Architecture\n\nOne function writes the file.\n",
        ".kiro/specs/export/tasks.md": "- [ ] 1. Write it\n  - _Requirements: 1.1_\n",
    },
}


def lay_out(repo, layout):
    for path, text in SOUND[layout].items():
        repo.write(path, text)


@pytest.mark.parametrize("layout", SOUND)
def test_a_sound_project_is_found_from_any_folder_and_its_next_step_is_its_first_task(repo, layout):
    lay_out(repo, layout)

    for path in list(SOUND[layout])[:3]:
        report = repo.report("--next", "-C", path.rpartition("/")[0])

        assert report.protocol == layout
        assert report.next.title.startswith("The next task is")


@pytest.mark.parametrize(
    ("layout", "file", "old", "new", "message"),
    [
        ("speckit", 0, "a header.", "[NEEDS CLARIFICATION: what?]", "is unresolved"),
        ("speckit", 0, "write a header.", "[some capability]", "FR-001 is not filled in"),
        ("speckit", 0, "header.\n", "header.\n- **FR-001**: It MUST be quick.\n", "defined twice"),
        (
            "speckit",
            1,
            "It is written in Python, with no storage.",
            "**Storage**: NEEDS CLARIFICATION",
            "unresolved",
        ),
        ("speckit", 2, "(FR-001)\n", "(FR-001)\n- [ ] T001 Again\n", "id of two tasks"),
        ("speckit", 2, "- [ ] ", "", "There are no tasks"),
        ("openspec", 0, "## What Changes", "## Notes", 'no "What Changes" section'),
        ("openspec", 1, "#### Scenario: Empty", "**Scenario: Empty**", "has no scenario"),
        (
            "openspec",
            1,
            "- **WHEN** there are no rows\n- **THEN** the file has one line",
            "",
            "no scenario that is filled in",
        ),
        ("openspec", 1, "## ADDED Requirements", "## Requirements", "There is no delta"),
        (
            "openspec",
            1,
            "line\n",
            "line\n## REMOVED Requirements\n### Requirement: Header\nUnused.\n",
            "appears twice",
        ),
        (
            "openspec",
            1,
            "line\n",
            "line\n## RENAMED Requirements\n- FROM: `### Requirement: A`\n",
            "FROM line and then",
        ),
        (
            "kiro",
            0,
            "1. WHEN asked THEN the system SHALL write a header",
            "TBD",
            "has no acceptance criteria",
        ),
        (
            "kiro",
            0,
            "asked THEN the system SHALL write a header",
            "... THEN the system SHALL ...",
            "no acceptance criteria",
        ),
        (
            "kiro",
            0,
            "header\n",
            "header\n### Requirement 2\n- **User Story:** As a clerk, I want less\n",
            "no acceptance",
        ),
        ("kiro", 1, "One function writes the file.", "N/A", "no content yet"),
        ("speckit", 2, " Write the header (FR-001)", "", "There are no tasks"),
        ("kiro", 0, "asked", "[event]", "is a placeholder"),
        ("kiro", 1, "One function writes the file.", "", "is not filled in"),
        ("kiro", 2, "1.1", "1.1, 3.1", "no requirement 3.1"),
    ],
)
def test_a_fault_is_found_in_the_document_that_has_it(repo, layout, file, old, new, message):
    lay_out(repo, layout)
    path = list(SOUND[layout])[file]

    repo.replace(path, old, new)

    failed = [
        check for check in repo.report("--next").checks if check.outcome == "fail" and not check.optional
    ]
    assert any(f.path == path and message in f.message for check in failed for f in check.findings), failed


def test_an_openspec_change_needs_a_delta_unless_it_says_that_it_has_none(repo):
    lay_out(repo, "openspec")
    (repo.root / DELTA).unlink()
    assert repo.pcheck("change_ready").code == 1

    repo.write(f"{CHANGE}/.openspec.yaml", "schema: spec-driven\nskip_specs: true\n")

    assert repo.pcheck("change_ready").code == 0


def failures(repo):
    checks = repo.report("change_ready").checks
    return [
        f.message
        for check in checks
        if check.outcome == "fail" and not check.optional
        for f in check.findings
    ]


def renaming(old, new):
    return f"\n## RENAMED Requirements\n\n- FROM: `### Requirement: {old}`\n- TO: `### Requirement: {new}`\n"


@pytest.mark.parametrize("current_name", ["Header", "First line"])
def test_a_modified_requirement_may_not_drop_a_scenario_even_when_renamed(repo, current_name):
    lay_out(repo, "openspec")
    scenario = "\n#### Scenario: Wide\n\n- **WHEN** there are 900 columns\n- **THEN** all are named\n"
    current = SOUND["openspec"][DELTA].replace("ADDED ", "").replace("Header", current_name) + scenario
    repo.write("openspec/specs/export/spec.md", current)
    repo.write("openspec/specs/other/spec.md", current + scenario.replace("Wide", "Tall"))
    rename = renaming(current_name, "Header") if current_name != "Header" else ""
    modified = SOUND["openspec"][DELTA].replace("ADDED", "MODIFIED")
    repo.write(DELTA, modified + rename)

    checks = repo.report("scenarios_kept", "--project", "add-export").checks
    assert [(f.path, f.line, f.message) for f in checks[0].findings] == [
        (
            DELTA,
            3,
            '"Requirement: Header" leaves out "Scenario: Wide", which openspec/specs/export/spec.md has',
        )
    ]

    repo.write(DELTA, modified + scenario + rename)
    assert repo.pcheck("change_ready", "--project", "add-export").code == 0


@pytest.mark.parametrize(
    ("operation", "more", "message"),
    [
        ("MODIFIED", renaming("Header", "Top"), "is also used under that old name"),
        ("ADDED", renaming("Top", "Header"), "Two requirements would be called"),
        ("ADDED", renaming("A", "C") + renaming("B", "C"), "Two requirements would be called"),
        ("ADDED", "\n## REMOVED Requirements\n\n- `### Requirement: Header`\n", "appears twice"),
    ],
)
def test_the_operations_of_a_delta_may_not_clash(repo, operation, more, message):
    lay_out(repo, "openspec")

    repo.write(DELTA, SOUND["openspec"][DELTA].replace("ADDED", operation) + more)

    assert [message in each for each in failures(repo)] == [True]


def test_a_new_requirement_may_take_the_name_of_a_renamed_one(repo):
    lay_out(repo, "openspec")

    repo.append(DELTA, renaming("Header", "Old header"))

    assert failures(repo) == []


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        (
            "specs/spec.md",
            SOUND["openspec"][DELTA],
            "OpenSpec ignores a delta that is not in a capability's spec.md",
        ),
        (
            ".openspec.yaml",
            "schema: spec-driven\nskip_specs: true\n",
            "The change sets skip_specs, but has files under specs/",
        ),
    ],
)
def test_a_delta_that_openspec_would_ignore_is_reported(repo, path, text, message):
    lay_out(repo, "openspec")

    repo.write(f"{CHANGE}/{path}", text)

    assert failures(repo) == [message]


def test_several_layouts_share_a_board(repo):
    for layout in SOUND:
        lay_out(repo, layout)

    assert sorted(report.protocol for report in repo.json().reports) == sorted(SOUND)


def test_init_serves_any_other_repository(repo):
    repo.pcheck("init")
    assert repo.report("--next").next.title == "Start a project by creating specs/ID.md."

    repo.write("docs/specs/export.md", READY_SPEC)
    repo.write("docs/specs/README.md", "")

    assert (repo.report().protocol, repo.pcheck("spec_ready").code) == ("generic", 0)


@pytest.mark.parametrize("name", bundled.protocol_files())
def test_no_scaffold_passes_a_check_on_its_content(repo, name):
    protocol = Workspace(repo.root).catalog.named(name)
    for pattern, text in protocol.templates.items():
        repo.write(example_path(pattern, "7", "x"), text.replace("{project}", "7"))
    kinds = {key: check.type for key, check in protocol.checks.items()}

    checks = [check for report in repo.json("--protocol", name).reports for check in report.checks]

    # These ask where a file is and what it collides with, and not what it says.
    about_place = {"deltas_in_place", "deltas_apply", "deltas_archivable"}
    checks = [check for check in checks if check.id not in about_place]
    passed = {c.id for c in checks if c.outcome == "pass" and kinds[c.id] != "file_exists"}
    assert passed <= {"requirements_worded_well", "ticks_backed"}  # They only ever warn.


def test_unfilled_spec_kit_templates_pass_no_gate(repo, reference):
    for name in ("spec", "plan", "tasks"):
        template = reference / f"corpus/speckit-templates/templates/{name}-template.md"
        repo.write(f"specs/001-x/{name}.md", template.read_bytes())

    report = repo.report("--all")

    assert {gate.outcome for gate in report.gates} == {"fail"}
    assert [c.id for c in report.checks if c.outcome == "pass"] == [
        "spec_exists",
        "requirements_worded_well",
        "plan_exists",
        "tasks_exist",
        "ticks_backed",
        "requirements_verified",
    ]


@pytest.mark.parametrize(
    ("name", "project", "step"),
    [
        ("codev", "0024", "is a placeholder"),
        ("speckit", "001", 'The next task is "T001'),
        ("openspec", "add-cat", 'The next task is "1.1'),
        ("kiro", "task", "Nothing in tasks.md refers to 1.1"),
    ],
)
def test_real_repositories(corpus, name, project, step):
    assert step in corpus(name).report("--next", "--project", project).next.title


def test_the_purpose_that_archiving_leaves_is_a_warning_as_it_is_to_openspec(corpus):
    check = corpus("openspec").check("spec_has_purpose", "--project", "statistics-metrics")

    assert check.outcome == "pass"
    assert [finding.rule for finding in check.findings] == ["purpose-left-to-write"]
