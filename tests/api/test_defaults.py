"""The API runs nothing and asks nobody unless it is told to."""

import threading

import pytest

from pcheck import api
from support.repo import READY_SPEC, SPEC


def test_every_exported_name_exists():
    assert all(getattr(api, name) for name in api.__all__)


def test_a_command_runs_only_when_asked_for(repo):
    repo.protocol("checks:\n  marks: {type: command, run: touch ran}\n")

    assert (api.check(repo.root).outcome, (repo.root / "ran").exists()) == (api.Outcome.UNDECIDED, False)
    assert (api.check(repo.root, run_commands=True).outcome, (repo.root / "ran").exists()) == (
        api.Outcome.PASS,
        True,
    )


def test_the_model_is_asked_only_when_asked_for(repo, model):
    repo.write(SPEC, READY_SPEC)

    assert api.check(repo.root, "spec_no_unresolved").usage.requests == 0
    assert api.check(repo.root, "spec_no_unresolved", ask_model=True).usage.requests == 1


def test_git_runs_only_in_a_folder_that_is_trusted(work):
    work.fix()
    work.git("config", "core.fsmonitor", "touch .git/ran;:")

    assert api.check(work.root, "code_reviewed").outcome is api.Outcome.UNDECIDED
    assert api.cycle_status(work.root).status.state is api.State.UNINITIALIZED
    assert not (work.root / ".git/ran").exists()

    api.trust(work.root)
    assert api.check(work.root, "code_reviewed").outcome is api.Outcome.FAIL


def test_a_refusal_is_an_answer_and_bad_input_is_an_error(work):
    api.declare(work.root, "TDD_CYCLE")

    assert "no red to record" in api.run_evidence(work.root).refusal
    with pytest.raises(api.PcheckError, match="is not a folder"):
        api.check(work.root / "nowhere")


def test_slow_work_can_be_cancelled(repo):
    repo.protocol("checks:\n  waits: {type: command, run: sleep 600}\n")
    cancel = threading.Event()
    cancel.set()

    with pytest.raises(api.CancelledError):
        api.check(repo.root, run_commands=True, control=api.Control(cancel=cancel))
