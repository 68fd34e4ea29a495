"""What pcheck stores outlasts bad luck, and does not grow without end."""

import os
import resource
import subprocess

import pytest

from pcheck.engine.workspace import Workspace
from pcheck.host import verdicts
from pcheck.model.verdicts import Answer, Question
from pcheck.pgs.model import Classification, FailureClass, Round, RoundStatus
from pcheck.pgs.store import MOST_ROUNDS_KEPT, RoundStore
from pcheck.psm import journal
from support.cycle import CODE, TEST
from support.repo import PCHECK, READY_SPEC, SPEC, eventually

WAITS = """

def test_waits():
    import os, pathlib, time
    if signal := os.environ.get("WAITS_ON"):
        pathlib.Path(signal).write_text(str(os.getpid()))
        while os.path.exists(signal):
            time.sleep(0.02)
"""


def size_of(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def listing(folder):
    return {path: path.stat().st_size for path in folder.rglob("*")}


def test_a_container_with_another_home_neither_meets_nor_disturbs_the_hosts_cycle(
    work, tmp_path, monkeypatch
):
    work.red()

    with monkeypatch.context() as container:
        container.setenv("XDG_CONFIG_HOME", str(tmp_path / "container"))
        work.write("README.md", "Sums.\n")
        assert work.ruling("README.md") == "ALLOW"
        assert (work.ruling(), "another home folder" in work.said) == ("GUIDE", True)
        work.ok("declare", "REFACTOR_CYCLE")
        assert work.json("status").protocol == "REFACTOR_CYCLE"
        work.ok("reset")

    work.fix()
    work.ok("evidence", "run")
    assert work.ruling() == "ALLOW"


def test_homes_that_come_and_go_leave_a_bounded_number_of_journals(work, tmp_path, monkeypatch):
    for number in range(journal.MOST_OTHER_HOMES + 4):
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / f"container-{number}"))
        work.ok("declare", "TDD_CYCLE")

    assert len(list(work.root.glob(".git/pcheck/*.jsonl"))) == journal.MOST_OTHER_HOMES + 1


def test_commands_that_only_answer_write_nothing_in_the_repository(work):
    work.write(SPEC, READY_SPEC)
    work.commit()
    work.git("config", "core.splitIndex", "true")
    work.git("config", "protocol.declare", "TDD_CYCLE")
    work.fix()
    before = listing(work.root)

    for command in (
        "spec_ready --changed-since HEAD~",
        "audit HEAD~..HEAD --replay",
        "status",
        "hook pre-commit",
    ):
        assert work.pcheck(*command.split()).code != 2

    assert listing(work.root) == before


@pytest.mark.parametrize("room", [0, 300, 1500])
@pytest.mark.parametrize("command", ["evidence run", "hook pre-commit", "approve spec_human_reviewed"])
def test_a_disk_that_is_full_for_one_command_does_no_lasting_harm(work, command, room):
    work.write(SPEC, READY_SPEC)
    work.red()
    work.fix()

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    run = work.run(
        PCHECK, *command.split(), preexec_fn=fill_disk, env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    )

    assert "Traceback" not in run.err and "fatal:" not in run.err
    assert not list(work.root.rglob("*unfinished*"))
    work.ok("evidence", "run", "passing_test")
    assert work.ruling() == "ALLOW"


def test_a_cache_that_cannot_be_written_costs_only_time(work, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(work.write("../a-file", "")))
    work.write(SPEC, READY_SPEC)
    work.protocol("extends: spir\n")

    work.ok("approve", "spec_human_reviewed")
    work.green()

    assert work.ruling() == "ALLOW"


def test_a_home_that_cannot_be_written_is_named(work, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(work.write("../a-file", "")))

    run = work.pcheck("declare", "TDD_CYCLE")

    assert (run.code, "a-file" in run.err, work.ruling()) == (2, True, "ALLOW")


@pytest.fixture
def running(work, tmp_path, monkeypatch):
    """`pcheck evidence run`, held in the middle of its tests for as long as `running.signal` exists."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    work.append(TEST, WAITS)
    work.red()
    work.fix()
    signal = tmp_path / "signal"
    with subprocess.Popen(
        [PCHECK, "evidence", "run"],
        cwd=work.root,
        env={**os.environ, "WAITS_ON": str(signal)},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        eventually(signal.exists)
        process.signal = signal
        yield process
        signal.unlink(missing_ok=True)


def test_looking_at_the_cycle_does_not_disturb_a_run(work, running):
    assert (work.state, work.ruling()) == ("EVIDENCE_PENDING", "GUIDE")
    work.ok("declare", "TDD_CYCLE")
    running.signal.unlink()

    assert (running.wait(), work.state) == (0, "VERIFIED")


def test_starting_over_during_a_run_refuses_that_run_in_plain_words(work, running):
    work.ok("reset")
    work.ok("declare", "TDD_CYCLE")
    running.signal.unlink()

    assert "another command changed the cycle" in running.communicate()[0]
    assert work.state == "PROTOCOL_DECLARED"


def test_what_a_killed_run_leaves_is_cleared_by_the_next(work, running, tmp_path):
    running.kill()
    running.wait()
    running.signal.unlink()

    assert work.run(PCHECK, "evidence", "run").code == 0

    assert not list((tmp_path / "temporary").glob("pcheck-*"))


@pytest.mark.parametrize("commits", [True, False], ids=["many cycles", "one long cycle"])
def test_the_journal_and_its_snapshots_stay_bounded(repo, monkeypatch, commits):
    monkeypatch.setattr(journal, "LONG_BYTES", 2000)
    repo.protocol("name: one\nchecks:\n  t: {type: command, run: 'true'}\nevidence:\n  green: {check: t}\n")
    repo.git("config", "protocol.declare", "one")

    for number in range(16):
        repo.write(CODE, f"NUMBER = {number}\n")
        repo.write("stray.bin", os.urandom(50_000))
        assert repo.json("evidence", "run").current_state == "VERIFIED"
        if commits:
            repo.git("add", CODE)
            repo.git("commit", "-m", "Work")

    assert size_of(repo.root / ".git/pcheck") < 70_000
    assert len(list(repo.root.glob(".git/pcheck/*.jsonl"))) == 1 + journal.MOST_ARCHIVES


def test_old_rounds_are_dropped_and_a_ruling_stays_with_its_round(work, monkeypatch):
    monkeypatch.setattr(journal, "LONG_BYTES", 2000)
    workspace = Workspace(work.root)
    store, played = (
        RoundStore(workspace),
        Round(RoundStatus.BLOCKED, workspace.trees.working(), {}, (), (), (), (), ()),
    )
    for _ in range(MOST_ROUNDS_KEPT + 5):
        store.add(played)
    store.add(Classification("a::b", FailureClass.GENERATOR_ISSUE, "Tester", None, len(store.read().rounds)))

    store.add(played)

    past = store.read()
    assert (len(past.rounds), past.rulings[0].after_round) == (MOST_ROUNDS_KEPT + 1, MOST_ROUNDS_KEPT)


def test_the_models_answers_stay_bounded(monkeypatch, tmp_path):
    monkeypatch.setattr(verdicts, "MOST_ANSWERS", 10)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    cache = verdicts.Verdicts(None)

    for number in range(30):
        cache.put(Question("model", f"Is it {number}?", ()), Answer("yes", "It is.", ()))

    assert 0 < len(list(cache.folder.iterdir())) <= 10
