import pytest

DOCUMENT = """\
---
owner: search-team
---
# Search

**Risk**: high | **Size**: small

## 1. Goals

- Find by title
  - even in part
- Find by author

## Tasks

1. [x] Index `titles`
2. [ ] Index authors

### Task: Rank

Rank by date.

### Task: Rank

## Notes

[Describe the rest]

```sql
SELECT 1
```
"""


def decide(repo, *clauses):
    repo.write("doc.md", DOCUMENT)
    repo.protocol(f"checks:\n  it: {{type: markdown, file: doc.md, rule: [{', '.join(clauses)}]}}\n")
    return repo.check("it")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("{section: Goal}", ["1. Goals"]),
        ("{inline_code: ^tit}", ["titles"]),
        ("{section: [Tasks, Notes], has: {box: any}}", ["Tasks"]),
        ("{heading: '^Task:', lacks: {line: .}}", ["Task: Rank"]),
        ("{heading: '^Task:', repeated: true}", ["Task: Rank"]),
        ("{front_matter: Owner}", ["owner: search-team"]),
        ("{front_matter: Risk}", []),
        ("{field: Size, matches: ^small$}", ["**Size**: small"]),
        ("{field: Risk, unless: high}", []),
        ("{box: ticked}", ["Index `titles"]),
        ("{box: unticked}", ["Index authors"]),
        ("{item: top, in: Goals}", ["Find by title", "Find by author"]),
        ("{item: any, not_in: Tasks, matches: part}", ["Find by title", "even in part"]),
        ("{item: numbered, at_least: 3}", []),
        ("{text: 'titles?'}", ["title"]),
        ("{text: high, in: preamble}", ["high"]),
        ("{line: rank}", ["Rank by date."]),
        ("{placeholder: any}", ["[Describe the rest]"]),
        ("{code: sql}", ["```sql"]),
        ("{any: [{text: date}, {text: author}], in: Tasks}", ["author", "date"]),
        ("{all: [{text: date}, {text: absent}]}", []),
    ],
)
def test_forbid_underlines_what_the_query_finds(repo, query, found):
    result = decide(repo, f"{{forbid: {query}}}")

    assert [repo.words(finding) for finding in result.findings] == found
    assert result.outcome == ("fail" if found else "pass")


@pytest.mark.parametrize(
    ("query", "words", "message"),
    [
        ("{section: Risks}", "Search", 'There is no "Risks" section'),
        (
            "{item: top, in: Goals, at_least: 3}",
            "1. Goals",
            'Expected at least 3 of: top items in "1. Goals"; found 2',
        ),
        ("{line: Describe}", "[Describe the rest]", '"[Describe the rest]" is not filled in'),
        ("{field: Status}", "Search", 'Expected a "Status" field; found none'),
    ],
)
def test_an_absence_points_at_the_nearest_heading(repo, query, words, message):
    (finding,) = decide(repo, f"{{require: {query}}}").findings

    assert (repo.words(finding), finding.message) == (words, message)


def test_a_failure_is_not_undone_by_a_later_pass(repo):
    assert decide(repo, "{forbid: {box: unticked}}", "{pass_if: {box: ticked}}").outcome == "fail"
    assert decide(repo, "{pass_if: {box: ticked}}", "{forbid: {box: unticked}}").outcome == "pass"


def test_a_rule_may_abstain(repo):
    result = decide(repo, "{undecided_if: {box: unticked}, message: 'Is {found} needed?'}")

    assert (result.outcome, result.decided_by, result.reason) == (
        "undecided",
        None,
        "Is Index authors needed?",
    )


def test_an_offline_rule_abstains_unless_it_says_pass(repo):
    repo.write("doc.md", DOCUMENT)
    repo.protocol(
        "checks:\n  it: {type: llm_check, file: doc.md, question: Good?, offline: [{forbid: {text: x1}}]}\n"
    )

    assert repo.pcheck("it").code == 3


def test_a_bad_regular_expression_leaves_the_check_undecided(repo):
    assert "regular expression" in decide(repo, "{forbid: {text: '(a'}}").reason


def test_a_runaway_regular_expression_is_stopped(repo, monkeypatch):
    monkeypatch.setattr("pcheck.formats.regexes.SECONDS", 0.05)
    repo.write("doc.md", "a" * 5000 + "!")
    repo.protocol("checks:\n  it: {type: markdown, file: doc.md, rule: [{forbid: {text: '^(a|aa)+$'}}]}\n")

    result = repo.check("it")

    assert result.outcome == "undecided"
    assert "took over" in result.reason
