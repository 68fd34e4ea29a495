import subprocess
import sys

import pytest

from pcheck.model.errors import StoreError
from pcheck.psm.journal import Journal
from support.cycle import Work

JOURNAL = ".git/pcheck/journal.jsonl"
WRITER = """
import sys
from pathlib import Path
from pcheck.psm.journal import Journal
journal = Journal(Path(sys.argv[1]))
for number in range(int(sys.argv[2])):
    with journal.writing():
        journal.append("note", {"number": number})
    print(number, flush=True)
"""


@pytest.fixture
def journal(tmp_path):
    journal = Journal(tmp_path / "journal.jsonl")
    for kind in ("first", "second", "third"):
        journal.append(kind, {})
    return journal


@pytest.mark.parametrize(
    "edit",
    [
        lambda lines: [lines[0], lines[1].replace(b"second", b"SECOND"), lines[2]],
        lambda lines: [lines[0], lines[2]],
        lambda lines: [lines[1], lines[0], lines[2]],
        lambda lines: lines[:2],
        lambda lines: [*lines, lines[2]],
        lambda lines: [],
    ],
    ids=["edited", "middle removed", "reordered", "end removed", "replayed", "emptied"],
)
def test_tampering_shows_and_only_a_reset_goes_on(journal, edit):
    journal.path.write_bytes(b"".join(edit(journal.path.read_bytes().splitlines(keepends=True))))

    assert journal.read().damage
    with pytest.raises(StoreError):
        journal.append("fourth", {})
    journal.append("reset", {})
    assert not journal.read().damage


def test_an_entry_added_with_another_key_is_named_as_the_cause(journal, tmp_path, monkeypatch):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("XDG_CONFIG_HOME", str(tmp_path / "elsewhere"))
        Journal(tmp_path / "foreign.jsonl").append("fourth", {})
    journal.path.write_bytes(journal.path.read_bytes() + (tmp_path / "foreign.jsonl").read_bytes())

    assert "line 4 was signed with a key that is not in" in journal.read().damage


@pytest.mark.parametrize(("cut", "kept"), [(0, 3), (1, 3), (20, 2)])
def test_a_torn_last_line_is_not_tampering(journal, cut, kept):
    data = journal.path.read_bytes()
    journal.path.write_bytes(data[:-cut] if cut else data + b'{"mac":"12')
    assert (journal.read().damage, len(journal.read().events)) == (None, kept)

    journal.append("fourth", {})

    assert (journal.read().damage, len(journal.read().events)) == (None, kept + 1)


def test_eight_writers_lose_nothing(journal):
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, journal.path, "5"]) for _ in range(8)]

    assert [writer.wait() for writer in writers] == [0] * 8
    assert (journal.read().damage, len(journal.read().events)) == (None, 43)


def test_a_kill_loses_nothing_that_was_recorded(journal):
    recorded = 3
    for wait in (1, 4, 9):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, journal.path, "999"], stdout=subprocess.PIPE
        ) as writer:
            recorded += len([writer.stdout.readline() for _ in range(wait)])
            writer.kill()

        assert (journal.read().damage, len(journal.read().events) >= recorded) == (None, True)


def test_a_full_disk_is_named_and_loses_nothing(journal):
    limit = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({journal.path.stat().st_size + 40},) * 2)"

    done = subprocess.run(
        [sys.executable, "-Bc", limit + WRITER, journal.path, "1"], capture_output=True, text=True
    )

    assert "cannot be written" in done.stderr
    assert (journal.read().damage, len(journal.read().events)) == (None, 3)


def test_an_edited_journal_blocks_the_commit(work):
    work.red()
    work.replace(JOURNAL, "failing_test", "passing_test")

    assert work.ruling() == "BLOCK"


def test_the_key_is_private_and_can_be_rotated(work, home):
    work.ok("declare", "TDD_CYCLE")
    work.ok("evidence", "rotate-key")
    work.ok("declare", "REFACTOR_CYCLE")

    assert work.state == "PROTOCOL_DECLARED"
    assert (home / ".config/pcheck/keys.json").stat().st_mode & 0o077 == 0


def test_each_worktree_has_its_own_cycle_and_nothing_dirties_the_tree(work, tmp_path):
    work.git("worktree", "add", "-q", tmp_path / "other")
    other = Work(tmp_path / "other")

    other.green()

    assert (work.state, other.ruling()) == ("UNINITIALIZED", "ALLOW")
    assert other.git("status", "--porcelain").split() == ["M", "calc.py", "M", "tests/test_calc.py"]
