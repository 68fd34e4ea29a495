"""What the hook says to each way of working, with real git and real pytest."""

import time

import pytest

from support.cycle import ADD, CODE, FIXED, NEW_TEST, OLD_TESTS, TEST


def test_red_then_green_is_allowed_and_committing_closes_the_cycle(work):
    states = [work.state]
    for act in (work.red, work.fix, lambda: work.ok(*work.json("status").next.command[1:])):
        act()
        states.append(work.state)
    assert states == ["UNINITIALIZED", "EVIDENCE_PENDING", "EVIDENCE_PENDING", "VERIFIED"]
    assert work.ruling() == "ALLOW"

    work.commit()

    work.append(CODE, "MORE = 1\n")
    assert (work.state, work.ruling()) == ("UNINITIALIZED", "GUIDE")
    assert "$ pcheck prove" in work.said


def test_docs_need_no_cycle_and_a_team_can_exempt_more(work):
    work.write("README.md", "Hello\n")
    work.write("scripts/tidy.py", "")
    work.protocol("exempt: [scripts/**]\n")

    assert work.ruling() == "ALLOW"


def test_docs_strays_line_ends_and_time_do_not_withdraw_a_green(work, monkeypatch):
    work.write("scratch.txt", "notes")
    work.green()
    work.write("README.md", "Later\n")
    work.write(CODE, work.read(CODE).replace("\n", "\r\n").encode())
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + 36_000)

    assert work.ruling(CODE, TEST, "README.md") == "ALLOW"


def test_a_refactor_needs_the_same_tests_green_before_and_after(work):
    work.ok("declare", "refactor-cycle")
    work.ok("evidence", "run")
    work.replace(CODE, "a + b", "b + a")
    work.replace(TEST, "test_add", "test_sum")
    assert work.ruling() == "GUIDE"

    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


def test_a_refactor_cannot_start_after_the_change_or_drop_a_test(work):
    work.append(TEST, "\n\ndef test_zero():\n    assert calc.add(0, 0) == 0\n")
    work.ok("declare", "REFACTOR_CYCLE")
    work.replace(CODE, "a + b", "b + a")
    assert "must not change" in work.pcheck("evidence", "run").out
    work.git("checkout", CODE)
    work.ok("evidence", "run")

    work.write(TEST, OLD_TESTS)
    work.replace(CODE, "a + b", "b + a")

    assert "test_zero passed at tests_before" in work.pcheck("evidence", "run").out


def test_an_import_error_for_the_module_to_be_written_is_a_red(work):
    work.ok("declare", "TDD_CYCLE")
    work.write(
        "tests/test_area.py", "from area import square\n\ndef test_square():\n    assert square(3) == 9\n"
    )
    work.ok("evidence", "run")
    work.write("area.py", "def square(n):\n    return n * n\n")
    work.ok("evidence", "run")

    assert work.ruling("tests") == "ALLOW"
    work.git("add", "area.py")
    assert work.ruling() == "ALLOW"


def test_committing_only_the_red_test_leaves_the_cycle_open(work):
    work.red()
    assert work.ruling() == "ALLOW"
    work.commit()
    work.fix()
    assert work.ruling() == "GUIDE"

    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


@pytest.mark.parametrize("shift", [301, -3600])
def test_a_lapsed_window_prompts_and_a_clock_set_back_gains_nothing(work, monkeypatch, shift):
    work.red()
    work.fix()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + shift + 5)
    assert (work.ruling(), "window has lapsed" in work.said) == ("GUIDE", True)

    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


def test_code_edited_after_verification_is_named(work):
    work.green()
    work.replace(CODE, "n / 2", "n/2")

    assert (work.ruling(), CODE in work.said, work.state) == ("GUIDE", True, "EVIDENCE_PENDING")


def test_what_is_staged_must_be_what_was_tested(work):
    work.red()
    work.write("helper.py", "TWO = 2\n")
    work.write(CODE, "import helper\n" + ADD + FIXED.replace("2", "helper.TWO"))
    work.ok("evidence", "run")

    assert work.ruling(CODE, TEST) == "GUIDE"
    assert "git add -A -- :/helper.py" in work.said


def test_the_staged_content_is_judged_not_the_working_copy(work):
    work.green()
    work.git("add", "-A")
    work.append(CODE, "UNSTAGED = 1\n")

    assert work.pcheck("hook", "pre-commit").out.startswith("ALLOW")


def test_an_edit_cannot_ride_along_with_a_revert(work):
    work.fix()
    work.commit()
    work.git("revert", "--no-commit", "HEAD")
    assert work.ruling() == "ALLOW"

    work.append(CODE, "SMUGGLED = 1\n")

    assert work.ruling() == "GUIDE"


