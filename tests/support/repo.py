"""A real git repository, and pcheck run in it."""

import json
import subprocess
import sys
import textwrap
import time
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from click.testing import CliRunner

from pcheck.cli.main import pcheck

CHECKOUT = Path(__file__).parents[2]
PCHECK = str(Path(sys.executable).parent / "pcheck")
SPEC = "codev/specs/0007-export.md"
PLAN = "codev/plans/0007-export.md"
READY_SPEC = """\
# Spec 0007: Export

- **Status**: Approved

## Problem

People cannot take their data with them.

## Acceptance Criteria

- [ ] An export of 1,000 rows has 1,001 lines.
- [ ] An empty account exports only the header.

## Consultation

- Gemini asked about empty accounts.
- Codex asked about large ones.
"""
READY_PLAN = """\
# Plan 0007: Export

## Phase 1: Rows

Write each row as a line.

## Phase 2: Header

Write the header first.
"""


class Data(dict):
    """JSON whose keys read as attributes."""

    __getattr__ = dict.__getitem__


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.out.startswith("{"), self
        return json.loads(self.out, object_hook=Data)


@dataclass
class Repo:
    root: Path

    @classmethod
    def init(cls, root):
        root.mkdir(parents=True, exist_ok=True)
        repo = cls(root.resolve())
        repo.git("init", "-q")
        return repo

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode()
        )
        return file

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def append(self, path, text):
        self.write(path, (self.read(path) + text).encode())

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new).encode())

    def protocol(self, text):
        return self.write(".pcheck/checks.yaml", text)

    def run(self, *command, **options):
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, timeout=300, **options)
        return Run(done.returncode, done.stdout, done.stderr)

    def git(self, *arguments):
        done = self.run("git", *arguments)
        assert done.code == 0, done
        return done.out.strip()

    def commit(self, message="Work"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def pcheck(self, *arguments, given=None):
        with chdir(self.root):
            result = CliRunner().invoke(pcheck, arguments, input=given, catch_exceptions=False)
        return Run(result.exit_code, result.stdout, result.stderr)

    def json(self, *arguments):
        return self.pcheck(*arguments, "--format", "json").json

    def report(self, *arguments):
        (report,) = self.json(*arguments).reports
        return report

    def check(self, name, *arguments):
        (check,) = self.report("check", name, *arguments).checks
        return check

    def words(self, finding):
        """What a finding underlines."""
        assert finding["line"] == finding["end_line"]
        line = self.read(finding["path"]).split("\n")[finding["line"] - 1]
        return line[finding["column"] - 1 : finding["end_column"] - 1]


def is_alive(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True
    ).stdout.strip()
    return bool(state) and not state.startswith("Z")


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value
