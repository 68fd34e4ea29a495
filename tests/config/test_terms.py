"""A team's own terms, with examples, and the ids of its clauses."""

import pytest

from pcheck.config.authoring.completion import suggestions
from pcheck.config.authoring.draft import Draft, schema_of
from pcheck.config.loader import chain_of
from pcheck.host import bundled
from pcheck.host.files import Files
from support.repo import READY_SPEC, SPEC

MARKER = "extends: spir\nterms:\n  marker:\n"


@pytest.mark.parametrize("note", ["ask legal", "check with ops", "HOLD", "TBD"])
def test_every_form_of_pattern_adds_to_the_inherited_term(repo, note):
    repo.protocol(
        MARKER + "    - {pattern: 'ask legal', match: Ask legal first, no_match: [It is legal]}\n"
        "    - words: [check with \\w+]\n    - '(?-i:HOLD)'\n"
    )
    repo.write(SPEC, f"{READY_SPEC}\nThe fee: {note}\n")

    assert repo.json("validate").findings == []
    assert [repo.words(finding) for finding in repo.check("spec_no_unresolved").findings] == [note]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("{words: [hold], match: [holder]}", '4:31: this pattern of term "marker" does not match "holder"'),
        ("{pattern: hold, no_match: holder}", '4:33: this pattern of term "marker" finds "hold" in "holder"'),
        ("{pattern: '{model} says', match: Ada says}", 'does not match "Ada says"'),
        ("{pattern: '(', match: a}", 'the example "a" of term "marker" cannot be run'),
        ("{pattern: a, macth: a}", 'did you mean "match"?'),
        ("{match: a}", 'needs "pattern" or "words"'),
        ("{pattern: a, words: [b]}", "keep one"),
        ("{pattern: a, match: [{b: c}]}", "must be text, not a mapping"),
        ("[a]", "not a list"),
    ],
)
def test_validate_says_what_is_wrong_with_a_pattern(repo, pattern, expected):
    repo.protocol(f"{MARKER}    - {pattern}\n")

    run = repo.pcheck("validate")

    assert run.code == 1
    assert expected in run.out


def test_a_failing_example_does_not_stop_the_checks(repo):
    repo.protocol(MARKER + "    - {pattern: ask legal, match: other}\n")
    repo.write(SPEC, READY_SPEC)

    assert repo.check("spec_no_unresolved").outcome == "pass"


def test_a_clause_id_that_is_not_kebab_case_is_a_warning(repo):
    repo.protocol("extends: spir\nrules:\n  owned:\n    - {id: No_Owner, require: {field: Owner}}\n")

    run = repo.pcheck("validate")

    assert run.code == 0
    assert 'the clause id "No_Owner" is not in kebab-case' in run.out
    assert 'such as "no-owner"' in run.out


def draft_at_end(repo, text):
    repo.write(".pcheck/checks.yaml", text.encode())
    draft = Draft(Files(repo.root), ".pcheck/checks.yaml")
    return draft, draft.cursor(len(draft.lines), len(draft.lines[-1]) + 1)


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("    - ", "words", "{model}"),
        ("    - {pattern: a, ", "no_match", "words"),
        ("    - pattern: a\n      ma", "match", "pattern"),
        ("    - pattern: 'a{mo", "{model}", "match"),
        ("    - 'a{mo", "{model}", "match"),
        ("  other: ['{mo", "{model}", "match"),
    ],
)
def test_completion_knows_both_forms_of_a_pattern(repo, typed, offered, left_out):
    labels = [each.label for each in suggestions(*draft_at_end(repo, MARKER + typed))]

    assert offered in labels
    assert left_out not in labels


def test_the_keys_of_a_pattern_are_described_for_hover(repo):
    draft, cursor = draft_at_end(repo, MARKER + "    - no_match:")

    keys = schema_of(draft.hint(cursor, cursor.path[:-1]))["properties"]

    assert "must find none" in keys[cursor.path[-1]]["description"]


def test_another_version_of_pcheck_validates_a_protocol_again(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    repo.protocol("extends: spir\n")

    for version in ("98.0", "99.0", "99.0"):
        monkeypatch.setattr(bundled, "__version__", version)
        bundled.fingerprint.cache_clear()
        chain_of.cache_clear()
        repo.json("--list")
    bundled.fingerprint.cache_clear()

    assert len(list(tmp_path.glob("cache/pcheck/valid/*"))) == 2