def test_submitted_logs_are_attested_until_verified(work):
    work.ok("declare", "TDD_CYCLE")
    work.append(TEST, NEW_TEST)
    work.log("red.log")
    work.fix()
    work.ok("evidence", "add", "red.log", CODE, work.log("green.log", "-q"))
    assert (work.state, work.ruling()) == ("EVIDENCE_PROVIDED", "GUIDE")
    assert [each.attested for each in work.json("evidence", "list").evidence] == [True, False, True]

    work.ok("evidence", "verify")

    assert work.ruling() == "ALLOW"


def test_a_green_log_that_the_tests_belie_is_blocked(work):
    green = work.log("green.log")
    work.red()
    work.ok("evidence", "add", green)

    assert work.pcheck("evidence", "verify").code == 1
    assert work.ruling() == "BLOCK"


@pytest.mark.parametrize(
    "text",
    [
        "test_command: python -m pytest -k add\n",
        "extends: TDD_CYCLE\nevidence:\n  passing_test: {expect: fail}\n",
        "exempt: '**'\n",
    ],
)
def test_changing_the_rules_mid_cycle_is_blocked(work, text):
    work.red()
    work.fix()
    work.protocol(text)

    assert (work.ruling(), "mid-cycle" in work.said) == ("BLOCK", True)


def test_an_amend_a_merge_a_revert_and_a_rebase_need_no_cycle(work):
    work.git("checkout", "-qb", "side")
    work.write("side.py", "SIDE = 1\n")
    work.commit()
    work.git("checkout", "-q", "main")
    work.write("main.py", "MAIN = 1\n")
    work.commit()
    work.ok("hook", "install")

    work.git("commit", "--amend", "-m", "Reworded")
    work.git("merge", "--no-commit", "side")
    work.append(CODE, "SMUGGLED = 1\n")
    assert work.ruling() == "GUIDE"
    work.git("checkout", "HEAD", CODE)
    work.git("commit", "-m", "Merge")
    work.git("revert", "--no-commit", "side")
    work.git("commit", "-m", "Revert")
    work.git("rebase", "main", "side")


def test_a_standing_declaration_opens_each_cycle(work):
    for key, value in {
        "declare": "tdd-cycle",
        "evidenceType": "failing_test,passing_test",
        "timeout": "60",
    }.items():
        work.git("config", f"protocol.{key}", value)
    status = work.json("status")
    assert (status.protocol, status.evidence_required, status.timeout_seconds) == (
        "TDD_CYCLE",
        ["failing_test", "passing_test"],
        60,
    )

    work.append(TEST, NEW_TEST)
    work.ok("evidence", "run")
    work.fix()
    work.ok("evidence", "run")
    work.commit()

    assert (work.state, work.json("status").evidence_provided) == ("PROTOCOL_DECLARED", [])


def test_a_passing_test_that_is_already_written_goes_through_a_refactor(work):
    work.append(TEST, "\n\ndef test_zero():\n    assert calc.add(0, 0) == 0\n")
    work.ok("declare", "REFACTOR_CYCLE")
    work.ok("evidence", "run")
    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


@pytest.mark.parametrize(
    ("code", "test", "ruling"),
    [
        (("a + b", "a * b"), ("2) == 3", "2) == 2"), "GUIDE"),
        (("add", "plus"), ("add", "plus"), "ALLOW"),
    ],
    ids=["another result", "another name"],
)
def test_a_refactor_may_change_what_a_test_calls_but_not_what_it_expects(work, code, test, ruling):
    work.ok("declare", "REFACTOR_CYCLE")
    work.ok("evidence", "run")
    work.replace(CODE, *code)
    work.write(TEST, work.read(TEST).replace(*test))
    work.pcheck("evidence", "run")

    assert work.ruling() == ruling


def test_a_test_that_upstream_removed_is_not_missed(work):
    work.write("tests/test_old.py", "def test_old():\n    assert len('a')\n")
    work.commit()
    work.git("checkout", "-qb", "upstream")
    work.git("rm", "tests/test_old.py")
    work.commit()
    work.git("checkout", "-q", "main")
    work.red()
    work.fix()

    work.git("rebase", "--autostash", "upstream")

    work.ok("evidence", "run")
    assert work.ruling() == "ALLOW"


def test_the_commit_gate_applies_by_what_is_staged(work):
    work.protocol("""
        commit_gate: noted
        checks:
          noted: {type: file_exists, pattern: NOTES.md, only_if: release.flag}
        exempt: [release.flag]
    """)
    work.write("release.flag", "")
    work.git("add", "-A")
    (work.root / "release.flag").unlink()

    assert work.ruling(".pcheck") == "GUIDE"
