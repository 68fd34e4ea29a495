"""Honest work takes one command, in whatever order it was done."""

import pytest

from support.cycle import ADD, CODE, FIXED, HALF, NEW_TEST, OLD_TESTS, TEST, Proving, places

ROWS = """\
import pytest

import calc


@pytest.mark.parametrize(("n", "half"), [(0, 0)])
def test_half(n, half):
    assert calc.half(n) == half
"""
# It fails on every other run, wherever the checkout is.
FLAKY = """
def test_flaky():
    import os, pathlib
    count = pathlib.Path(os.environ["HOME"], "count")
    count.write_text(count.read_text() + "." if count.exists() else "")
    assert len(count.read_text()) % 2 == {}
"""
WRONG = "\n\ndef test_wrong():\n    assert calc.add(1, 1) == 3\n"


def test_code_written_before_its_test_is_proven_and_committed(calc):
    calc.add_half()
    assert calc.ruling() == "GUIDE"
    assert calc.json("hook", "pre-commit").next.command == ["pcheck", "prove"]

    proof = calc.prove()

    assert (proof.outcome, proof.kind, proof.red) == ("pass", "behaviour", [f"{TEST}::test_half"])
    assert (proof.unrun, proof.findings, proof.survivors) == ([], [], None)
    assert len(calc.runs) == 2
    assert calc.state == "VERIFIED"
    assert f"Pcheck-Test: {TEST}::test_half" in calc.commit_through_the_hook()
    assert calc.state == "UNINITIALIZED"
    calc.ok("audit", "HEAD^..")
    calc.ok("audit", "HEAD^..", "--replay")


def test_a_known_result_is_not_run_for_again(calc):
    calc.add_half()
    first = calc.prove()
    calc.write("README.md", "# Calc\n")

    assert calc.prove() == first
    assert calc.runs == []


def test_a_proof_lapses_when_the_code_changes(calc):
    calc.add_half()
    calc.prove()
    calc.append(CODE, "LIMIT = 1\n")

    assert calc.ruling() == "GUIDE"
    assert "calc.py changed after the last proof" in calc.said


def test_a_row_added_to_a_table_is_the_red(calc):
    calc.write("tests/test_rows.py", ROWS)
    calc.commit()
    calc.write(CODE, ADD + FIXED)
    calc.replace("tests/test_rows.py", "[(0, 0)]", "[(0, 0), (4, 2)]")

    proof = calc.prove()

    assert (proof.outcome, proof.red) == ("pass", ["tests/test_rows.py::test_half[4-2]"])


def test_the_test_of_a_new_sample_is_the_red_without_a_run_of_the_others(calc):
    rows = '@pytest.mark.parametrize("name", sorted(os.listdir("tests/samples")))\n'
    test = 'def test_sample(name):\n    n, half = open(f"tests/samples/{name}").read().split()\n'
    calc.write(TEST, f"import os, calc, pytest\n{rows}{test}    assert calc.half(int(n)) == int(half)\n")
    calc.write("tests/samples/zero.txt", "0 0")
    calc.commit()
    calc.fix()
    calc.write("tests/samples/four.txt", "4 2")

    assert calc.prove().red == [f"{TEST}::test_sample[four.txt]"]
    assert len(calc.runs) == 2


def test_a_doctest_is_the_red(calc):
    calc.write("pytest.ini", "[pytest]\naddopts = --doctest-modules\n")
    calc.commit()
    calc.write(CODE, ADD + FIXED.replace(":\n", ':\n    """\n    >>> half(4)\n    2.0\n    """\n'))

    proof = calc.prove()

    assert (proof.outcome, proof.kind, proof.red) == ("pass", "behaviour", ["calc.py::calc.half"])


def test_a_test_that_was_committed_red_is_the_red(calc):
    calc.append(TEST, NEW_TEST)
    calc.commit()
    calc.fix()

    assert calc.prove().red == [f"{TEST}::test_half"]


def test_comments_docstrings_and_layout_need_no_run(calc):
    calc.write(
        CODE, '"""Sums."""\n\n\ndef add(a,\n        b):  # Both are numbers.\n    return (a + b)\n' + HALF
    )

    assert calc.prove().kind == "cosmetic"
    assert calc.runs == []
    assert calc.ruling() == "ALLOW"


def test_a_dependency_bump_is_a_refactor(calc):
    calc.write("requirements.txt", "attrs==25.1\n")

    proof = calc.prove()

    assert (proof.outcome, proof.kind, proof.unrun) == ("pass", "refactor", None)


