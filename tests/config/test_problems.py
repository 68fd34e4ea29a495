import json

import jsonschema
import pytest
import yaml

from pcheck.config import schema
from pcheck.host import bundled

CHECK = "checks:\n  a: {type: file_exists, pattern: x}\n"
BOMB = "a: &a [x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join([f'*{a}'] * 8)}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "checks:\n  clear:\n    type: llm_check\n    file: x\n    questoin: Clear?\n",
            '5:5: unknown key "questoin" in llm_check "clear"; did you mean "question"?',
        ),
        (
            "checks:\n  a: {type: comand}\n",
            '2:13: unknown type "comand" in check "a"; did you mean "command"?',
        ),
        ("checks:\n  a:\n    type: command\n", '2:3: command "a" needs the key "run"'),
        (
            "checks:\n  a: {type: command, run: x, timeout: soon}\n",
            '2:39: "timeout" of command "a" must be a number',
        ),
        ("checks:\n  a: {type: command, run: x, timeout: 0}\n", "must be more than 0"),
        ("checks:\n  a: {type: command, run: ' '}\n", "is empty, so it could never fail"),
        ("checks:\n  a: {type: command, run: x, stdout: }\n", '"stdout" of command "a" has no value'),
        ("checks:\n  a: {type: llm_check, question: Q}\n", 'needs "file" or "files"'),
        ("checks:\n  a: {type: llm_check, question: Q, file: a, files: [b]}\n", "keep one"),
        (
            "checks:\n  a: {type: markdown, file: a, rule: [{forbid: {box: tiked}}]}\n",
            'did you mean "ticked"?',
        ),
        ("checks:\n  a: {type: markdown, file: a, rule: [{use: writen}]}\n", 'unknown rule "writen"'),
        ("checks:\n  a: {type: file_exists, pattern: ../x}\n", "it leaves the root"),
        ("checks:\n  a: {type: file_exists, pattern: '{..,b}/x'}\n", "it leaves the root"),
        ("checks:\n  a: {type: file_exists, pattern: /etc/hosts}\n", "it leaves the root"),
        (CHECK + "  a: {type: file_exists, pattern: y}\n", '3:3: duplicate key "a"; first on line 2'),
        (
            CHECK + "gates:\n  g: {all: [a, aa]}\n",
            '4:16: unknown check or gate "aa" in gate "g"; did you mean "a"?',
        ),
        (CHECK + "gates:\n  a: {all: [b]}\n  b: {all: [a]}\n", '4:3: "a" is both a check and a gate'),
        (CHECK + "gates:\n  g: {all: [a, h]}\n  h: {any: [g]}\n", "5:13: gates form a cycle: h → g → h"),
        (CHECK + "gates:\n  g: {all: []}\n", "is empty; it needs at least one item"),
        (CHECK + "gates:\n  g: {description: x}\n", 'gate "g" needs "all" or "any"'),
        ("extends: spirr\n", '1:10: unknown protocol "spirr" in "extends"; did you mean "spir"?'),
        ("extends: spir\nchecks:\n  test_pass: {run: x}\n", 'did you mean to override "tests_pass"?'),
        (
            "extends: spir\nchecks:\n  tests_pass: null\n",
            '1:1: in what is inherited: unknown check or gate "tests_pass"',
        ),
        ("checks:\n\ta: 1\n", "2:1: YAML does not allow tabs"),
        ("checks:\n  a:\n    pattern: *.md\n", "in quotes"),
        ("extends:\xa0spir\nmodel: x\n", "1:9: U+00A0 looks like a space"),
        ("```yaml\nextends: spir\n```\n", "1:1: this is a Markdown code fence"),
        ('checks:\n  a: "open\n', "2:6: not valid YAML"),
        ("# é😀\u2028\nchecks: 5\n", '2:9: "checks" of the protocol must be a mapping'),
        ("checks: \x01\n", "1:9: YAML does not allow the character U+0001"),
        ("- a\n", "a protocol is a mapping"),
        ("", "the protocol is empty"),
        ("a: 1\n---\nb: 2\n", "2:1: a second YAML document"),
        ("a: " + "[" * 100, "nested more than 50 levels"),
        ("a: " + "[" * 100_000, "nest"),
        (BOMB, "counting what aliases repeat"),
        ("a: &a [*a]\n", 'no anchor "a" is complete'),
        ("checks: \0", "is binary"),
    ],
    ids=lambda value: value[:40],
)
def test_a_problem_is_named_at_its_place_and_stops_every_command(repo, text, expected):
    repo.protocol(text.encode())

    validated, board = repo.pcheck("validate"), repo.pcheck()

    assert (validated.code, board.code) == (1, 2)
    assert expected in validated.out
    assert expected in board.err


