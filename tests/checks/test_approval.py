import os
import shutil
import subprocess

import pytest

from support.editor import editing
from support.repo import PCHECK, PLAN, READY_PLAN, READY_SPEC, SPEC

APPROVED = "spec_human_reviewed"
SIGNOFFS = ".pcheck/signoffs/7.json"


@pytest.fixture(autouse=True)
def documents(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write(PLAN, READY_PLAN)


def test_with_no_key_next_leads_past_a_question_that_no_rule_can_answer(repo):
    step = repo.report("--next").next
    assert "sign-off" in step.title

    assert repo.run(*step.command).code == 0

    result = repo.check("plan_covers_spec")
    assert (result.outcome, result.decided_by) == ("pass", "person")
    assert "Tester <tester@example.test>" in result.reason


@pytest.mark.parametrize("protocol", [None, "Did a human review and approve it?"])
def test_an_edit_withdraws_an_approval_whatever_the_document_says(repo, model, protocol):
    if protocol:
        repo.protocol(
            f"checks:\n  {APPROVED}:\n    type: llm_check\n    file: {SPEC}\n    question: {protocol}\n"
        )
    repo.pcheck("approve", APPROVED)

    repo.replace(SPEC, "with them.\n", "with them.\nExports are also emailed.\n")

    (finding,) = repo.check(APPROVED).findings
    assert repo.words(finding) == "Exports are also emailed."
    assert finding.message.endswith("has lapsed: line 8 was added")
    assert repo.pcheck(APPROVED).code == 1


def test_any_other_lapsed_sign_off_goes_on_to_the_next_judge(repo):
    for check in ("spec_no_unresolved", "plan_covers_spec"):
        repo.pcheck("approve", check)

    repo.replace(SPEC, "- Codex asked about large ones.\n", "")

    assert repo.check("spec_no_unresolved").decided_by == "rule"
    assert repo.check("plan_covers_spec").outcome == "undecided"
    assert "1 line went" in repo.check("plan_covers_spec").findings[0].message


def test_ticking_a_box_renaming_and_line_ends_are_not_edits(repo):
    repo.pcheck("approve", APPROVED, "--project", "7")

    (repo.root / SPEC).unlink()
    repo.write(
        "codev/specs/7-csv.md", READY_SPEC.replace("[ ]", "[x]").replace("\n", "\r\n").encode("utf-16")
    )

    assert repo.check(APPROVED).decided_by == "person"


def test_a_changed_question_is_not_the_one_that_was_signed(repo):
    repo.pcheck("approve", "plan_covers_spec")

    repo.protocol("extends: spir\nchecks:\n  plan_covers_spec:\n    question: Is it cheap?\n")

    assert "the question was changed" in repo.check("plan_covers_spec").findings[0].message


def test_a_rejection_fails_with_its_reason(repo):
    repo.pcheck("approve", APPROVED, "--reject", "--reason", "Too broad.")

    assert repo.check(APPROVED).findings[0].message.endswith(": Too broad.")


def test_only_a_sign_off_passes_an_approval_check(repo):
    repo.protocol(f"checks:\n  signed: {{type: approval, file: {SPEC}}}\n")
    assert repo.pcheck("signed").code == 1

    repo.run(*repo.report("signed").next.command)

    assert repo.pcheck("signed").code == 0


@pytest.mark.parametrize(
    ("check", "message"), [("tests_pass", "not a question"), ("plan_has_phases", "no file matches")]
)
def test_what_cannot_be_signed_is_refused(repo, check, message):
    (repo.root / PLAN).unlink()

    run = repo.pcheck("approve", check)

    assert (run.code, message in run.err, (repo.root / ".pcheck").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "content", ["<<<<<<< HEAD", '{"version": 2}', '{"version": 1, "signoffs": {"a": {}}}']
)
def test_a_sign_off_file_that_cannot_be_read_is_named_and_kept(repo, content):
    repo.write(SIGNOFFS, content)

    result, run = repo.check(APPROVED), repo.pcheck("approve", APPROVED)

    assert (result.outcome, run.code, repo.read(SIGNOFFS)) == ("undecided", 2, content)
    assert SIGNOFFS in result.reason


async def test_signing_off_from_the_editor(repo):
    async with editing(repo) as editor:
        await editor.open(PLAN)

        await editor.choose(PLAN, "Next: Sign off")

        await editor.until(lambda: not editor.diagnostics(PLAN, "plan_covers_spec"))
    assert repo.pcheck("plan_ready").code == 0


def test_an_approval_of_no_document_cannot_be_given(repo):
    repo.protocol("checks:\n  signed: {type: approval, changes: false}\n")

    assert "names no document" in repo.pcheck("approve", "signed").err


TWO_CHECKS = (
    f"checks:\n  legal: {{type: approval, file: {SPEC}}}\n  security: {{type: approval, file: {SPEC}}}\n"
)


def sign_on_two_branches(repo, first, second):
    repo.protocol(TWO_CHECKS)
    repo.commit()
    for branch, check in (("one", first), ("two", second)):
        repo.git("checkout", "-qb", branch, "main")
        repo.pcheck("approve", check, "--reason", f"On {branch}.")
        repo.commit()
    return repo.run("git", "merge", "one", "-m", "Merge")


def test_two_branches_that_sign_different_checks_merge_and_both_hold(repo):
    assert sign_on_two_branches(repo, "legal", "security").code == 0
    assert (repo.pcheck("legal").code, repo.pcheck("security").code) == (0, 0)


def test_two_sign_offs_of_one_check_are_called_a_conflict(repo):
    assert sign_on_two_branches(repo, "legal", "legal").code == 1
    assert "has a merge conflict" in repo.check("legal").reason


def test_writers_with_different_homes_lose_nothing(repo, tmp_path):
    checks = [f"check_{number}" for number in range(4)]
    repo.protocol("checks:\n" + "".join(f"  {name}: {{type: approval, file: {SPEC}}}\n" for name in checks))

    writers = [
        subprocess.Popen(
            [PCHECK, "approve", name],
            cwd=repo.root,
            env={**os.environ, "XDG_CACHE_HOME": str(tmp_path / name)},
        )
        for name in checks
    ]

    assert [writer.wait() for writer in writers] == [0] * 4
    assert repo.pcheck("--all", "--protocol", "default").code == 0


def test_swapping_two_signed_documents_withdraws_the_sign_off(repo):
    repo.protocol(f"checks:\n  signed: {{type: approval, files: [{SPEC}, {PLAN}]}}\n")
    repo.pcheck("approve", "signed")

    repo.write(SPEC, READY_PLAN)
    repo.write(PLAN, READY_SPEC)

    assert "has lapsed" in repo.check("signed").reason


def test_a_sign_off_has_the_users_name_before_there_is_a_repository(repo, tmp_path, monkeypatch):
    repo.write(SPEC, "# Export\n")
    shutil.rmtree(repo.root / ".git")
    (tmp_path / "gitconfig").write_text("[user]\nname = Tester\nemail = tester@example.com\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))

    repo.pcheck("approve", "spec_human_reviewed")

    assert "Tester <tester@example.com>" in repo.check("spec_human_reviewed").reason
