"""A change's settings and its schema decide which documents it needs."""

import pytest

from support.openspec import (
    CHANGE,
    DELTA,
    SETTINGS,
    define_schema,
    verdict,
)


@pytest.mark.parametrize(
    ("settings", "outcome", "rules"),
    [
        ("schema: spec-driven\nskip_specs: true # A refactoring.\n", "pass", []),
        ('{"schema": "spec-driven", "skip_specs": true}', "pass", []),
        ("schema: spec-driven\n# skip_specs: true\n", "fail", ["missing-file"]),
        ("schema: spec-driven\nskip_specs: false\n", "fail", ["missing-file"]),
        ("schema: spec-driven\nskip_specs: yes\n", "fail", ["bad-setting", "missing-file"]),
        ("skip_specs: true\n", "fail", ["missing-setting"]),
        ("schema: spec-driven\nskip_specs: true\ncreated: Monday\n", "fail", ["bad-setting"]),
        ("schema: quick\nskip_specs: true\n", "fail", ["unknown-workflow"]),
        ("schema: [\nskip_specs: true\n", "fail", ["damaged-settings"]),
    ],
)
def test_only_sound_settings_let_a_change_have_no_delta(library, settings, outcome, rules):
    (library.root / DELTA).unlink()
    library.write(SETTINGS, settings)

    assert verdict(library) == (outcome, rules)


def test_a_fault_in_settings_that_skip_nothing_is_a_warning(library):
    library.write(SETTINGS, "schema: spec-driven\ncreated: Monday\n")

    assert verdict(library) == ("pass", ["bad-setting"])


def test_any_file_under_specs_contradicts_skipping_them(library):
    (library.root / DELTA).unlink()
    library.write(SETTINGS, "schema: spec-driven\nskip_specs: true\n")
    library.write(f"{CHANGE}/specs/loans/notes.txt", "Ask the desk.\n")

    assert verdict(library) == ("fail", ["skipped-with-deltas"])


def test_a_change_is_not_blamed_for_documents_that_its_schema_does_not_have(repo):
    define_schema(repo, "brief.md")
    repo.write(f"{CHANGE}/brief.md", "Charge a fee.\n")
    assert verdict(repo) == ("pass", [])

    repo.write(SETTINGS, "schema: spec-driven\n")
    assert verdict(repo) == ("fail", ["missing-file"] * 3)


@pytest.mark.parametrize("document", ["proposal.md", "specs/**/*.md", "tasks.md"])
def test_a_document_that_the_schema_has_is_still_required(repo, document):
    define_schema(repo, "brief.md", document)
    repo.write(f"{CHANGE}/brief.md", "Charge a fee.\n")

    assert verdict(repo) == ("fail", ["missing-file"])


def test_a_damaged_schema_is_named_and_excuses_nothing(library):
    library.write("openspec/schemas/quick/schema.yaml", "artifacts: [\n")
    library.write(SETTINGS, "schema: quick\n")
    (library.root / CHANGE / "tasks.md").unlink()

    assert verdict(library) == ("fail", ["damaged-workflow", "missing-file"])


def test_tasks_are_read_from_the_file_that_the_schema_tracks(repo):
    define_schema(repo, "plan.md", more="apply: {tracks: plan.md}\n")
    repo.write(f"{CHANGE}/brief.md", "Charge a fee.\n")
    assert repo.check("tasks_done").findings[0].message == f"No file matches {CHANGE}/plan.md"

    repo.write(f"{CHANGE}/plan.md", "- [ ] Charge the fee\n")
    assert verdict(repo, "tasks_done") == ("fail", ["unticked-task"])


def test_a_proposal_needs_only_the_sections_of_its_schemas_template(repo):
    define_schema(repo, "proposal.md")
    repo.write("openspec/schemas/quick/templates/proposal.md", "## Why\n\n## Cost\n")
    repo.write(f"{CHANGE}/proposal.md", "## Cost\n\nIt takes two days.\n")

    assert verdict(repo) == ("fail", ["missing-why"])