def test_a_misspelt_key_is_one_problem_not_two(repo):
    repo.protocol("checks:\n  a: {type: file_exists, patern: x}\n")

    (finding,) = repo.json("validate").findings

    assert (repo.words(finding), finding.fix) == ("patern", 'Write "pattern".')


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            CHECK + "  b: {type: file_exists, pattern: y}\ngates:\n  g: {all: [a]}\n",
            'check "b" is in no gate',
        ),
        ("checks:\n  init: {type: file_exists, pattern: x}\n", "run this as `pcheck check init`"),
        ("checks:\n  a: {type: file_exists, pattern: '{projet}.md'}\n", "unknown placeholder {projet}"),
        (
            "checks:\n  a: {type: markdown, file: a, rule: [{forbid: {text: '(a'}}]}\n",
            "bad regular expression",
        ),
        (
            "checks:\n  a: {type: markdown, file: a, rule: [{forbid: {text: '{markr}'}}]}\n",
            'did you mean "marker"?',
        ),
        ('checks:\n  a: {type: markdown, file: a, rule: [{forbid: {text: "\\bx"}}]}\n', "as a backspace"),
        (
            "checks:\n  a: {type: markdown, file: a, rule: [{forbid: {item: any, in: critera}}]}\n",
            'no set of headings is called "critera"; did you mean "criteria"?',
        ),
        ("extends: spir\nterms:\n  markers: [x]\n", 'no term is called "markers"; did you mean "marker"?'),
    ],
)
def test_a_warning_does_not_fail_validation(repo, text, expected):
    repo.protocol(text)

    run = repo.pcheck("validate")

    assert run.code == 0
    assert expected in run.out


def test_values_are_read_as_their_key_needs(repo):
    repo.protocol("checks:\n  0071: {type: command, run: echo 0071, stdout: 0071, optional: no}\n")

    result = repo.check("0071")

    assert (result.outcome, result.optional) == ("pass", False)


def test_anchors_and_merge_keys_work(repo):
    repo.protocol("checks:\n  a: &a {type: command, run: 'exit 3'}\n  b: {<<: *a, exit_code: 3}\n")

    assert [repo.check(name).outcome for name in "ab"] == ["fail", "pass"]


def test_the_schema_is_what_the_models_generate():
    assert schema.generate() == bundled.schema_text(), "run `make schema`"


def test_every_key_in_the_schema_is_described():
    definitions = [bundled.schema(), *bundled.schema()["$defs"].values()]

    keys = {key: value for each in definitions for key, value in each.get("properties", {}).items()}

    assert "question" in keys
    assert [
        key
        for each in definitions
        for key, v in each.get("properties", {}).items()
        if not v.get("description")
    ] == []


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("extends: spir\nchecks:\n  tests_pass: {run: make test}\n  plan_exists: null\n", True),
        ("extends: spir\nchecks:\n  tests_pass: {rn: make test}\n", False),
        ("checks:\n  tests_pass: {run: make test}\n", False),
        ("checks:\n  a: {type: command}\n", False),
        ("checks:\n  a: {type: command, run: x, pattern: y}\n", False),
    ],
)
def test_the_schema_works_on_its_own(text, valid):
    jsonschema.Draft202012Validator.check_schema(standalone := json.loads(bundled.schema_text()))

    assert jsonschema.Draft202012Validator(standalone).is_valid(yaml.safe_load(text)) is valid


@pytest.mark.parametrize("name", bundled.protocol_files())
def test_bundled_protocols_have_no_problems(repo, name):
    """They are not validated when they are loaded."""
    file = bundled.protocol_files()[name]
    repo.write(f"protocols/{name}/checks.yaml", file.read_bytes())

    assert repo.json("validate").findings == []
    jsonschema.validate(yaml.safe_load(file.read_text("utf-8")), bundled.schema())


def test_a_protocol_saved_as_yml_is_not_silently_ignored(repo):
    repo.write(".pcheck/checks.yml", "extends: spir\n")

    assert "rename it to .pcheck/checks.yaml" in repo.pcheck("validate").out
    assert repo.pcheck().code == 2


def test_a_second_properties_check_is_refused(repo):
    repo.protocol("extends: pgs\nchecks:\n  more: {type: properties, specs: other.md}\n")

    assert '"more" is a second properties check' in repo.pcheck("validate").out
