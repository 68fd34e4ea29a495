import pytest

from support.notes import PROTOCOL, Notes


@pytest.fixture
def notes(tmp_path):
    repo = Notes.init(tmp_path / "notes")
    repo.protocol(PROTOCOL)
    repo.write("notes/shipped/idea.md", "# Feature: Receipts\n\nThe fee is TBD.\n")
    repo.write("notes/shipped/status.yaml", "work:\n  phase: shipped\n")
    repo.write("notes/ticked/idea.md", "# Refunds\n")
    repo.write("notes/ticked/plan.md", "- [x] Build it\n")
    repo.write("notes/parked/idea.md", "# Vouchers\n")
    repo.commit_at(100)
    repo.write("notes/broken/idea.md", "# Discounts\n\nThe rate is TBD.\n")
    repo.write("notes/building/idea.md", "# Feature: Tips\n")
    repo.write("notes/building/plan.md", "- [x] Design it\n- [ ] Build it\n- [-] Ship it\n")
    repo.write("notes/fresh/idea.md", "# Loyalty\n")
    repo.commit_at(2)
    return repo


def spec_kit(tmp_path):
    repo = Notes.init(tmp_path / "till")
    repo.write(".specify/memory/constitution.md", "# Constitution\n")
    return repo


def test_each_project_has_the_stage_that_its_protocol_defines(notes):
    active = dict.fromkeys(("broken", "building", "fresh"), "active")

    assert notes.stages == {"shipped": "finished", "ticked": "finished", "parked": "dormant", **active}


def test_the_board_leads_with_active_work_and_counts_the_rest(notes):
    lines = [" ".join(line.split()) for line in notes.pcheck().out.splitlines() if line]

    assert lines[:7] == [
        "Active",
        "broken Discounts notes ✗ ready: 1 finding to fix",
        "building Tips notes 1/3 → built: tasks are open",
        "fresh Loyalty notes · built: plan.md is not started",
        "To act on",
        "written 1 error in 1 project",
        "6 projects: 3 active, 2 finished, 1 dormant",
    ]
    assert ["Receipts" in notes.pcheck("--show", stage).out for stage in ("finished", "dormant", "all")] == [
        True,
        False,
        True,
    ]


def test_a_stage_opens_no_gate(notes):
    report = notes.report("ready", "--project", "shipped")

    assert (report.stage, report.title, report.outcome) == ("finished", "Feature: Receipts", "fail")
    assert notes.pcheck("ready", "--project", "shipped").code == 1


def test_work_on_this_branch_is_active_until_it_is_merged(notes):
    notes.git("checkout", "-qb", "topic")
    notes.write("notes/building/plan.md", "- [x] Build it\n")
    assert notes.stages["building"] == "active"

    notes.commit()
    assert (notes.stages["building"], notes.stages["ticked"]) == ("active", "finished")

    notes.git("checkout", "-q", "main")
    notes.git("merge", "topic")
    assert notes.stages["building"] == "finished"


def test_the_project_that_the_branch_names_is_active(notes):
    notes.git("checkout", "-qb", "fix/shipped")

    assert notes.stages["shipped"] == "active"


def test_a_sweep_through_every_project_wakes_none(notes):
    for project in ("parked", *(f"extra-{number}" for number in range(10))):
        notes.write(f"notes/{project}/idea.md", "# Reformatted\n")
    notes.commit()

    assert notes.stages["parked"] == "dormant"


@pytest.mark.parametrize(("days_ago", "stage"), [(200, "active"), (800, "dormant")])
def test_a_pause_in_the_whole_repository_hides_nothing_at_first(tmp_path, days_ago, stage):
    repo = Notes.init(tmp_path / "paused")
    repo.protocol(PROTOCOL)
    repo.write("notes/last/idea.md", "# Last\n")
    repo.commit_at(days_ago)

    assert repo.stages == {"last": stage}


def test_a_damaged_status_file_is_named_and_takes_no_other_project_down(notes):
    notes.write("notes/shipped/status.yaml", "work: [unclosed\n")
    notes.commit()

    assert (notes.stages["shipped"], notes.stages["ticked"]) == ("active", "finished")
    assert "notes/shipped/status.yaml is damaged" in notes.pcheck().out


@pytest.mark.parametrize(
    ("boxes", "days_ago", "has_moved_on", "stage"),
    [
        ("xx ", 18, True, "dormant"),
        ("x  ", 30, True, "active"),
        ("xx ", 5, True, "active"),
        ("xx ", 18, False, "active"),
    ],
)
def test_loose_ends_are_left_behind_when_work_moves_on(tmp_path, boxes, days_ago, has_moved_on, stage):
    repo = spec_kit(tmp_path)
    repo.write("specs/001-tips/spec.md", "# Tips\n")
    repo.write("specs/001-tips/tasks.md", "".join(f"- [{box}] Build a part\n" for box in boxes))
    repo.write("specs/002-refunds/spec.md", "# Refunds\n")
    repo.commit_at(days_ago)
    repo.write("specs/002-refunds/plan.md" if has_moved_on else "README.md", "# Plan\n")
    repo.commit_at(1)

    assert repo.stages == {"001-tips": stage, "002-refunds": "active"}


