"""Which lines ran, with each real runner.

The sources say what is expected: a line that never runs ends in `missed`, and such a function is called `unrun…`.
"""

from pcheck.checks.context import Context
from pcheck.checks.tests import run_suite
from pcheck.config.catalog import Catalog
from pcheck.host.files import Files
from pcheck.model.checks import commands
from pcheck.model.testruns import RunOutcome
from pcheck.testing.lines import Measurement


def measure(repo, paths, *lines, report=None):
    """The results of a run in which every test passes."""
    files = Files(repo.root)
    context = Context(files, Catalog(files).for_cycle(None), None)
    with Measurement(repo.root, paths, report) as measurement:
        run, output = run_suite(lines, commands.Tests(accept_exit_code=True), context, measurement.adapt)
        assert run.outcome is RunOutcome.GREEN, output
    return measurement.results()


def write(repo, sources):
    for path, source in sources.items():
        repo.write(path, source)


def assert_as_marked(results, sources):
    assert results.keys() == sources.keys()
    for path, source in sources.items():
        lines = dict(enumerate(source.splitlines(), 1))
        missed = {number for number, line in lines.items() if line.endswith("missed")}
        unrun = [number for number, line in lines.items() if "unrun" in line]
        assert results[path].missed == missed, path
        assert [function.line for function in results[path].unrun_functions] == unrun, path


CALC = '''\
"""Sums."""
from __future__ import annotations
import enum, functools, typing

if typing.TYPE_CHECKING:
    import decimal

class Sign(enum.Enum):
    PLUS = 1

class Shape(typing.Protocol):
    def area(self): return 0

@functools.cache
def half(n):
    """
    >>> half(4)
    2
    """
    global calls
    if (
        n < 0
    ):
        raise ValueError(  # missed
            n
        )
    return n // 2

def in_thread(): return 1
def in_killed_process(): return 1
def unrun_one_liner(): return 1

async def unrun_coroutine():
    # A comment.
    total: int
    return 1  # missed

def fails():
    raise KeyError
    return 1  # missed

if __name__ == "__main__":
    print(half(2))
'''
SCRIPT = """\
import sys

def main():
    if len(sys.argv) > 5:
        print("many")  # missed
    return 0

def unrun():
    return 1  # missed

sys.exit(main())
"""
CALC_TESTS = """\
import pathlib, subprocess, sys, threading
import pytest
import calc

def test_thread():
    thread = threading.Thread(target=calc.in_thread)
    thread.start()
    thread.join()

def test_processes():
    program = "import calc, os; calc.in_killed_process(); os._exit(0)"
    subprocess.run([sys.executable, "-c", program], env={"PYTHONPATH": "src"}, check=True)
    subprocess.run([sys.executable, "src/script.py"], env={}, check=True)

def test_nothing_looks_different():
    with pytest.raises(KeyError) as caught:
        calc.fails()
    assert str(caught.traceback[-1].statement).strip() == "raise KeyError"
    assert "pcheck" not in pathlib.Path(calc.__file__).read_text() + str(dir(calc))
    assert (calc.__doc__, len(calc.Sign), sys.gettrace()) == ("Sums.", 1, None)
    assert sys.modules["sitecustomize"].IS_THE_USERS
"""


def test_pytest_with_workers_threads_doctests_and_subprocesses(repo):
    sources = {
        "src/calc.py": CALC,
        "src/script.py": SCRIPT,
        "src/unused.py": "import os  # missed\ndef unrun():  # missed\n    return os  # missed\n",
    }
    write(repo, sources | {"test_calc.py": CALC_TESTS, "src/sitecustomize.py": "IS_THE_USERS = True\n"})
    write(repo, {"pytest.ini": "[pytest]\naddopts = --ignore src/script.py --ignore src/unused.py\n"})
    write(repo, {"page.js": "run();\n", "lib.rs": "fn f() { g() }\n"})
    line = "PYTHONPATH=src python -m pytest -p xdist -n 1 --doctest-modules"

    assert_as_marked(measure(repo, [*sources, "page.js", "lib.rs", "deleted.py"], line), sources)


def test_python_that_cannot_be_watched_is_not_measured(repo):
    source = "def used():\n    return 1\n"
    write(repo, {"plain.py": source, "traced.py": source, "pasted.py": source + "\n"})
    repo.write(
        "test_it.py",
        """\
import plain, runpy, sys, unittest
class Test(unittest.TestCase):
    def test_it(self):
        plain.used()
        exec(open("pasted.py").read(), {})
        sys.settrace(lambda *_: None)
        runpy.run_path("traced.py")["used"]()
""",
    )
    paths = ["plain.py", "traced.py", "pasted.py"]

    assert_as_marked(measure(repo, paths, "python -m unittest"), {"plain.py": source})
    assert measure(repo, paths, "env -u PYTHONPATH python -m unittest") == {}
