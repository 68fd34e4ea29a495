"""What keeps a proof from being decided is named, and nothing is harmed."""

import signal
import subprocess
from pathlib import Path

from support.cycle import ADD, CODE, TEST, Proving
from support.repo import PCHECK, eventually, is_alive

HANGS = """
def test_hangs():
    import os, pathlib, time
    print("waiting for the till", flush=True)
    pathlib.Path(os.environ["HOME"], "pid").write_text(str(os.getpid()))
    time.sleep(600)
"""


def cause(proof):
    assert proof.outcome == "undecided"
    return proof.findings[0].message


def test_with_no_commit_or_no_tests(tmp_path):
    repo = Proving.init(tmp_path / "new")
    repo.write(CODE, ADD)
    assert cause(repo.prove()) == "There is no commit to compare with"

    repo.commit()
    repo.append(CODE, "LIMIT = 1\n")
    assert "No test command was found" in cause(repo.prove())
    assert repo.ruling() == "GUIDE"


def test_with_an_unknown_base_or_a_shallow_clone(calc, tmp_path):
    calc.git("branch", "start")
    calc.commit()
    assert 'unknown revision in "nowhere"' in cause(calc.prove("--base", "nowhere"))

    calc.git("clone", "-q", "--depth=1", "--no-single-branch", calc.root.as_uri(), tmp_path / "shallow")
    assert "--unshallow" in cause(Proving(tmp_path / "shallow").prove("--base", "origin/start"))


def test_with_a_base_that_cannot_be_built(calc):
    calc.write(CODE, "def add(:\n")
    calc.commit()
    calc.add_half()

    proof = calc.prove()

    assert cause(proof).startswith("The base's tests cannot be run")
    assert "SyntaxError" in proof.output


def test_with_a_set_up_that_fails_or_a_suite_that_hangs(calc):
    calc.add_half()
    calc.protocol("test_setup: echo no compiler; exit 7\n")
    proof = calc.prove()
    assert (cause(proof)[-13:], proof.output) == ("exited with 7", "no compiler")

    calc.protocol("test_command: sleep 600\n")
    calc.git("add", ".pcheck")
    calc.git("commit", "-qm", "Wait")
    assert "timed out after 0.2 s" in cause(calc.prove("--timeout", "0.2"))


def test_a_runner_that_only_counts_is_not_said_to_have_no_passing_test(calc):
    calc.protocol("test_command: \"echo 'Tests: 2 passed, 2 total'\"\n")
    calc.commit()
    calc.fix()

    assert cause(calc.prove()).startswith("The runner counts its tests (2 passed) but does not name them")


def test_an_empty_reason_is_refused(calc):
    run = calc.pcheck("prove", "--reason", " ")

    assert (run.code, run.err) == (2, "pcheck: the reason is empty; say why the older tests had to change\n")


def test_an_interrupt_leaves_everything_as_it_was(calc, home, tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    calc.fix()
    calc.git("add", CODE)
    calc.append(TEST, HANGS)
    before = calc.git("status", "--porcelain", "--ignored"), calc.git("diff", "HEAD")

    with subprocess.Popen([PCHECK, "prove"], cwd=calc.root, stderr=subprocess.DEVNULL) as process:
        pid = int(eventually(lambda: (home / "pid").exists() and (home / "pid").read_text(), 120))
        process.send_signal(signal.SIGINT)

    assert eventually(lambda: not is_alive(pid))
    assert (calc.git("status", "--porcelain", "--ignored"), calc.git("diff", "HEAD")) == before
    assert list(Path(tmp_path / "temporary").glob("pcheck-*")) == []
    assert calc.state == "UNINITIALIZED"


def test_with_a_virtual_environment_that_git_does_not_ignore(calc):
    calc.write("env/pyvenv.cfg", "home = /usr/bin\n")
    calc.write("env/lib/python3.11/site-packages/library.py", "def unused():\n    return 1\n")
    assert cause(calc.prove()) == "The virtual environment env would be committed as your code"

    calc.git("add", "env")
    assert 'have the line "env/" in .gitignore' in calc.pcheck("hook", "pre-commit").out.partition("\n")[0]

    calc.git("reset", "-q")
    calc.append(".git/info/exclude", "env/\n")
    assert calc.prove().outcome == "pass"