@pytest.mark.parametrize(("later_specs", "stage"), [(["002-a"], "active"), (["002-a", "003-b"], "dormant")])
def test_a_spec_is_left_behind_once_two_more_have_been_started(tmp_path, later_specs, stage):
    repo = spec_kit(tmp_path)
    repo.write("specs/001-tips/spec.md", "# Tips\n")
    repo.commit_at(30)
    for name in later_specs:
        repo.write(f"specs/{name}/spec.md", "# More\n")
    repo.commit_at(20)

    assert repo.stages == {"001-tips": stage, **dict.fromkeys(later_specs, "active")}


def test_a_nearly_done_project_goes_dormant_sooner(tmp_path):
    repo = Notes.init(tmp_path / "notes")
    repo.protocol(PROTOCOL.replace("dormant_after_days: 30", "dormant_after_days: 120"))
    for name, boxes in {"begun": "x  ", "nearly": "xx "}.items():
        repo.write(f"notes/{name}/idea.md", "# Idea\n")
        repo.write(f"notes/{name}/plan.md", "".join(f"- [{box}] Build a part\n" for box in boxes))
    repo.commit_at(60)
    repo.write("README.md", "# Notes\n")
    repo.commit_at(0)

    assert repo.stages == {"begun": "active", "nearly": "dormant"}


@pytest.mark.parametrize(
    ("box", "code_files", "days_ago", "stage"),
    [(" ", 4, 20, "dormant"), (" ", 4, 2, "active"), (" ", 1, 20, "active"), ("x", 4, 20, "active")],
)
def test_a_project_that_was_built_with_no_box_ticked_is_left_behind(
    tmp_path, box, code_files, days_ago, stage
):
    repo = spec_kit(tmp_path)
    repo.write("specs/001-tips/spec.md", "# Tips\n")
    repo.write("specs/001-tips/tasks.md", f"- [{box}] Add tips\n- [ ] Round them\n- [ ] Print them\n")
    for number in range(code_files):
        repo.write(f"till/part{number}.py", "RATE = 1\n")
    repo.commit_at(days_ago)

    assert repo.stages == {"001-tips": stage}


def test_a_folder_of_notes_is_left_behind_when_no_document_follows(tmp_path):
    repo = Notes.init(tmp_path / "till")
    repo.write(".kiro/specs/someday/brief.md", "# An idea\n")
    repo.write(".kiro/specs/tips/requirements.md", "# Tips\n")
    repo.commit_at(20)

    assert repo.stages == {"someday": "dormant", "tips": "active"}


def test_a_faulty_living_spec_that_nobody_works_on_is_dormant(tmp_path):
    repo = Notes.init(tmp_path / "library")
    repo.write("openspec/AGENTS.md", "Run openspec validate.\n")
    repo.write("openspec/specs/loans/spec.md", "# Loans\n")
    repo.write("openspec/changes/fees/proposal.md", "# Fees\n")
    repo.commit_at(40)
    repo.write("openspec/specs/holds/spec.md", "# Holds\n")
    repo.commit_at(1)

    assert repo.stages == {"loans": "dormant", "fees": "active", "holds": "active"}


@pytest.mark.parametrize(
    ("message", "code_files", "stage"),
    [("Build late-fees", 4, "dormant"), ("Build late-fees", 1, "active"), ("Build holds", 4, "active")],
)
def test_a_change_that_a_later_commit_built_rests_sooner(tmp_path, message, code_files, stage):
    repo = Notes.init(tmp_path / "library")
    repo.write("openspec/AGENTS.md", "# How we work\n")
    repo.write("openspec/changes/late-fees/proposal.md", "# Fees\n")
    repo.commit_at(50)
    for number in range(code_files):
        repo.write(f"library/part{number}.py", "RATE = 1\n")
    repo.commit_at(1, message)

    assert repo.stages == {"late-fees": stage}


@pytest.mark.parametrize(
    ("header", "stage"),
    [
        ("**Status**: Implemented", "finished"),
        ("## Metadata\n\n- **Status**: ✅ Shipped (2026-03-19)", "finished"),
        ("| Field | Value |\n|---|---|\n| Status | Superseded by 002 |", "finished"),
        ("**Status**: Draft", "active"),
        ("**Status**: Implemented, except for the export", "active"),
        ("## User Scenarios\n\n### User Story 1\n\n**Status**: Implemented", "active"),
    ],
)
@pytest.mark.parametrize("path", ["specs/001-tips/spec.md", "codev/specs/001-tips.md"])
def test_a_spec_may_say_in_its_header_that_it_is_finished(tmp_path, path, header, stage):
    repo = Notes.init(tmp_path / "till")
    repo.write(path, f"# Tips\n\n{header}\n")
    repo.commit_at(2)

    assert list(repo.stages.values()) == [stage]


def test_the_main_branch_names_no_project(tmp_path):
    repo = spec_kit(tmp_path)
    repo.write("specs/main/tasks.md", "- [x] T001 Build it\n")
    repo.write("specs/002-tips/spec.md", "# Tips\n")
    repo.commit_at(2)
    repo.git("checkout", "-qB", "main")

    assert repo.stages["main"] == "finished"
