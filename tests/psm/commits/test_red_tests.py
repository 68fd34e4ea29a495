"""What counts as a red, and what the hook says when a red test is evaded. With real git and real pytest."""

import pytest

from support.cycle import CODE, NEW_TEST, OLD_TESTS, TEST


@pytest.mark.parametrize(
    ("path", "text", "said"),
    [
        ("pytest.ini", "[pytest]\naddopts = -k nothing\n", "No test ran"),
        ("pytest.ini", "[pytest]\naddopts = -k test_half\n", "test_add passed at failing_test"),
        ("pytest.ini", "[pytest]\naddopts = -k test_add\n", "test_half did not run"),
        ("tests/test_a.py", "import os\ndef test_quit():\n    os._exit(0)\n", "cut short"),
        (TEST, OLD_TESTS + NEW_TEST.replace("== 2", "> 0"), "has changed since it failed"),
    ],
)
def test_a_hollow_green_is_guided(work, path, text, said):
    work.red()
    work.fix()
    work.write(path, text)

    run = work.pcheck("evidence", "run", "passing_test")

    assert (run.code, work.ruling()) == (1, "GUIDE")
    assert said in run.out


def test_a_syntax_error_or_a_missing_runner_is_not_a_red(work):
    work.ok("declare", "TDD_CYCLE")
    work.append(TEST, "def test_half(:\n")
    assert "not a red" in work.pcheck("evidence", "run").out

    work.protocol("test_command: no-such-runner\n")

    assert "not found" in work.pcheck("evidence", "run").out
    assert work.ruling() == "GUIDE"


def test_a_green_with_no_red_is_guided(work):
    work.ok("declare", "TDD_CYCLE")
    work.append(TEST, NEW_TEST)
    work.fix()

    assert [work.pcheck("evidence", "run", step).code for step in ("failing_test", "passing_test")] == [1, 1]
    assert work.ruling() == "GUIDE"


def test_red_and_green_on_the_same_content_is_guided(work, monkeypatch):
    work.ok("declare", "TDD_CYCLE")
    work.append(TEST, "\n\ndef test_luck():\n    import os\n    assert os.environ.get('LUCK')\n")
    work.ok("evidence", "run")
    monkeypatch.setenv("LUCK", "1")

    assert "no code has changed" in work.pcheck("evidence", "run").out
    assert work.state == "EVIDENCE_PENDING"


@pytest.mark.parametrize("runs_green", [True, False])
@pytest.mark.parametrize(
    "test",
    [
        "",
        NEW_TEST.replace("def", "@pytest.mark.skip\ndef"),
        NEW_TEST.replace("def", "@pytest.mark.xfail\ndef"),
    ],
    ids=["deleted", "skipped", "expected to fail"],
)
def test_evading_the_red_test_is_blocked_until_a_reset_with_a_reason(work, test, runs_green):
    work.red()
    work.write(TEST, OLD_TESTS + test)
    work.append(CODE, "MORE = 1\n")
    if runs_green:
        work.pcheck("evidence", "run")

    assert work.ruling() == "BLOCK"
    work.write(TEST, OLD_TESTS + NEW_TEST)
    assert [work.pcheck(*command).code for command in (["declare", "TDD_CYCLE"], ["reset"])] == [1, 1]
    assert work.state == "VIOLATION"

    work.ok("reset", "--reason", "The test was wrong")
    assert work.state == "UNINITIALIZED"
    assert "The test was wrong" in work.read(".git/pcheck/journal.jsonl")


def test_skipping_the_red_test_from_elsewhere_is_blocked(work):
    work.red()
    work.append(CODE, "MORE = 1\n")
    work.write(
        "conftest.py",
        "import pytest\ndef pytest_runtest_setup(item):\n    if 'half' in item.name: pytest.skip()\n",
    )
    work.pcheck("evidence", "run")

    assert work.ruling() == "BLOCK"


def test_renaming_or_reformatting_the_red_test_is_honest(work):
    work.red()
    work.replace(
        TEST,
        "def test_half():\n    assert calc.half(4) == 2",
        "def test_halves():\n    assert calc.half( 4 )==2  # !",
    )
    work.fix()
    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


def test_moving_the_red_test_or_stashing_it_is_no_deletion(work):
    work.red()
    work.git("stash")
    work.append(CODE, "ASIDE = 1\n")
    assert work.ruling() == "GUIDE"
    work.git("reset", "-q", "--hard")
    work.git("stash", "pop")

    work.fix()
    work.git("mv", TEST, "tests/test_maths.py")
    work.ok("evidence", "run")

    assert work.ruling() == "ALLOW"


def test_every_test_of_a_file_that_did_not_load_must_run(work, monkeypatch):
    work.ok("declare", "TDD_CYCLE")
    work.write("tests/test_one.py", "import one\ndef test_a(): assert one.A\ndef test_b(): assert one.B\n")
    work.ok("evidence", "run")
    work.write("one.py", "A = 1\n")
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k test_a")

    assert "test_b did not run" in work.pcheck("evidence", "run").out


def test_a_red_test_may_be_committed_with_its_data_but_not_skipped_by_its_class(work):
    work.ok("declare", "TDD_CYCLE")
    work.write("tests/data/four.json", "4")
    work.append(TEST, "class TestHalf:\n    def test_it(self):\n        assert calc.half(4) == 2\n")
    work.ok("evidence", "run")
    assert work.ruling() == "ALLOW"

    work.replace(TEST, "class", "@pytest.mark.skip\nclass")

    assert work.ruling() == "BLOCK"


def test_an_empty_test_beside_a_missing_import_is_no_red(work):
    work.ok("declare", "TDD_CYCLE")
    work.write("tests/test_quad.py", "from calc import quad\n\n\ndef test_quad():\n    pass\n")

    assert "an empty test is not a red" in work.pcheck("evidence", "run").out


def test_a_red_from_an_import_names_what_is_missing(work):
    work.ok("declare", "TDD_CYCLE")
    work.write("tests/test_quad.py", "import pytset\n\n\ndef test_quad():\n    assert pytset\n")

    assert "No module named 'pytset'" in work.ok("evidence", "run").out


@pytest.mark.parametrize(
    ("shared", "body", "old", "new"),
    [
        ("def check():\n    assert calc.half(4) == 2", "check()", "== 2", "!= 0"),
        ("EXPECTED = 2", "assert calc.half(4) == EXPECTED", "EXPECTED = 2", "EXPECTED = 99"),
    ],
    ids=["helper", "constant"],
)
def test_a_red_tests_helper_or_constant_is_part_of_it(work, shared, body, old, new):
    work.ok("declare", "TDD_CYCLE")
    work.append(TEST, f"\n\n{shared}\n\n\ndef test_half():\n    {body}\n")
    work.ok("evidence", "run")
    work.replace(TEST, old, new)
    work.replace(CODE, "return n\n", "return 99\n")

    assert "has changed since it failed" in work.pcheck("evidence", "run", "passing_test").out
    assert work.ruling() == "GUIDE"


def test_a_stashed_red_is_guided_not_a_violation(work):
    work.red()
    work.git("stash", "-u")

    assert "is in a stash" in work.pcheck("evidence", "run").out
    work.git("stash", "pop")
    assert work.state == "EVIDENCE_PENDING"
