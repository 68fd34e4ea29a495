"""A bill splitter with one bug, its spec and its property."""

import pytest

from support.cycle import Work

TEST = "tests/test_bill.py"
SPEC = "# Bills\n\n- **FR-001**: The shares MUST add up to the total.\n  - Domain: `total >= 0 and n >= 1`\n"
BUG = "def split(total, n):\n    return [total // n] * n\n"
FIX = "def split(total, n):\n    return [total // n + (at < total % n) for at in range(n)]\n"
PROPERTY = '''\
from hypothesis import assume, given, strategies as st
import pytest

from bill import split
from tests.helpers import same


@given(total=st.integers(0, 1000), n=st.integers(1, 9))
def test_sum(total, n):
    """Validates: FR-001"""
    assert same(sum(split(total, n)), total)
'''
ASSERT = "    assert same"


@pytest.fixture
def bill(tmp_path):
    work = Work.init(tmp_path / "bill")
    for path, text in {"spec.md": SPEC, "bill.py": BUG, TEST: PROPERTY}.items():
        work.write(path, text)
    work.write("tests/helpers.py", "def same(a, b):\n    return a == b\n")
    work.commit()
    return work


def play(work, *options):
    run = work.pcheck("pgs", "run", *options, "--format", "json")
    assert run.code == (run.json.status != "SUCCESS"), run
    return run.json


def kinds(result):
    return result.status, [each.type for each in result.deceptions]
