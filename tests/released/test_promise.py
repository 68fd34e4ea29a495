"""The comparison lets pcheck grow, and notices every loss."""

import pytest

from released.promise import broken_promises

ERROR = {"line": 3, "message": "Decide it."}
WARNING = {"line": 9, "severity": "warning"}


@pytest.mark.parametrize(
    ("recorded", "today"),
    [
        ({"exit": 0}, {"exit": 0, "new": 1}),
        ({"reason": "Old words."}, {"reason": "New words."}),
        ({"checks": [{"id": "a"}]}, {"checks": [{"id": "b"}, {"id": "a"}]}),
        ({"findings": [ERROR]}, {"findings": [WARNING, {**ERROR, "severity": "error"}]}),
    ],
)
def test_growth_is_allowed(recorded, today):
    assert broken_promises({"step": recorded}, {"step": today}) == []


@pytest.mark.parametrize(
    ("recorded", "today"),
    [
        ({"exit": 0}, {"exit": 1}),
        ({"cached": False}, {"cached": 0}),
        ({"fix": None}, {}),
        ({"reason": "Words."}, {"reason": None}),
        ({"options": ["--all"]}, {"options": ["--every"]}),
        ({"checks": [{"id": "a", "outcome": "fail"}]}, {"checks": [{"id": "a", "outcome": "pass"}]}),
        ({"findings": [ERROR, ERROR]}, {"findings": [ERROR]}),
        ({"findings": []}, {"findings": [ERROR]}),
        ({"gates": ["spec", "plan"]}, {"gates": ["plan", "spec"]}),
        ({"violations": []}, {"violations": ["deleted"]}),
    ],
)
def test_a_loss_or_a_changed_result_is_noticed(recorded, today):
    assert broken_promises({"step": recorded}, {"step": today})
