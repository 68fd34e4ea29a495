"""Following Next from a template to a commit."""

import re

import pytest
from lsprotocol import types

from support.cycle import CODE, NEW_TEST, TEST, start
from support.editor import editing

HALVES = "specs/halves.md"
CRITERIA = "# Halves\n\n## Acceptance Criteria\n\n- Half of 4 is 2.\n"
WORDS = {
    "who wants what": "As a diner, I want to split a bill, so that I know what I owe.",
    "shall do": "WHEN a diner enters a total THEN the app SHALL show an equal share for each person.",
    "must do": "The app SHALL divide the total in cents equally among the people.",
    "someone could": "A bill of 30.00 for three people shows 10.00 each.",
    "each model": "Codex reviewed it and approved; it asked about rounding, which is now settled.",
    "the task": "Write share() in bill.py",
    "Name": "Equal shares",
    "": "A diner enters a total, and one function of bill.py, in Python and tested with pytest, divides it equally.",
}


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


@pytest.mark.parametrize("layout", ["generic", "kiro", "openspec", "speckit", "spir"])
async def test_next_leads_through_each_template_from_one_placeholder_to_the_next(repo, layout):
    async with editing(repo, trusted=True, calm=True) as editor:
        editor.pick = layout
        await editor.command("pcheck.newSpec", {"reason": "Split the bill"})
        editor.pick, filled = "Sign", 0
        for _ in range(30):
            shown = editor.client.shown_documents[-1]
            path = editor.path(shown.uri)
            status = await editor.open(path)
            if selected := editor.words(path, shown.selection):
                assert selected.startswith("["), "typing would replace what is no placeholder"
                words = next(words for asked, words in WORDS.items() if asked in selected)
                status = await editor.save(path, editor.buffers[path].replace(selected, words, 1))
                shown.selection.end, filled = shown.selection.start, filled + 1
            if not re.search("to fix|not written|not approved", status.label):
                break
            if "not written" in status.label:
                assert status.label.split()[1] in status.menu[0].title
            await press_next(editor, path)

        assert filled >= 2
        assert re.search("Tasks are open|ready to run|sign-off is needed", status.label)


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
