import pytest

from pcheck.engine.workspace import Workspace
from pcheck.model.errors import PcheckError
from pcheck.pgs.selection import Selection, selected
from pcheck.pgs.suite import PropertySuite
from support.bill import FIX, TEST, play

TIPS = '''
from hypothesis import given, strategies as st
from tips import tip

@given(st.integers(0, 9))
def test_tip(total):
    """Feature: tips
    Validates: Requirements 1.1"""
    assert tip(total) >= 0
'''


@pytest.fixture
def shop(bill):
    for feature in ("bill", "tips"):
        bill.write(f".kiro/specs/{feature}/requirements.md", "### Requirement 1\n\n1. It SHALL work\n")
    bill.replace(TEST, "Validates: FR-001", "Feature: bill\n    Validates: Requirements 1.1")
    bill.write("rates.py", "RATE = 1\n")
    bill.write("tips.py", "from rates import RATE\ndef tip(total):\n    return total * RATE\n")
    bill.write("tests/tips/test_tips.py", TIPS)
    bill.commit()
    return bill


def names(work, project=None, **selection):
    suite = PropertySuite(Workspace(work.root), project)
    return sorted(name.rpartition("::")[2] for name in selected(suite, Selection(**selection)))


def test_properties_are_selected_by_path_name_project_or_change(shop):
    assert names(shop, paths=("./tests/tips/",)) == names(shop, paths=("**/test_t*.py",)) == ["test_tip"]
    assert names(shop, names=("SUM",)) == ["test_sum"]
    assert names(shop, "tips", of_project=True) == ["test_tip"]
    assert names(shop, changed_since="HEAD") == []
    shop.write("rates.py", "RATE = 2\n")
    assert names(shop, changed_since="HEAD") == ["test_tip"]
    shop.commit()
    assert names(shop, changed_since="HEAD~1") == ["test_tip"]
    shop.append(".kiro/specs/bill/requirements.md", "2. It SHALL be fair\n")
    assert names(shop, changed_since="HEAD") == ["test_sum"]
    shop.write("rates.json", "{}")
    assert names(shop, changed_since="HEAD") == ["test_sum", "test_tip"]
    for wrong in ({"paths": ("nowhere",)}, {"names": ("nowhere",)}, {"changed_since": "nowhere"}):
        with pytest.raises(PcheckError, match='"nowhere"'):
            names(shop, **wrong)


def test_a_selection_cannot_get_round_an_open_counterexample(shop):
    assert len(play(shop, TEST).properties) == 1
    shop.write("bill.py", FIX)

    result = play(shop, "-k", "tip")

    assert (result.status, len(result.properties)) == ("SUCCESS", 2)
