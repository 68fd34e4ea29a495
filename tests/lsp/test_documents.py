import pytest
from lsprotocol.types import DiagnosticSeverity as Severity

from support.editor import editing
from support.repo import PLAN, READY_PLAN, READY_SPEC, SPEC, Repo

DRAFT = READY_SPEC + "\nThe format is TBD.\n"


async def test_saving_underlines_the_words_and_fixing_clears_them(repo, profile):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo, profile) as editor:
        await editor.open(SPEC)

        status = await editor.save(SPEC, DRAFT)
        (found,) = editor.diagnostics(SPEC, "spec_no_unresolved")
        assert (editor.words(SPEC, found.range), found.source, found.severity) == (
            "TBD",
            "pcheck",
            Severity.Error,
        )
        assert (status.root, status.protocol, status.text) == (str(repo.root), "spir", "0007 ✗ spec_ready")

        await editor.choose(SPEC, "Next:")
        assert editor.client.shown_documents[-1].selection == found.range

        status = await editor.save(SPEC, READY_SPEC)
        assert editor.diagnostics(SPEC, "spec_no_unresolved") == []
        assert status.text == "0007 ✗ plan_ready"


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 11), ("utf-16", 6), ("utf-32", 5)])
async def test_positions_are_in_the_clients_encoding(repo, encoding, column):
    repo.write(
        SPEC, "# Export\r\nA\x0cb\u2028c\r\n\u2028é😀x TODO\r\n".replace("\u2028é", "é\u2028").encode()
    )
    async with editing(repo, encoding=encoding) as editor:
        await editor.open(SPEC)

        where = editor.diagnostics(SPEC, "spec_no_unresolved")[0].range

    assert (where.start.line, where.start.character, where.end.character) == (2, column, column + 4)


async def test_later_gates_are_hints_and_closed_projects_are_silent(repo):
    repo.write(SPEC, DRAFT)
    repo.write(PLAN, "# Plan\n\nJust do it.\n")
    repo.write("codev/specs/0008-import.md", DRAFT)
    async with editing(repo) as editor:
        await editor.open(SPEC)
        assert {d.severity for d in editor.diagnostics(PLAN)} == {Severity.Hint}
        assert editor.diagnostics("codev/specs/0008-import.md") == []

        await editor.save(SPEC, READY_SPEC)
        assert editor.diagnostics(PLAN, "plan_has_phases")[0].severity == Severity.Error
        assert editor.diagnostics(PLAN, "plan_covers_spec")[0].severity == Severity.Information

        editor.close(SPEC)
        await editor.until(lambda: not editor.diagnostics(PLAN))


async def test_next_creates_the_missing_plan_which_passes_nothing(repo, profile):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo, profile) as editor:
        await editor.open(SPEC)
        assert [d.code for d in editor.diagnostics(SPEC)] == ["plan_exists"]

        await editor.choose(SPEC, f"Next: Create {PLAN}")

        assert editor.path(editor.client.shown_documents[-1].uri) == PLAN
        assert repo.read(PLAN).startswith("# Plan 0007")
        assert [repo.check(name).outcome for name in ("plan_has_phases", "plan_covers_spec")] == [
            "fail",
            "fail",
        ]


async def test_next_adds_the_missing_section_which_does_not_pass(repo):
    repo.write(SPEC, "# Export\n\nPeople cannot take their data with them.")
    async with editing(repo) as editor:
        await editor.open(SPEC)

        await editor.choose(SPEC, "Next:")
        await editor.choose(SPEC, "Next:")
        await editor.save(SPEC)

        assert repo.read(SPEC).count("them.\n\n## Acceptance Criteria\n") == repo.read(SPEC).count("##") == 1
        assert "not filled in" in editor.diagnostics(SPEC, "spec_has_testable_criteria")[0].message


async def test_a_change_made_outside_is_noticed_without_an_event(repo):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo, "neovim") as editor:
        await editor.open(SPEC)

        repo.write(PLAN, READY_PLAN)
        await editor.until(lambda: not editor.diagnostics(SPEC, "plan_exists"))

        repo.write(SPEC, DRAFT)
        await editor.until(lambda: editor.diagnostics(SPEC, "spec_no_unresolved"))


