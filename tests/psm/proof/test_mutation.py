"""`pcheck prove --mutate`."""

from textwrap import dedent

import pytest

from support.cycle import Proving

OLD = "import os, threading\n\ndef add(a, b):\n    return a + b\n"
NEW = """
def is_adult(age):
    return age >= 18

def half(n):
    return n / 2

def is_full(n):
    # pcheck-ignore prove/surviving-mutant: The limit is a guess.
    return n > 99

def leave(n):
    if n == 0: os._exit(7)
"""
TESTS = """import os, calc

def test_adult():
    assert calc.is_adult(30) and not calc.is_full(1)

def test_half():
    assert calc.half(4) == 2
    calc.leave(1)

def test_add():
    with open(os.environ["RUNS"], "a") as runs:
        runs.write("x")
    assert calc.add(1, 2) == 3
"""


@pytest.fixture
def calc(tmp_path, monkeypatch):
    monkeypatch.setenv("RUNS", str(tmp_path / "runs"))
    repo = Proving.init(tmp_path / "calc")
    repo.write("calc.py", OLD)
    repo.write("test_calc.py", TESTS)
    repo.commit()
    repo.append("calc.py", NEW)
    return repo


def fates(proof):
    return {fate: number for fate, number in dict(proof.mutation).items() if number}


def test_a_fault_that_no_test_notices_is_a_warning_on_its_line(calc, tmp_path):
    hurried = calc.prove("--mutate-budget", "0.000000001")
    assert (fates(hurried), hurried.survivors) == ({"not_tried": 4}, [])
    (tmp_path / "runs").write_text("")

    proof = calc.prove("--mutate")

    assert (proof.outcome, fates(proof)) == ("pass", {"killed": 1, "survived": 2, "crashed": 1})
    assert [(each.path, each.line, each.mutated) for each in proof.survivors] == [
        ("calc.py", 7, "return age > 18")
    ]
    assert [(each.rule, each.severity, each.line, each.message) for each in proof.findings] == [
        ("surviving-mutant", "warning", 7, "No test fails when `return age >= 18` becomes `return age > 18`")
    ]
    assert [each.reason for each in proof.waived] == ["The limit is a guess."]
    assert (calc.root / "calc.py").read_text() == OLD + NEW

    assert "4 mutants: 1 killed, 2 survived, 1 crashed" in calc.pcheck("prove", "--mutate").out
    # The first proof has shown that test_add reaches no mutant.
    assert (tmp_path / "runs").read_text() == ""


@pytest.mark.parametrize(
    ("callers", "branch", "last"),
    [
        (2, "case _:\n                    if n > 9:", "n * 2"),
        (30, "case _:\n                    if n > 9:", "n * 2"),
        (2, "case _ if n > 9:", "n * 2"),
        (2, "case _:\n                    if n > 9:", "(lambda: n * 2)()"),
    ],
)
def test_each_mutant_meets_the_tests_that_reach_it(calc, callers, branch, last):
    calc.write("test_calc.py", "import calc\n\ndef test_add():\n    assert calc.add(1, 2) == 3\n")
    calc.write("calc.py", OLD)
    calc.commit()
    code = f"""
        def price(kind, n):
            match kind:
                case "free":
                    return n * 0.5
                {branch}
                        return max(
                            n - 1,
                            n,
                        )
            return {last}
        """
    calc.append("calc.py", dedent(code))
    for number in range(callers):
        calc.append("test_calc.py", f"def test_{number}():\n    assert calc.price('', 20)\n")
    calc.append("test_calc.py", "def test_nine():\n    assert calc.price('', 9) == 18\n")

    proof = calc.prove("--mutate")

    assert fates(proof) == {"killed": 2, "survived": 2, "unreached": 1}
    assert [each.original for each in proof.survivors] == ["return max(", "n - 1,"]


@pytest.mark.parametrize(
    ("call", "runs"), [("calc.add(1, 2)", ""), ("os.system(f'{sys.executable} -c {USE!r}')", "x")]
)
def test_a_file_of_tests_is_run_again_only_if_it_may_reach_a_mutant(calc, tmp_path, call, runs):
    calc.write("calc.py", OLD)
    calc.write(
        "test_calc.py", "import calc\n\ndef test_half():\n    assert getattr(calc, 'half', int)(0) == 0\n"
    )
    other = f"""
        import os, sys, calc
        USE = "import calc"

        def test_other():
            open(os.environ["RUNS"], "a").write("x")
            {call}
        """
    calc.write("test_other.py", other)
    calc.commit()
    calc.append("calc.py", "def half(n):\n    return n / 2\n")
    calc.prove()
    (tmp_path / "runs").write_text("")

    assert fates(calc.prove("--mutate")) == {"survived": 1}
    assert (tmp_path / "runs").read_text() == runs


def test_a_mutant_that_hangs_or_does_not_build_is_counted_as_such(tmp_path, monkeypatch):
    monkeypatch.setattr("pcheck.testing.results._GRACE_SECONDS", 4)
    repo = Proving.init(tmp_path / "calc")
    repo.write(".pcheck/checks.yaml", "test_setup: \"! grep -q 'n - n' calc.py\"\n")
    repo.write("calc.py", "import threading\n")
    repo.write("test_calc.py", "import calc\n\ndef test_wait():\n    assert calc.wait(1) == 2\n")
    repo.commit()
    repo.append("calc.py", "def wait(n):\n    if n == 0: threading.Event().wait()\n    return n + n\n")

    proof = repo.prove("--mutate")

    assert (fates(proof), proof.survivors) == ({"timed_out": 1, "not_compiled": 1}, [])


def test_javascript(tmp_path):
    repo = Proving.init(tmp_path / "calc")
    repo.write(
        "calc.test.mjs",
        "import { test } from 'node:test';\nimport assert from 'node:assert';\nimport * as calc from './calc.mjs';\n"
        "test('works', () => assert.ok(calc.isAdult(30) && calc.half(4) === 2));\n",
    )
    repo.commit()
    repo.write("calc.mjs", "export const isAdult = (age) => age >= 18;\nexport const half = (n) => n / 2;\n")

    proof = repo.prove("--mutate")

    assert fates(proof) == {"killed": 1, "survived": 1}
    assert [(each.path, each.line) for each in proof.survivors] == [("calc.mjs", 1)]
