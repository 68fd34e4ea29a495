import pytest

from pcheck.pgs import conditions


@pytest.mark.parametrize(
    ("text", "value", "expected"),
    [
        ("x == (0, 0)", (0, 0), True),
        ("x == [0]", [0], True),
        ("len(set(x) - set([1])) == 1", [1, 2], True),
        ("len(x * 999999999) > 0", [1], None),
        ("1 / x > 0", 0, None),
    ],
)
def test_a_condition_means_what_python_means_or_has_no_value(text, value, expected):
    assert conditions.holds(conditions.parse(text), {"x": value}) is expected
