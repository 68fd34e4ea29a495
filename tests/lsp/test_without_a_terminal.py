"""Starting, signing and resetting from the editor, which asks before it acts in the user's name."""

from pathlib import Path

import pytest
from lsprotocol import types
from pygls.uris import to_fs_path

from support.cycle import ADD, CODE, HALF, OLD_TESTS, TEST, Work, start
from support.editor import editing
from support.repo import PLAN, READY_SPEC, SPEC

UNAPPROVED = READY_SPEC.replace("- **Status**: Approved\n\n", "")


async def test_a_spec_is_started_in_an_empty_folder_with_no_file_open(repo):
    async with editing(repo) as editor:
        editor.pick = "kiro"

        await editor.command("pcheck.newSpec", {"reason": "Export to CSV"})

        assert (
            editor.path(editor.client.shown_documents[-1].uri) == ".kiro/specs/export-to-csv/requirements.md"
        )
        assert {"openspec", "speckit"} < {choice.partition(":")[0] for choice in editor.choices[0]}


async def test_a_first_spec_in_the_simplest_layout_is_checked_at_once(repo):
    async with editing(repo) as editor:
        editor.pick = "generic"

        await editor.command("pcheck.newSpec", {"reason": "Tips"})

        assert (await editor.open("specs/tips.md")).label == "tips: 2 things to fix in specs/tips.md"


