"""Every bundled pattern has examples, agrees with them, and is needed."""

import pytest
import yaml

from pcheck.config.hints import build
from pcheck.config.loader import chain_of
from pcheck.config.references import RULE_ID
from pcheck.config.shape import shape_problems
from pcheck.config.sources import bundled_sources, vocabulary_sources
from pcheck.formats import regexes
from pcheck.formats.yaml_tree import Map, listed
from pcheck.model.rules import TermPattern, term_choices
from support.repo import CHECKOUT

COMMON = bundled_sources()["common"]
LONGEST_PATTERN = 140
LONGEST_IN_A_RULE = 80
REGEX_KEYS = {"heading", "text", "line", "code", "inline_code", "matches", "unless"}


def protocol_of(source):
    if source in vocabulary_sources() or source is COMMON:
        return chain_of((COMMON,)).protocol
    return chain_of((source, COMMON)).protocol


def file_name(source):
    return source.path.rpartition("protocols/")[2]


PATTERNS = [
    pytest.param(source, name, build(TermPattern, node), id=f"{file_name(source)}:{node.place.line} {name}")
    for source in (*vocabulary_sources(), *bundled_sources().values())
    for name, value in source.tree.map("terms").values.items()
    for node in listed(value)
]


def finds(patterns, text, protocol):
    return regexes.is_found(
        regexes.expand("{tried}", {**protocol.terms, "tried": term_choices(patterns)}), text
    )


@pytest.mark.parametrize(("source", "name", "pattern"), PATTERNS)
def test_a_pattern_agrees_with_its_examples_and_is_needed(source, name, pattern):
    protocol = protocol_of(source)
    whole_term = protocol.term_patterns[name]
    others = [other for other in whole_term if other is not whole_term[whole_term.index(pattern)]]

    assert pattern.match, "give it an example under `match`"
    # An optional part, which matches even an empty text, can have no example against it.
    assert pattern.no_match or finds([pattern], "", protocol), "give it an example under `no_match`"
    assert [text for text in pattern.match if not finds([pattern], text, protocol)] == []
    assert [text for text in pattern.no_match if finds(whole_term, text, protocol)] == []
    assert not all(finds(others, text, protocol) for text in pattern.match), "its examples match without it"
    assert len(pattern.pattern or "") <= LONGEST_PATTERN, "break it into named parts"


def mappings(data):
    if isinstance(data, dict):
        yield data
        data = list(data.values())
    if isinstance(data, list):
        for inner in data:
            yield from mappings(inner)


@pytest.mark.parametrize("source", vocabulary_sources(), ids=file_name)
def test_a_vocabulary_file_holds_only_valid_headings_and_terms(source):
    assert source.parsed[1] == []
    assert source.tree.keys.keys() <= {"headings", "terms"}
    assert list(shape_problems(source.tree, Map(source.text, 0, 0))) == []
    assert yaml.safe_load(source.content) == source.tree.data


def test_every_term_is_defined_and_used():
    """So a name that is misspelt in a language's file cannot go unnoticed."""
    sources = (*vocabulary_sources(), *bundled_sources().values())
    defined = {name for source in sources for name in source.tree.map("terms").keys}
    used = {name for source in sources for name in regexes.TERM.findall(source.content)}

    ticks_code = "".join(path.read_text() for path in (CHECKOUT / "server/pcheck/checks/ticks").glob("*.py"))
    used |= defined.intersection(regexes.TERM.findall(ticks_code))

    assert used - defined == {"project", "found"}
    # Python reads these by name.
    assert defined - used == {"asks_approval", "said_to_be_withdrawn", "title_label", "unremedied"}


def test_a_language_adds_only_to_sets_of_headings_that_english_has():
    sets = {"vocabulary": set(), "languages": set()}
    for source in vocabulary_sources():
        sets[source.path.split("/")[-2]].update(source.tree.map("headings").keys)

    assert sets["languages"] <= sets["vocabulary"]


@pytest.mark.parametrize("source", bundled_sources().values(), ids=file_name)
def test_clauses_have_ids_and_leave_long_expressions_to_terms(source):
    for keys in mappings(source.tree.data):
        if keys.keys() & {"forbid", "require", "undecided_if"} or keys.get("otherwise", "pass") != "pass":
            assert RULE_ID.fullmatch(keys.get("id", "")), keys
        for key in REGEX_KEYS & keys.keys():
            assert len(keys[key]) <= LONGEST_IN_A_RULE, keys[key]
