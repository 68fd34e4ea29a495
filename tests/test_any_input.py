"""Each reader, on anything: it answers or refuses in words, and its ranges lie inside the text."""

import json
from contextlib import suppress
from pathlib import Path

from hypothesis import example, given
from hypothesis import strategies as st

from pcheck.agent.intents import intents
from pcheck.checks.context import Context
from pcheck.checks.rules import apply_rule
from pcheck.config.authoring.completion import suggestions
from pcheck.config.authoring.draft import Draft
from pcheck.config.catalog import Catalog
from pcheck.config.sources import Source
from pcheck.formats import patterns
from pcheck.formats.markdown import read_markdown
from pcheck.formats.quotations import locate
from pcheck.formats.scans import read_scan
from pcheck.formats.text import Text, decode, decode_output, normalize
from pcheck.host.files import Files
from pcheck.model.checks.documents import LlmCheck
from pcheck.model.errors import PcheckError
from pcheck.pgs import conditions
from pcheck.pgs.conditions_js import javascript
from pcheck.pgs.properties import read_properties
from pcheck.psm.commits.claims import Claim, read_claim
from pcheck.testing.logs import read_log
from pcheck.testing.python_source import lost_expectations, shape
from pcheck.trace.requirements import Notation, read_references, read_requirements

NOWHERE = Path(__file__).with_name("nowhere")
LOGS = sorted(Path(__file__).with_name("testing").glob("logs/*/*"))


def soup(pieces):
    """Text made of a format's own pieces, and a little of anything."""
    piece = st.one_of(
        st.sampled_from([*pieces.split("¦"), "\n", "\n", " ", "é😀", "\u2028"]), st.text(max_size=3)
    )
    return st.lists(piece, max_size=40).map("".join).map(normalize)


MARKDOWN = soup(
    "# ¦\n## ¦\n- ¦\n  - ¦\n1. ¦[ ] ¦[x] ¦**¦`¦\n```\n¦<!--¦-->¦---\n¦\n===\n¦\n| a | b |\n|-|-|\n¦|¦: "
    "¦> ¦~~¦<h2>¦</h2>¦[¦]"
    "¦&amp;¦TODO¦Status¦Open Questions¦Acceptance Criteria¦FR-001¦?¦\n\n¦\t¦\\¦![a](b)¦<details>"
)
YAML = soup(
    "checks:¦\n  a:¦\n    type: ¦command¦markdown¦llm_check¦\n    run: ¦\n    file: ¦\n    rule:"
    "¦\n      - ¦forbid: ¦\ngates:"
    "¦\nevidence:¦\n    all: ¦\n    after: ¦extends: ¦spir¦\nterms:¦\ncommit_gate: ¦{¦}¦[¦]¦, ¦text: ¦a"
    "¦'¦\"¦&x ¦*x¦<<: ¦null¦|¦0"
)
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["a", "failed", "high", "9.1"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(
                [
                    "runs",
                    "results",
                    "tool",
                    "driver",
                    "id",
                    "severity",
                    "stats",
                    "numX",
                    "testResults",
                    "findings",
                    "ruleId",
                ]
            ),
            inner,
        )
    ),
    max_leaves=12,
).map(json.dumps)


def assert_inside(place, content):
    lines = content.split("\n")
    assert (1, 1) <= (place.line, place.column) <= (place.end_line, place.end_column)
    assert place.column <= len(lines[place.line - 1]) + 1
    assert place.end_column <= len(lines[place.end_line - 1]) + 1


@given(MARKDOWN, st.text(max_size=8))
def test_markdown(content, quotation):
    document, notation = read_markdown("a.md", content), Notation(r"FR-\d+")
    context = Context(files := Files(NOWHERE), Catalog(files).named("spir"), None)
    rules = [check.offline for check in context.protocol.checks.values() if isinstance(check, LlmCheck)]

    places = [
        document.place(part)
        for part in (*document.sections, *document.items, *document.fields, *document.code)
    ]
    places += [f.place for rule in rules for f in apply_rule("any", rule, [document], context).findings]
    places += [each.place for each in read_requirements(document, notation)]
    places += [each.place for each in read_references(content, document.text.place, notation, [])]

    assert len(document.words) == len(document.prose)
    for place in filter(None, [*places, document.top, locate(quotation, document)]):
        assert_inside(place, content)


