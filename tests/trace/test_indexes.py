"""Each index gives the same answer as the plain search that it saves."""

from hypothesis import given
from hypothesis import strategies as st

from pcheck.formats.fingerprints import edits, signed
from pcheck.formats.text import Text
from pcheck.model.report import Place
from pcheck.trace.phrases import Phrases
from pcheck.trace.requirement_index import RequirementIndex
from pcheck.trace.requirements import (
    Notation,
    Reference,
    Requirement,
    id_family,
    id_key,
    id_numbers,
    read_references,
)

HERE = Place("spec.md")
IDS = st.from_regex(r"(FR-|nfr-|)0?[129]0?(\.[12]){0,2}a?", fullmatch=True)


def covers(reference, requirement):
    first, key = id_key(reference.id), id_key(requirement)
    if key == first or key.startswith(f"{first}."):
        return True
    if not reference.through or id_family(key) != id_family(first):
        return False
    last = id_numbers(reference.through)
    return id_numbers(first) <= id_numbers(key) and id_numbers(key)[: len(last)] <= last


@given(st.lists(IDS, unique=True), st.lists(st.tuples(IDS, st.none() | IDS), max_size=4))
def test_the_index_finds_what_each_reference_covers(ids, ranges):
    requirements = [Requirement(name, HERE, "") for name in ids]
    references = [Reference(first, HERE, last) for first, last in ranges]

    index = RequirementIndex(requirements)

    assert index.covered(references) == [r for r in requirements if any(covers(x, r.id) for x in references)]
    assert list(map(index.knows, references)) == [any(covers(x, name) for name in ids) for x in references]


@given(st.lists(st.text("ab", min_size=1, max_size=5)), st.text("abc"))
def test_every_occurrence_of_every_phrase_is_found(phrases, text):
    expected = [
        (number, end - 1)
        for number, phrase in enumerate(phrases)
        for end in range(len(text) + 1)
        if text.endswith(phrase, 0, end)
    ]

    assert sorted(Phrases(phrases).find(text)) == expected


def test_a_name_is_found_within_another_but_not_within_a_word():
    names = ["Export", "Export rows", "Two-factor login", "--force flag", "导出"]
    text = Text("", "export_rows, exports, two factor login, the --force  flag, 实现导出功能")

    found = read_references(text.content, text.place, Notation("never", named=True), names)

    assert [(each.id, each.place.column) for each in found] == [
        ("Export", 1),
        ("Export rows", 1),
        ("--force flag", 45),
        ("导出", 62),
    ]


@given(st.integers(1, 2000), st.sampled_from([("utf-8", 1), ("utf-16", 2), ("utf-32", 4)]))
def test_a_column_far_along_a_line_has_its_count_of_units(column, encoding):
    (name, width), line = encoding, "aé😀" * 600
    text = Text("", f"é😀\n{line}\nlast")

    before = line[: column - 1].encode(name if width == 1 else f"{name}-le")

    assert text.units(2, column, name) == len(before) // width


def test_edits_to_a_long_document_are_placed_or_else_reported_as_one():
    lines = [f"Line {number}" for number in range(1, 10_001)]
    before = signed(Text("spec.md", "\n".join(lines)))

    def changes(*numbers):
        edited = ("Changed" if number in numbers else line for number, line in enumerate(lines, 1))
        return [message for _, message in edits(before, Text("spec.md", "\n".join(edited)))]

    assert changes(5000, 5100) == ["line 5000 was changed", "line 5100 was changed"]
    assert changes(10, 5000, 9000) == ["lines 10 to 9000 were changed"]
