from bill import split, tip
from hypothesis import given
from hypothesis import strategies as st


@given(total=st.integers(0, 10_000), n=st.integers(1, 12))
def test_sum(total, n):
    """Validates: FR-001"""
    assert sum(split(total, n)) == total


@given(total=st.integers(0, 10_000), n=st.integers(1, 12))
def test_equal(total, n):
    """Validates: FR-002"""
    assert len(set(split(total, n))) == 1


@given(total=st.integers(0, 10_000), n=st.integers(0, 12))
def test_count(total, n):
    """Validates: FR-003"""
    assert len(split(total, n)) == n


@given(total=st.integers(0, 10_000))
def test_tip(total):
    """Validates: FR-004"""
    assert tip(total) * 10 >= total