@given(YAML, st.integers(0))
def test_a_protocol(content, offset):
    catalog, source = Catalog(Files(NOWHERE)), Source("checks.yaml", content)

    problems = catalog.problems(source)

    for problem in problems:
        assert_inside(problem.place, content)
    if all(problem.warning for problem in problems):
        assert catalog.chain(source).protocol.name is not None
    if "\0" not in content:
        draft = Draft(Files(NOWHERE, {NOWHERE / "checks.yaml": content}), "checks.yaml")
        point = source.text.place(at := offset % (len(content) + 1), at)
        cursor = draft.cursor(point.line, point.column)
        assert all(
            (each.replaces or 0) < point.column for each in (suggestions(draft, cursor) if cursor else ())
        )


@given(st.binary(max_size=30) | st.text().map(lambda text: text.encode("utf-16")))
def test_bytes(data):
    assert "\r" not in decode_output(data)
    with suppress(PcheckError):
        assert "\r" not in decode(data, "file")


@given(
    st.text(max_size=20).map(normalize), st.integers(0, 20), st.sampled_from(["utf-8", "utf-16", "utf-32"])
)
def test_positions_go_to_an_editor_and_back(content, offset, encoding):
    text = Text("", content)
    place = text.place(offset, offset)

    assert text.offset(place.line, text.units(place.line, place.column, encoding), encoding) == min(
        offset, len(content)
    )


@given(st.sampled_from(LOGS), st.sampled_from(LOGS), st.integers(0, 2000), st.integers(0, 2000), JSON)
def test_logs_cut_and_spliced(first, second, end, start, data):
    for text in (decode_output(first.read_bytes())[:end] + decode_output(second.read_bytes())[start:], data):
        with suppress(PcheckError):
            run = read_log(text, "log")
            assert run.outcome != "green" or not run.failed


@given(JSON)
def test_scans(text):
    with suppress(PcheckError):
        assert all(alert.id is not None for alert in read_scan(text, "scan"))


@given(
    soup(
        "def test_a(x):¦\n    ¦@given(¦)¦pass¦class T:¦test('a', ¦() => {¦}¦fc.property(¦(a, b) => ¦//"
        "¦/*¦`¦fn a() {¦#[test]"
    )
)
def test_test_sources(content):
    for path in ("test_a.py", "a.test.js", "a.test.tsx", "a.rs", "a.go", "A.java", "a.rb", "A.cs"):
        assert all(
            1 <= each.line <= each.end_line <= content.count("\n") + 1
            for each in read_properties(path, content) or ()
        )
    assert (shape(content) is None) == (read_properties("test_a.py", content) is None)
    assert lost_expectations(content, content) == []


@given(soup("x¦1¦0¦ + ¦ * ¦ ** ¦ % ¦ and ¦ && ¦!¦ < ¦ in ¦(¦)¦[¦]¦len(¦.a¦._b¦'s'¦, ¦ << ¦:¦lambda ¦9999999"))
def test_conditions(text):
    with suppress(conditions.ConditionError):
        tree = conditions.parse(text)
        assert conditions.holds(tree, {"x": [1]}) in (True, False, None)
        assert javascript(tree)


@given(soup("*¦**¦/¦{project}¦{¦}¦,¦[¦]¦?¦a¦-¦..¦\\"), soup("a¦/¦-¦1"))
def test_patterns(pattern, path):
    assert patterns.fault(pattern) or isinstance(patterns.matches([pattern], path), bool)


@given(soup("git ¦commit ¦-m ¦-C ¦cd ¦~¦pcheck ¦ && ¦;¦'¦\"¦>¦<<EOF¦EOF¦sh -c ¦uv run ¦A=1 ¦\\¦--¦timeout "))
@example("cd ~no-such-user")
def test_shell_commands(line):
    assert all(intent.kind in ("bypass", "person", "commit") for intent in intents(line, NOWHERE))


@given(st.lists(st.text(min_size=1).filter(lambda name: name == name.strip(" ")), max_size=3))
def test_trailers(names):
    claim = Claim("TDD_CYCLE", ("abc",), tuple(names))

    assert read_claim("\n".join(claim.lines)) == claim
