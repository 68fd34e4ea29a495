import pytest

from pcheck.pgs.properties import read_properties
from pcheck.testing.source import definitions


@pytest.mark.parametrize(
    ("path", "source", "is_empty"),
    [
        ("test_a.py", 'def test_a():\n    """Says much."""\n', True),
        ("test_a.py", "def test_a(x):\n    x > 0\n", True),
        ("test_a.py", "def test_a():\n    load()\n", False),
        ("test_a.py", "def test_a():\n    import calc\n", False),
        ("a.test.js", "it('a {', async () => {});", True),
        ("a.test.js", "it('a', function () { /* later */ });", True),
        ("a.test.js", "it('a', () => expect(f()).toEqual({}));", False),
        ("a.test.js", "it('a', () => assert.throws(() => {}));", False),
        ("a_test.go", "func TestA(t *testing.T) {\n}", True),
        ("a_test.go", "func TestA(t *testing.T) { if A() {} }", False),
    ],
)
def test_a_test_that_cannot_fail_is_told_from_one_that_can(path, source, is_empty):
    assert [each.is_empty for each in definitions(path, source)] == [is_empty]


@pytest.mark.parametrize(("claim", "is_empty"), [("true", True), ("{}", True), ("true && n > 0", False)])
def test_a_fast_check_property_that_cannot_fail(claim, is_empty):
    source = f"it('a', () => {{ fc.assert(fc.property(fc.nat(), (n) => {claim})); }});"

    assert [each.is_empty for each in read_properties("a.test.js", source)] == [is_empty]


def test_an_inline_snapshot_that_the_runner_filled_in_is_no_change():
    source = "it('a', () => {{ expect(f()).toMatchInlineSnapshot({}); }});".format

    assert definitions("a.test.js", source(""))[0].body == definitions("a.test.js", source("`2`"))[0].body
