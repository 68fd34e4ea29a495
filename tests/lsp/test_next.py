"""Following Next from a template to a commit."""

import pytest
from lsprotocol import types

from support.cycle import CODE, NEW_TEST, TEST, start
from support.editor import editing

HALVES = "specs/halves.md"
CRITERIA = "# Halves\n\n## Acceptance Criteria\n\n- Half of 4 is 2.\n"


@pytest.fixture
def guarded(tmp_path):
    work = start(tmp_path / "calc")
    work.protocol("extends: generic\n")
    work.write(HALVES, CRITERIA)
    work.commit()
    work.pcheck("hook", "install")
    return work


async def press_next(editor, path=HALVES):
    await editor.command("pcheck.next", {"uri": editor.uri(path)})


async def test_next_selects_the_placeholder_and_not_its_heading(repo):
    repo.protocol("extends: speckit\n")
    spec = "# Halves\n## User Scenarios\nTwo diners share a bill, and each sees half.\n## Requirements\n"
    spec += "- **FR-001**: It MUST halve a number.\n## Success Criteria\n- **SC-001**: Half of 4 is 2.\n"
    repo.write("specs/001-halves/spec.md", spec)
    plan, placeholder = "specs/001-halves/plan.md", "[List the language, dependencies, storage and tests]"
    repo.write(plan, f"# Plan\n\n## Technical Context\n\n{placeholder}\n")
    async with editing(repo) as editor:
        await editor.open(plan)

        await press_next(editor, plan)

        assert editor.words(plan, editor.client.shown_documents[-1].selection) == placeholder


async def test_next_leads_to_the_proof_that_the_hook_asks_for_and_then_to_the_commit(guarded):
    guarded.append(TEST, NEW_TEST)
    guarded.replace(CODE, "return n\n", "return n / 2\n")
    async with editing(guarded, trusted=True) as editor:
        status = await editor.open(HALVES)
        assert status.menu[0].title == "Next: Prove your code, so that it can be committed"

        await press_next(editor)
        assert guarded.json("status").current_state == "VERIFIED"

        await press_next(editor)  # It runs the commands that are left.
        status = await editor.open(HALVES)
        assert status.menu[0].title == "Next: Commit this content."


async def test_work_that_is_not_committed_yet_is_no_fault(guarded):
    guarded.append(HALVES, "- Half of 6 is 3.\n")
    async with editing(guarded, trusted=True, calm=True) as editor:
        await editor.open(HALVES)
        assert 'Check that "Everything is committed"' in await editor.titles(HALVES)

        for _ in range(2):  # The first runs the commands.
            await press_next(editor)

        (note,) = editor.diagnostics(HALVES, "clean_working_tree")
        assert note.severity == types.DiagnosticSeverity.Information
        assert editor.messages[-1].startswith("pcheck: The work is not committed yet. Commit these")


async def test_next_says_why_a_command_cannot_run(repo):
    repo.protocol("extends: generic\n")
    repo.write(HALVES, CRITERIA)
    repo.commit()
    async with editing(repo, trusted=True) as editor:
        await editor.open(HALVES)

        for _ in range(2):  # The first runs the commands.
            await press_next(editor)

        assert "No test command was found" in editor.messages[-1]


@pytest.mark.parametrize(("is_trusted", "words"), [(False, "Trust this folder"), (True, "The tests pass")])
async def test_no_entry_of_the_menu_repeats_next(guarded, is_trusted, words):
    async with editing(guarded, trusted=is_trusted) as editor:
        status = await editor.open(HALVES)

        assert [each.title[:5] for each in status.menu if words in each.title] == ["Next:"]
