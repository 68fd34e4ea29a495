"""Trying an expression only where one of its openings stands must find what trying it everywhere does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcheck.formats import regexes
from pcheck.formats.openings import openings


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (r"\b(?:TODO|tb[dc])\b", ("tb", "todo")),
        (r"(?<!no )(?:un)?clear", ("clear", "unclear")),
        (r"x{3,}|\[\w+\]", ("[", "x")),
        (r"fee|\w+ly", None),
        (r"(?:fee)?", None),
        (r"(?x) f e e", None),
        (r"(?:fee){e<=1}", None),
        (r"[[:alpha:]]x", None),
    ],
)
def test_openings(pattern, expected):
    assert openings(pattern) == expected


def group(parts):
    starts = st.sampled_from(["(", "(?:", "(?-i:", "(?=", "(?!", "(?<=", "(?<!", "(?>"])
    repeats = st.sampled_from(["", "", "?", "*", "+", "{2}", "{0,2}", "{,2}", "??", "++"])
    choices = st.lists(st.lists(parts, max_size=3).map("".join), min_size=1, max_size=3).map("|".join)
    return st.builds("{}{}){}".format, starts, choices, repeats)


ATOMS = [
    "a",
    "b",
    "ab",
    "S",
    "k",
    "i",
    "b?",
    "a+",
    "[ab]",
    "[)|]",
    r"\.",
    r"\)",
    ".",
    r"\b",
    "^",
    "$",
    r"\w",
    "é",
]
PATTERNS = st.lists(st.recursive(st.sampled_from(ATOMS), group, max_leaves=8), min_size=1, max_size=3).map(
    "".join
)


@settings(max_examples=400)
@given(PATTERNS, st.text("aabbABsSſkKiıÉ.)| \n", max_size=12), st.sampled_from(["", "ß"]))
def test_the_same_matches_are_found(pattern, words, odd_letter):
    text = words + odd_letter + "-" * 300 + words

    found = [match.span() for match in regexes.find_each(pattern, text)]

    assert found == [match.span() for match in regexes.compiled(pattern).finditer(text)]


@pytest.mark.parametrize(
    ("pattern", "word"),
    [
        (r"^\W*(?:(?-i:TICK)-\d+)", "tick-"),
        (r"^\W*(?-i:PIR) plan\s+for", "pir plan"),
        ("tick|tock", ""),
        ("ticks?", ""),
        (r"(?!draft)plan", ""),
    ],
)
def test_a_word_is_required_only_of_a_pattern_with_no_choice(pattern, word):
    assert regexes.required_words(pattern) == word
