"""A team's named rule, with documents that must pass it and documents that must fail it."""

import pytest

from pcheck.api.editor import ProtocolFile, files_of
from pcheck.model.report import Place
from support.repo import READY_SPEC, SPEC

RULE = """\
extends: spir
checks:
  owned: {type: markdown, file: "codev/specs/{project}-*.md", rule: [use: owned]}
gates:
  spec_ready: {add: owned}
rules:
  owned:
    clauses:
      - {id: missing-owner, require: {field: Owner}}
      - {id: shouting, forbid: {text: '!!'}, severity: warning}
"""


def test_a_rule_that_agrees_with_its_examples_is_valid_and_is_used(repo):
    repo.write(SPEC, READY_SPEC)
    repo.protocol(RULE + "    pass: ['Owner: Ada']\n    fail: ['# Export', 'Owner: Ada!!']\n")

    assert repo.json("validate").findings == []
    assert [finding.rule for finding in repo.check("owned").findings] == ["missing-owner"]


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ("pass: ['# Export']", 'must pass rule "owned", but missing-owner says of its line 1'),
        ("fail: ['Owner: Ada']", 'must fail rule "owned", but the rule finds nothing wrong'),
    ],
)
def test_an_example_that_disagrees_fails_validation_but_stops_no_check(repo, examples, message):
    text = f"{RULE}    {examples}\n"
    repo.write(SPEC, READY_SPEC)
    repo.protocol(text)

    (finding,) = repo.json("validate").findings
    (problem,) = ProtocolFile(files_of(repo.root), ".pcheck/checks.yaml", text).problems()

    assert (finding.line, finding.column) == (11, 12)
    assert message in finding.message
    assert message in problem.message
    assert repo.pcheck("validate").code == 1
    assert repo.check("spec_exists").outcome == "pass"


def test_a_misspelt_key_of_a_rule_is_named(repo):
    repo.protocol(RULE + "    fails: ['# Export']\n")

    assert 'did you mean "fail"?' in repo.pcheck("validate").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("    ", "clauses"),
        ("    - ", "forbid"),
        ("    clauses:\n      - ", "forbid"),
        ("    - forbid: {", "section"),
    ],
)
def test_completion_knows_both_forms_of_a_rule(repo, typed, offered):
    text = f"extends: spir\nrules:\n  owned:\n{typed}"
    repo.protocol(text.encode())
    lines = text.split("\n")
    point = Place(".pcheck/checks.yaml", len(lines), len(lines[-1]) + 1)

    completions = ProtocolFile(files_of(repo.root), point.path, text).completions(point)

    assert offered in [suggestion.label for suggestion, _ in completions]
