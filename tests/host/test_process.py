import threading

import pytest

from pcheck.host.process import StoppedError, run_shell


def test_the_time_limit_starts_again_while_a_command_shows_progress(tmp_path):
    busy = "for step in $(seq 40); do echo $step >> progress; sleep 0.1; done; echo finished; sleep 600"

    with pytest.raises(StoppedError, match="timed out") as stopped:
        run_shell(busy, tmp_path, 3, threading.Event(), progress=tmp_path / "progress")

    assert stopped.value.output.strip() == "finished"
