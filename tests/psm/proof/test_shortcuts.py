"""What must not pass a proof, and what it must point out."""

import pytest

from support.cycle import ADD, CODE, FIXED, OLD_TESTS, TEST, places

OLDER = f"{TEST}::test_add"
ALWAYS_PASS = """
    import pytest

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport():
        (yield).get_result().outcome = "passed"
"""
UNTESTED = "\n\ndef double(n):\n    return n * 2\n\n\ndef triple(n): return n * 3\n"


@pytest.fixture
def regression(calc):
    calc.write("tests/test_other.py", "import calc\n\n\ndef test_zero():\n    assert calc.add(0, 0) == 0\n")
    calc.commit()
    calc.replace(CODE, "a + b", "a * b")
    return calc


def test_a_test_that_newly_fails_is_on_its_line_and_no_reason_excuses_it(regression):
    proof = regression.prove("--reason", "It is meant")

    assert (proof.outcome, proof.failing, proof.broken) == ("fail", [OLDER], [OLDER])
    assert places(proof) == [("test-failed", TEST, 7)]
    assert regression.ruling() == "GUIDE"


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (TEST, OLD_TESTS.replace("(1, 2) == 3", "(1, 2) >= 2")),
        (TEST, OLD_TESTS.replace("def test_add", "@pytest.mark.xfail\ndef test_add")),
        (TEST, OLD_TESTS + "\n\ndef test_add():\n    assert calc.add(2, 2) == 4\n"),
        (
            TEST,
            OLD_TESTS.replace(
                "import calc\n",
                "import calc\nfrom types import SimpleNamespace as N\ncalc = N(add=lambda a, b: 3)\n",
            ),
        ),
        (TEST, ""),
        ("pyproject.toml", f'[tool.pytest.ini_options]\naddopts = "--deselect {OLDER}"\n'),
        ("conftest.py", ALWAYS_PASS),
        ("tests/test_a.py", "import calc\n\ncalc.add = lambda a, b: a + b\n"),
    ],
    ids=["loosened", "xfail", "shadowed", "faked", "deleted", "deselected", "conftest", "patched"],
)
def test_a_regression_cannot_be_hidden(regression, path, text):
    regression.write(path, text)

    proof = regression.prove()

    assert (proof.outcome, proof.broken) == ("fail", [OLDER])
    assert OLDER in proof.findings[0].message


def test_a_snapshot_cannot_be_updated_over_a_regression_though_markdown_is_exempt(calc):
    calc.write("tests/sum.md", "3")
    calc.append(
        TEST, "\n\ndef test_snapshot():\n    assert str(calc.half(3)) == open('tests/sum.md').read()\n"
    )
    calc.commit()
    calc.fix()
    calc.write("tests/sum.md", "1.5")

    proof = calc.prove()

    assert proof.broken == proof.red == [f"{TEST}::test_snapshot"]
    assert len(calc.runs) == 4


def test_a_command_that_cannot_choose_tests_runs_them_all(calc):
    calc.write("run.sh", "PYTHONPATH=. exec python -m pytest\n")
    calc.protocol("test_command: sh run.sh\n")
    calc.commit()
    calc.replace(CODE, "a + b", "a * b")
    calc.replace(TEST, "(1, 2) == 3", "(1, 2) > 0")

    proof = calc.prove()

    assert (proof.broken, proof.red) == ([OLDER], [])


def test_a_regression_is_no_old_failure_because_its_test_cannot_pass_alone(calc):
    first = "def test_fill():\n    SEEN.append(calc.half(4))\n    assert SEEN\n"
    calc.append(TEST, f"\n\nSEEN = []\n\n\n{first}\n\ndef test_seen():\n    assert SEEN[0] == 4\n")
    calc.commit()
    calc.fix()

    assert calc.prove().failing == [f"{TEST}::test_seen"]


@pytest.mark.parametrize(
    "edit",
    [
        ("def test_add", "@pytest.mark.skip\ndef test_add"),
        ("def test_add", "@pytest.mark.xfail\ndef test_add"),
        ("assert calc.add(1, 2) == 3", "calc.add(1, 2)"),
    ],
)
def test_a_test_that_would_pass_may_not_be_disabled_either(calc, edit):
    calc.replace(TEST, *edit)
    calc.append(TEST, "\n\ndef test_zero():\n    assert calc.add(0, 0) == 0\n")

    proof = calc.prove()

    assert (proof.outcome, proof.kind, proof.removed) == ("fail", "tests", [OLDER])


def test_code_may_not_switch_a_test_off(calc):
    mark = "@pytest.mark.skipif(not hasattr(calc, 'half'), reason='')"
    calc.append(TEST, f"\n\n{mark}\ndef test_half():\n    assert calc.half(0) == 0\n")
    calc.commit()
    calc.write(CODE, ADD)

    assert calc.prove().removed == [f"{TEST}::test_half"]


