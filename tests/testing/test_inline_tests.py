"""One version's code with another version's doctests or Rust unit tests."""

import pytest

from pcheck.testing.code.inline_tests import has_same_inline_tests, with_tests_of

DOCSTRING = '"""Größe.\n\n    >>> half(4)\n    2\n    """'
FIXED = f"def half(n):\n    {DOCSTRING}\n    return n // 2\n"
RUST = "fn half(n: u8) -> u8 { n }\n/// Tests.\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn old() {}\n}\n"


def run(source):
    names = {}
    exec(source, names)
    return names


@pytest.mark.parametrize(
    "old",
    [
        "def half(n):\n    return n\n",
        "def half(n): return n\n",
        'def half(n):\n    "é"; return n\n',
        "def half(n):\n    @staticmethod\n    def inner(): ...\n    return n\n",
    ],
)
def test_old_code_gets_the_new_doctest(old):
    half = run(with_tests_of("a.py", old, FIXED))["half"]

    assert half(4) == 4
    assert ">>> half(4)" in half.__doc__


def test_new_code_loses_a_doctest_that_the_old_version_lacks():
    half = run(with_tests_of("a.py", FIXED, ""))["half"]

    assert (half(4), half.__doc__) == (2, "")


def test_a_method_is_not_taken_for_a_function_of_its_name():
    code = "class A:\n    def half(self): ...\n"

    assert with_tests_of("a.py", code, FIXED) == code


def test_prose_code_and_layout_are_no_part_of_the_tests():
    assert has_same_inline_tests("a.py", FIXED, FIXED.replace("Größe", "Size").replace("//", "/"))
    assert has_same_inline_tests("a.rs", RUST, RUST.replace("{ n }", "{ n / 2 }").replace("    ", "\t"))
    assert with_tests_of("a.js", "one", "other") == "one"


def test_rust_tests_are_exchanged_in_their_own_modules():
    old = RUST + "mod inner { fn kept() {} }\n#[cfg(not(test))]\nfn real() {}\n"
    new = RUST.replace("{ n }", "{ n / 2 }").replace("old", "new")
    new += "mod inner { #[tokio::test] fn nested() {} }\nmod added { #[test] fn lost() {} }\n"

    assert " ".join(with_tests_of("a.rs", old, new).split()) == (
        "fn half(n: u8) -> u8 { n } mod inner { fn kept() {} #[tokio::test] fn nested() {} } "
        "#[cfg(not(test))] fn real() {} /// Tests. #[cfg(test)] mod tests { #[test] fn new() {} }"
    )