async def test_each_folder_has_its_own_protocol(repo, tmp_path):
    repo.write(SPEC, DRAFT)
    other = Repo.init(tmp_path / "other é")
    other.protocol("checks:\n  tidy: {type: markdown, file: notes.md, rule: [{forbid: {box: unticked}}]}\n")
    other.write("notes.md", "- [ ] Tidy up\n")
    async with editing(repo) as editor:
        await editor.open(SPEC)
        status = await editor.open("../other é/notes.md")

        assert status.root == str(other.root)
        assert [d.code for d in editor.diagnostics("../other é/notes.md")] == ["tidy"]
        assert editor.diagnostics(SPEC, "spec_no_unresolved")


async def test_a_protocol_is_validated_as_typed_and_applied_when_saved(repo):
    config = ".pcheck/checks.yaml"
    repo.write(SPEC, DRAFT)
    repo.protocol("extends: spir\n")
    async with editing(repo) as editor:
        await editor.open(SPEC)
        await editor.open(config)

        editor.type(config, "extends: spirr\n")
        (problem,) = await editor.until(lambda: editor.diagnostics(config))
        assert editor.words(config, problem.range) == "spirr"

        status = await editor.save(config)
        assert (len(editor.diagnostics(config)), status.text, editor.diagnostics(SPEC)) == (
            1,
            "✗ checks.yaml",
            [],
        )

        await editor.save(config, "extends: spir\nchecks:\n  spec_no_unresolved: {optional: true}\n")
        assert editor.diagnostics(config) == []
        assert editor.diagnostics(SPEC, "spec_no_unresolved")[0].severity == Severity.Warning


async def test_a_file_that_is_no_concern_of_ours_still_gets_a_status(repo):
    repo.write("README.md", "TODO\n")
    async with editing(repo) as editor:
        status = await editor.open("README.md")

        assert (status.text, editor.diagnostics("README.md"), await editor.titles("README.md")) == (
            "",
            [],
            [],
        )


async def test_the_editor_and_the_terminal_agree_on_real_documents(corpus):
    repo = corpus("codev")
    async with editing(repo, encoding="utf-32") as editor:
        for project in ("0024", "0082", "0119", "0364", "612", "823"):
            report = repo.report("--project", project)
            status = await editor.open(
                str(next(repo.root.glob(f"codev/specs/{project}-*")).relative_to(repo.root))
            )
            findings = [(c.id, f) for c in report.checks for f in c.findings if c.reason != "Not run"]

            assert (status.gates, status.next) == (report.gates, report.next)
            for check, finding in findings:
                starts = [d.range.start for d in editor.diagnostics(finding.path, check)]
                assert (finding.line - 1, finding.column - 1) in [(s.line, s.character) for s in starts]


async def test_next_fills_a_new_document_that_is_not_yet_saved(repo):
    repo.write(SPEC, "")
    async with editing(repo) as editor:
        await editor.open(SPEC)
        (repo.root / SPEC).unlink()
        editor.type(SPEC, "")

        await editor.command("pcheck.run", {"member": "spec_exists"})
        await editor.command("pcheck.next")

        assert editor.messages == [f"pcheck: ✓ spec_exists: Found {SPEC}"]
        assert editor.buffers[SPEC].startswith("# Spec 0007: [Title]")


async def test_next_does_not_add_a_section_that_is_typed_and_not_yet_saved(repo):
    repo.write(SPEC, "# Export\n\nPeople cannot take their data with them.\n")
    async with editing(repo) as editor:
        await editor.open(SPEC)
        editor.type(SPEC, typed := repo.read(SPEC) + "\n## Acceptance criteria\n\n- It has 3 lines.\n")

        await editor.choose(SPEC, "Next:")

        assert editor.buffers[SPEC].startswith(typed)
        assert editor.buffers[SPEC].lower().count("## acceptance criteria") == 1


async def test_a_section_from_a_template_names_the_project(repo):
    repo.write("d/a.md", "# A\n")
    repo.protocol("""
        checks:
          risks: {type: markdown, file: "d/{project}.md", rule: [{require: {section: Risks}}]}
        templates:
          d/{project}.md: "# Title\\n## Risks\\n[Describe the risks of {project}]\\n"
    """)
    async with editing(repo) as editor:
        await editor.open("d/a.md")

        await editor.choose("d/a.md", "Next:")

        assert "the risks of a]" in editor.buffers["d/a.md"]
