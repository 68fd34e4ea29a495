"""A floor under the accuracy of the rules. When a change improves a figure, raise it here."""

import runpy
from collections import Counter

import pytest

from support.repo import CHECKOUT

ACCURACY = runpy.run_path(str(CHECKOUT / "benchmarks" / "accuracy.py"))
MARGIN = 2
"""How many rows a change may lose. It may add no false pass."""


def assert_no_worse(folder, *, right, wrong, false_passes):
    tally = Counter()
    for _, label, result in ACCURACY["judged"](folder, model=False):
        if result.check != ACCURACY["APART"]:
            tally.update(ACCURACY["score"](label, result))

    assert tally["right"] >= right - MARGIN
    assert tally["decided"] - tally["right"] <= wrong + MARGIN
    assert tally["passed"] <= false_passes


@pytest.mark.parametrize(
    ("name", "right", "wrong", "false_passes"), [("held-out", 175, 10, 3), ("tuning", 439, 8, 1)]
)
def test_accuracy_on_the_labelled_documents(name, right, wrong, false_passes):
    folder = CHECKOUT / "benchmarks" / "labelled" / name

    assert_no_worse(folder, right=right, wrong=wrong, false_passes=false_passes)


def test_accuracy_on_the_reference_documents(reference):
    assert_no_worse(reference / "corpus", right=216, wrong=0, false_passes=0)
