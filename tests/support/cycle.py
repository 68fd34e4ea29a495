"""A small Python repository in which to do red, green and commit."""

from dataclasses import dataclass

import pytest

from support.repo import Repo

CODE, TEST = "calc.py", "tests/test_calc.py"
ADD = "def add(a, b):\n    return a + b\n"
HALF = "\n\ndef half(n):\n    return n\n"
FIXED = "\n\ndef half(n):\n    return n / 2\n"
OLD_TESTS = """\
import pytest

import calc


def test_add():
    assert calc.add(1, 2) == 3


@pytest.mark.skip
def test_some_day():
    assert calc.add(1, 1) == 3
"""
NEW_TEST = "\n\ndef test_half():\n    assert calc.half(4) == 2\n"


@dataclass
class Work(Repo):
    def ok(self, *arguments):
        run = self.pcheck(*arguments)
        assert run.code == 0, run
        return run

    @property
    def state(self):
        return self.json("status").current_state

    def red(self):
        self.ok("declare", "TDD_CYCLE")
        self.append(TEST, NEW_TEST)
        self.ok("evidence", "run")

    def fix(self):
        self.write(CODE, ADD + FIXED)

    def green(self):
        self.red()
        self.fix()
        self.ok("evidence", "run")

    def ruling(self, *paths):
        """Stages the paths, or everything, and asks the hook."""
        self.git("add", *(paths or ["-A"]))
        run = self.pcheck("hook", "pre-commit")
        word = run.out.partition(":")[0]
        assert run.code == (0 if word == "ALLOW" else 1), run
        self.said = run.out
        return word

    def add_submodule(self, path, files):
        """Returns the submodule, as it is checked out here."""
        origin = Repo.init(self.root.parent / f"origin-of-{path}")
        for name, text in files.items():
            origin.write(name, text)
        origin.commit()
        self.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", origin.root, path)
        self.git("commit", "-qnm", f"Add {path}")
        return Repo(self.root / path)

    def log(self, name, *options):
        self.write(
            name, self.run("python", "-B", "-m", "pytest", "-p", "no:cacheprovider", *options).out.encode()
        )
        return name


def start(root):
    work = Work.init(root)
    work.write(CODE, ADD + HALF)
    work.write(TEST, OLD_TESTS)
    work.commit("Start")
    return work


@pytest.fixture
def work(tmp_path):
    return start(tmp_path / "work")


@dataclass
class Proving(Work):
    def prove(self, *options):
        run = self.pcheck("prove", "--format", "json", *options)
        assert run.code == {"pass": 0, "fail": 1, "undecided": 3}[run.json.outcome], run
        self.runs = run.err.splitlines()
        return run.json

    def add_half(self):
        self.write(CODE, ADD + FIXED)
        self.append(TEST, NEW_TEST)

    def commit_through_the_hook(self, message="Work"):
        self.ok("hook", "install")
        self.commit(message)
        return self.git("log", "-1", "--format=%B")


@pytest.fixture
def calc(work):
    return Proving(work.root)


def places(proof):
    return [(finding.rule, finding.path, finding.line) for finding in proof.findings]