async def test_a_rows_command_is_about_that_project_though_it_is_not_open(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write("codev/specs/0008-import.md", "# Import\n")
    async with editing(repo) as editor:
        await editor.open("codev/specs/0008-import.md")
        (board,) = await editor.command("pcheck.board")
        row = board["reports"][0]
        assert (row["words"], row["condition"]) == ("plans/0007-export.md is not written yet", "not_started")
        assert "spec_human_reviewed" in row["signable"]

        await editor.command("pcheck.next", {"uri": row["uri"]})

    assert repo.read(PLAN).startswith("# Plan")
    assert "[Title]" not in repo.read(PLAN)


@pytest.mark.parametrize(
    ("answer", "judge"), [("Sign off", "person"), ("Reject", "person"), ("Cancel", "rule")]
)
async def test_next_shows_the_claim_and_asks_before_it_signs(repo, answer, judge):
    repo.write(SPEC, UNAPPROVED)
    async with editing(repo) as editor:
        assert (await editor.open(SPEC)).label == "0007: The spec is not approved yet"
        editor.pick = answer

        await editor.choose(SPEC, "Next:")

    check = repo.check("spec_human_reviewed")
    assert (check.outcome == "pass", check.decided_by) == (answer == "Sign off", judge)


async def test_a_person_can_reject_a_check_that_passes(repo):
    repo.write(SPEC, READY_SPEC)
    assert repo.check("spec_human_reviewed").outcome == "pass"
    async with editing(repo) as editor:
        await editor.open(SPEC)
        editor.pick = "spec_human_reviewed"

        await editor.command(
            "pcheck.approve", {"uri": editor.uri(SPEC), "reject": True, "reason": "Too soon"}
        )

        assert editor.questions == ["pcheck: Reject which check?"]
    assert repo.check("spec_human_reviewed").outcome == "fail"


async def test_a_sign_off_waits_for_a_save_and_can_be_withdrawn(repo):
    repo.write(SPEC, UNAPPROVED)
    async with editing(repo) as editor:
        await editor.open(SPEC)
        editor.type(SPEC, f"{UNAPPROVED}\nIt is also emailed.\n")
        await editor.choose(SPEC, "Sign off spec_human_reviewed")
        assert editor.messages == [f"pcheck: save {SPEC} first: a sign-off is about the files on disk"]

        await editor.save(SPEC)
        await editor.choose(SPEC, "Sign off spec_human_reviewed")
        assert repo.check("spec_human_reviewed").outcome == "pass"

        editor.pick = "Withdraw"
        (offer,) = [
            each for each in (await editor.settled(SPEC)).actions if each.title.startswith("Withdraw")
        ]
        await editor.command(offer.command, dict(offer.arguments[0]))
        assert repo.check("spec_human_reviewed").outcome == "fail"


def test_edits_come_before_sign_offs(repo):
    repo.write(SPEC, UNAPPROVED.partition("## Consultation")[0])

    assert "Consultation" in repo.report("--next").next.title


async def test_trust_shows_the_commands_first(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write("tests/test_export.py", "")
    repo.protocol("extends: spir\ntest_command: make check\n")
    async with editing(repo) as editor:
        await editor.open("tests/test_export.py")
        editor.pick = "Cancel"

        await editor.choose("tests/test_export.py", "Trust this folder")

        assert "make check" in editor.questions[0]
        assert not (await editor.settled("tests/test_export.py")).trusted


async def test_a_cycle_offers_the_hook_shows_with_no_file_open_and_is_not_reset_by_one_enter(repo):
    work = start(repo.root)
    async with editing(repo, trusted=True) as editor:
        editor.client.protocol.notify("pcheck/focus", {"uri": repo.root.as_uri()})

        async def status(words):
            return await editor.until(
                lambda: editor.statuses and editor.statuses[-1].label == words and editor.statuses[-1]
            )

        await editor.command("pcheck.declare", {"protocol": "TDD_CYCLE"})
        assert (await status("Write a test that fails")).hook == "installed"
        assert editor.questions[0].endswith("so commits are not judged. Install it?")

        work.append("tests/test_calc.py", "\ndef test_half():\n    assert calc.half(4) == 2\n")
        await editor.command("pcheck.runEvidence")
        work.replace("calc.py", "return n\n", "return n / 2\n")
        await editor.command("pcheck.runEvidence")
        first, *others, last = (await status("Ready to commit")).actions
        assert "Record another failing test" in [each.title for each in others]
        assert (first.title, last.title) == ("Next: Commit this content.", "Reset the cycle")

        await editor.command(last.command, dict(last.arguments[0]))  # The editor picks the first answer.
        assert work.json("status").current_state == "VERIFIED"
        editor.pick = "Reset"
        await editor.command(last.command, dict(last.arguments[0]))
        await status("Commits need a proof")


async def test_the_trace_report_opens_outside_the_editor_and_leaves_the_tree_clean(repo):
    repo.write(SPEC, READY_SPEC)
    repo.commit()
    async with editing(repo, trusted=True) as editor:
        await editor.command("pcheck.traceReport")

        shown = editor.client.shown_documents[-1]

    assert shown.external
    assert "An empty account exports only the header." in Path(to_fs_path(shown.uri)).read_text()
    assert repo.git("status", "--porcelain") == ""


async def test_running_properties_where_there_are_none_says_so(repo):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo, trusted=True) as editor:
        await editor.open(SPEC)

        await editor.command("pcheck.runProperties", {"uri": editor.uri(SPEC)})

        assert editor.messages[-1].startswith("pcheck: There are no properties")


@pytest.mark.parametrize(("answer", "commits"), [("Make Empty Commit", 1), ("Cancel", 0)])
async def test_a_first_commit_is_offered_and_holds_nothing_that_is_staged(tmp_path, answer, commits):
    work = Work.init(tmp_path / "new")
    work.write(CODE, ADD + HALF)
    work.write(TEST, OLD_TESTS)
    work.git("add", "-A")
    async with editing(work, trusted=True) as editor:
        await editor.open(CODE)
        editor.pick = answer

        await editor.command("pcheck.prove", {"interactive": True})

    assert int(work.git("rev-list", "--all", "--count")) == commits
    assert f"A  {CODE}" in work.git("status", "--porcelain")


@pytest.mark.parametrize("is_staged", [False, True])
async def test_a_proof_offers_to_ignore_a_virtual_environment(work, is_staged):
    work.write(".gitignore", "__pycache__")
    work.write("env/pyvenv.cfg", "home = /usr/bin\n")
    work.write("env/lib/python3.11/site-packages/library.py", "def unused():\n    return 1\n")
    if is_staged:
        work.git("add", "env")
    async with editing(work, trusted=True) as editor:
        await editor.open(CODE)
        editor.pick = "Ignore It"

        await editor.command("pcheck.prove", {"interactive": True})

    assert work.read(".gitignore") == "__pycache__\nenv/\n"
    assert "env" not in work.git("status", "--porcelain")
    assert (work.root / "env/pyvenv.cfg").exists()


async def test_it_is_not_ready_to_commit_while_older_code_is_staged(tmp_path):
    work = start(tmp_path / "work")
    work.append(CODE, "LIMIT = 1\n")
    work.git("add", CODE)
    work.replace(CODE, "LIMIT = 1", "LIMIT = 20")
    async with editing(work, trusted=True) as editor:
        await editor.open(CODE)

        await editor.command("pcheck.prove")

        assert editor.messages[-1].startswith("pcheck: proven.")
        assert editor.messages[-1].endswith(f"Stage {CODE}, then commit.")
        assert editor.statuses[-1].label == "Stage what was tested, then commit"
        assert editor.statuses[-1].actions[0].title == f"Next: Stage {CODE}, then commit."

        work.git("add", CODE)
        await editor.until(lambda: editor.statuses[-1].label == "Ready to commit")


async def test_an_open_task_is_progress_and_no_error(repo):
    tasks = ".kiro/specs/export/tasks.md"
    repo.write(
        ".kiro/specs/export/requirements.md", "# Export\n\n### Requirement 1\n\n1. It SHALL write a header\n"
    )
    repo.write(
        ".kiro/specs/export/design.md", "# Design\n\n## Architecture\n\nOne function writes the file.\n"
    )
    repo.write(tasks, "- [ ] 1. Write it\n  - _Requirements: 1.1_\n")
    async with editing(repo, calm=True) as editor:
        assert (await editor.open(tasks)).label == "export: Tasks are open"
        assert [each.severity for each in editor.diagnostics(tasks)] == [types.DiagnosticSeverity.Information]


async def test_each_placeholder_of_a_new_spec_is_one_thing_to_fix(repo):
    repo.pcheck("new", "tips", "--protocol", "speckit")
    async with editing(repo, calm=True) as editor:
        status = await editor.open("specs/001-tips/spec.md")

        errors = [each for each in editor.diagnostics("specs/001-tips/spec.md") if each.severity == 1]
        assert [each.range.start.line + 1 for each in errors] == [5, 9, 13]
        assert status.label == "001-tips: 3 things to fix in spec.md"
        (board,) = await editor.command("pcheck.board")
        findings = [each for check in board["reports"][0]["checks"] for each in check["findings"]]
        assert [each["line"] for each in findings if each["rule"] != "not-run" and not each["create"]] == [
            5,
            9,
            13,
        ]


async def test_the_menu_names_no_id_and_has_one_entry_for_the_cycles(repo):
    repo.write(SPEC, UNAPPROVED)
    async with editing(repo) as editor:
        status = await editor.open(SPEC)

        titles = [each.title for each in status.menu]
        assert [title for title in titles if "_" in title] == []
        assert [title for title in titles if title.startswith("Declare")] == ["Declare a cycle…"]
        assert any(each.title.startswith("Declare TDD_CYCLE") for each in status.actions)


@pytest.mark.parametrize(("place", "lines"), [(f"{SPEC}:3", [2]), ("../other.md:1", []), (SPEC, [])])
async def test_a_place_of_the_trace_report_is_shown_only_inside_the_root(repo, place, lines):
    repo.write(SPEC, READY_SPEC)
    (repo.root.parent / "other.md").write_text("# Other\n")
    async with editing(repo) as editor:
        await editor.command("pcheck.showPlace", {"place": place})

        assert [each.selection.start.line for each in editor.client.shown_documents] == lines
