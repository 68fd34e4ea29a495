"""Today's pcheck gives the answers that the release gave, and carries on from what the release stored."""

import json
import sys
from pathlib import Path

import pytest

from released.promise import broken_promises
from released.record import RECORDINGS
from released.stage import Stage
from released.stories import STORIES

PROGRAM = Path(sys.executable).with_name("pcheck")
CHECKOUT = Path(__file__).resolve().parents[2]


@pytest.mark.parametrize("name", STORIES)
def test_the_story_goes_as_it_did_in_the_release(name, tmp_path, tmp_path_factory):
    recorded = json.loads((RECORDINGS / f"{name}.json").read_text("utf-8"))
    stage = Stage(tmp_path, PROGRAM, CHECKOUT, tmp_path_factory.getbasetemp() / "cache")

    STORIES[name](stage)

    broken = broken_promises(recorded, stage.answers)
    assert not broken, "\n".join(broken)


def test_every_recording_is_replayed():
    assert {path.stem for path in RECORDINGS.glob("*.json")} == set(STORIES)