def test_only_what_is_staged_can_be_proven(calc):
    calc.add_half()
    calc.git("add", "-A")
    calc.replace(CODE, "a + b", "a - b")
    assert calc.json("hook", "pre-commit").next.command == ["pcheck", "prove", "--staged"]

    assert calc.prove("--staged").outcome == "pass"
    assert calc.state == "VERIFIED"
    assert calc.pcheck("hook", "pre-commit").code == 0
    assert calc.ruling() == "GUIDE"


def test_a_feature_goes_with_its_test_for_a_reason_that_the_commit_keeps(calc):
    calc.add_half()
    base = calc.commit()
    calc.write(CODE, ADD)
    calc.write(TEST, OLD_TESTS)
    assert places(calc.prove()) == [("test-broken", TEST, 1)]

    proof = calc.prove("--reason", "Nobody halves; it's 100% $(unused)")

    assert (proof.outcome, proof.removed, calc.runs) == ("pass", [f"{TEST}::test_half"], [])
    assert "Pcheck-Reason: Nobody halves; it's 100% $(unused)" in calc.commit_through_the_hook()
    assert calc.prove("--base", base).reasons == ["Nobody halves; it's 100% $(unused)"]
    calc.ok("audit", "HEAD^..", "--replay")


def test_moving_and_renaming_are_no_removal_and_make_no_new_function(calc):
    calc.git("mv", TEST, "tests/test_sums.py")
    calc.replace("tests/test_sums.py", "test_add", "test_sum")
    calc.write(CODE, ADD)
    calc.write("fractions_of.py", HALF)

    proof = calc.prove()

    assert (proof.outcome, proof.kind, proof.removed) == ("pass", "refactor", [])


def test_a_branch_is_judged_as_a_whole_after_fixups_a_conflicted_rebase_and_a_merge(calc, monkeypatch):
    monkeypatch.setenv("GIT_EDITOR", "true")
    calc.write(CODE, ADD + HALF.replace("return n", "return +n"))
    calc.commit("Sign")
    calc.git("checkout", "-qb", "half", "HEAD^")
    calc.write(CODE, "def add(a, b:\n")
    calc.commit("WIP")
    calc.add_half()
    calc.commit("fixup! WIP")
    calc.git("rebase", "-i", "--autosquash", "HEAD~2")
    calc.ok("hook", "install")
    assert "CONFLICT" in calc.run("git", "rebase", "main").out
    calc.fix()
    calc.git("add", CODE)
    calc.git("rebase", "--continue")
    calc.git("checkout", "-q", "main")
    calc.write("other.py", "def untested():\n    return 1\n")
    calc.git("add", "other.py")
    calc.git("commit", "-nm", "Other work")
    calc.git("checkout", "-q", "half")
    calc.git("merge", "-q", "--no-edit", "main")

    proof = calc.prove("--base", "main")

    assert (proof.outcome, proof.red) == ("pass", [f"{TEST}::test_half"])
    assert calc.state == "UNINITIALIZED"


@pytest.mark.parametrize("passes_when", [0, 1])
def test_an_old_failure_and_a_flaky_test_are_reported_apart(calc, passes_when):
    calc.append(TEST, WRONG + FLAKY.format(passes_when))
    calc.commit()
    calc.replace(CODE, "a + b", "b + a")

    proof = calc.prove()

    assert (proof.outcome, proof.kind, proof.red) == ("pass", "refactor", [])
    assert (proof.already_failing, proof.flaky) == ([f"{TEST}::test_wrong"], [f"{TEST}::test_flaky"])


def test_curing_a_flaky_test_needs_no_reason(calc):
    calc.append(TEST, FLAKY.format(1).replace("% 2 == 1", "> 0"))
    calc.commit()
    calc.write(TEST, OLD_TESTS + "\n\ndef test_flaky():\n    assert calc.add(1, 1) == 2\n")

    proof = calc.prove()

    assert (proof.outcome, proof.flaky) == ("pass", [f"{TEST}::test_flaky"])


def test_they_block_nothing_in_a_declared_cycle_either(calc):
    calc.append(TEST, WRONG + FLAKY.format(1))
    calc.commit()

    calc.green()

    assert calc.json("evidence", "list").evidence[0].red_tests == [f"{TEST}::test_half"]
    calc.commit_through_the_hook()
    calc.ok("audit", "HEAD^..", "--replay")