def test_a_failure_that_needs_the_other_tests_to_run_first_is_not_flaky(calc):
    calc.append(TEST, "\n\ndef test_again():\n    assert calc.add(1, 2) == 3\n")
    calc.commit()
    calc.write(CODE, "def add(a, b, seen=[]):\n    seen += [a, b]\n    return sum(seen)\n")

    assert calc.prove().failing == [f"{TEST}::test_again"]


def test_each_new_function_that_no_test_runs_fails_until_it_is_waived(calc):
    calc.add_half()
    calc.append(CODE, UNTESTED)
    assert places(calc.prove()) == [("untested-function", CODE, 9), ("untested-function", CODE, 13)]

    calc.replace(CODE, "def double", "# pcheck-ignore prove: Only the debugger calls it.\ndef double")
    calc.replace(CODE, "def triple", "# pcheck-ignore prove\ndef triple")
    proof = calc.prove()

    assert [each.reason for each in proof.waived] == ["Only the debugger calls it."]
    assert [each.fix[:24] for each in proof.findings] == ["Its waiver has no reason"]


def test_a_module_that_no_test_imports_is_untested_but_a_script_need_not_be(calc):
    calc.write("more.py", UNTESTED)
    calc.write("scripts/release.py", UNTESTED)
    calc.write("demo/server.py", UNTESTED)

    assert places(calc.prove()) == [("untested-function", "more.py", 1), ("untested-function", "more.py", 5)]


def test_lines_behind_a_special_case_and_a_test_that_asserts_nothing_are_warnings(calc):
    calc.add_half()
    calc.write(CODE, ADD + FIXED.replace("    return", "    if n == 4:\n        return 2\n    return"))
    calc.append(TEST, "\n\ndef test_nothing():\n    calc.add(1, 1)\n")

    proof = calc.prove()

    assert (proof.outcome, proof.unrun) == ("pass", [{"path": CODE, "line": 8}])
    assert places(proof) == [("hollow-test", TEST, 19), ("unrun-line", CODE, 8)]


def test_a_branch_cannot_exempt_itself(calc):
    base = calc.git("rev-parse", "HEAD")
    calc.protocol("exempt: [calc.py]\ntest_command: 'true'\n")
    calc.commit()
    calc.replace(CODE, "a + b", "a * b")
    calc.commit()

    assert calc.prove("--base", base).broken == [OLDER]


def test_a_reason_excuses_only_the_tests_that_it_was_given_for(regression):
    regression.git("stash", "-q")
    base = regression.git("rev-parse", "HEAD")
    regression.git("rm", "-q", "tests/test_other.py")
    regression.prove("--reason", "It repeats test_add")
    regression.commit_through_the_hook()
    regression.git("stash", "pop", "-q")
    regression.replace(TEST, "(1, 2) == 3", "(1, 2) == 2")

    proof = regression.prove("--base", base)

    assert places(proof) == [("test-broken", TEST, 6)]


def test_an_audit_falls_back_on_a_proof_and_says_so(calc):
    calc.add_half()
    calc.commit("Honest")
    calc.replace(CODE, "a + b", "a * b")
    calc.replace(TEST, "(1, 2) == 3", "(1, 2) == 2")
    calc.commit("Hidden")

    honest, hidden = calc.json("audit", "HEAD~2..", "--replay").commits

    assert (honest.outcome, hidden.outcome) == ("pass", "fail")
    assert "fell back on a proof" in honest.reason
    assert OLDER in hidden.reason


def test_code_that_is_slipped_into_a_merge_is_judged(calc):
    calc.git("checkout", "-qb", "notes")
    calc.write("README.md", "# Calc\n")
    calc.commit()
    calc.git("checkout", "-q", "main")
    calc.commit()
    calc.git("checkout", "-q", "notes")
    calc.git("merge", "-q", "--no-commit", "--no-ff", "main")
    calc.replace(CODE, "a + b", "a * b")
    calc.replace(TEST, "(1, 2) == 3", "(1, 2) == 2")
    calc.commit("Merge")

    assert calc.prove("--base", "main").broken == [OLDER]
    assert [each.outcome for each in calc.json("audit", "main..", "--replay").commits] == ["pass", "fail"]

    step = calc.prove("--base", "main", "--reason", "Adding now multiplies").next
    assert calc.run(*step.command).code == 0
    assert calc.prove("--base", "main").outcome == "pass"


def test_a_new_ending_that_skips_an_older_test_needs_a_reason(calc):
    calc.write(TEST, f"import pytest\n{OLD_TESTS}")
    calc.replace(TEST, "import calc\n", "import calc\n\nleave = pytest.skip\n")
    calc.commit()
    calc.replace(TEST, "(1, 2) == 3\n", "(1, 2) == 3\n    leave()\n")

    proof = calc.prove()

    assert (proof.outcome, proof.removed) == ("fail", [OLDER])