def test_a_declared_cycle_offers_a_proof_to_someone_who_wrote_the_code_first(calc):
    calc.ok("declare", "TDD_CYCLE")
    calc.add_half()
    assert "pcheck prove" in calc.pcheck("evidence", "run").out

    calc.prove()

    calc.commit_through_the_hook()
    assert calc.state == "UNINITIALIZED"


def test_a_proof_does_not_stand_in_for_a_review(calc):
    calc.ok("declare", "CODE_REVIEW")
    calc.add_half()

    assert calc.prove().outcome == "pass"
    assert calc.ruling() == "GUIDE"


def test_code_may_import_an_ignored_file_a_submodule_and_what_the_set_up_makes(calc):
    calc.add_submodule("vendor", {"two.py": "TWO = 2\n"})
    calc.write(".gitignore", "_version.py\nmade.py\n")
    calc.write("_version.py", "VERSION = 1\n")
    calc.protocol("test_setup: echo 'MADE = 1' > made.py\n")
    calc.commit()
    calc.add_half()
    calc.append(CODE, "import _version, made, vendor.two\n")

    assert calc.prove().outcome == "pass"
    assert not (calc.root / "made.py").exists()


def test_one_change_may_span_two_packages(tmp_path):
    repo = Proving.init(tmp_path / "monorepo")
    for package in ("packages/a", "packages/b"):
        repo.write(f"{package}/pyproject.toml", "[tool.pytest.ini_options]\n")
        repo.write(f"{package}/{CODE}", ADD + HALF)
        repo.write(f"{package}/{TEST}", OLD_TESTS)
    repo.commit()
    for package in ("packages/a", "packages/b"):
        repo.write(f"{package}/{CODE}", ADD + FIXED)
        repo.append(f"{package}/{TEST}", NEW_TEST)

    proof = repo.prove()

    assert proof.red == [f"packages/a/{TEST}::test_half", f"packages/b/{TEST}::test_half"]
    assert (proof.outcome, proof.unrun) == ("pass", [])


def test_a_row_that_is_named_after_the_time_is_not_taken_for_removed(calc):
    row = '@pytest.mark.parametrize("now", [time.time_ns()])\ndef test_now(now):\n    assert calc.add(now, 0) == now\n'
    calc.write("tests/test_now.py", f"import time\n\nimport pytest\n\nimport calc\n\n\n{row}")
    calc.commit()
    calc.write("tests/conftest.py", "LIMIT = 1\n")
    calc.append(CODE, "LIMIT = 1\n")

    assert calc.prove().findings == []


def test_a_test_that_only_calls_the_code_may_move_to_another_file(calc):
    smoke = "\n\ndef test_smoke():\n    calc.add(1, 2)\n"
    calc.append(TEST, "\n\ndef add(n):\n    assert n\n" + smoke)
    calc.commit()
    calc.replace(TEST, smoke, "")
    calc.write("tests/test_smoke.py", "import calc\n" + smoke)

    assert calc.prove().findings == []


def test_the_hook_names_a_failed_proofs_finding_though_older_code_is_staged(calc):
    calc.add_half()
    calc.git("add", "-A")
    calc.append(CODE, "\n\ndef double(n):\n    return n * 2\n")
    calc.prove()

    assert calc.json("hook", "pre-commit").next.title.startswith("No test runs the new function double")


@pytest.mark.parametrize(
    ("condition", "rules"),
    [
        ("if sys.version_info >= (4,):", ["unrun-line"]),
        ("if sys.platform == 'plan9':", ["unrun-line"]),
        ("try:\n    import json\nexcept ImportError:", ["unrun-line"]),
        ("if sys.version_info >= (3,):", ["untested-function"]),
        ("if len(sys.argv) > 99:", ["untested-function"]),
    ],
)
def test_a_function_that_is_only_defined_on_another_system_needs_no_test_here(calc, condition, rules):
    calc.append(CODE, f"\nimport sys\n\n{condition}\n    def double(n):\n        return n * 2\n")

    assert [finding.rule for finding in calc.prove().findings] == rules


def test_a_test_that_hangs_on_the_old_code_is_the_red(calc):
    calc.append(CODE, "\n\ndef settle():\n    import time\n    time.sleep(600)\n")
    calc.commit()
    calc.replace(CODE, "time.sleep(600)", "return time.sleep(0)")
    calc.append(TEST, "\n\ndef test_settle():\n    assert calc.settle() is None\n")

    proof = calc.prove()

    assert (proof.outcome, proof.red) == ("pass", [f"{TEST}::test_settle"])
