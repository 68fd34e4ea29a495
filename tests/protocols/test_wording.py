"""Warnings on the wording of requirements. «» marks the words that must be underlined."""

import re

import pytest

from support.repo import READY_SPEC, SPEC

CHECK = "requirements_worded_well"
OPENSPEC = "## {} Requirements\n### Requirement: Search\n{}\n#### Scenario: One\n- WHEN asked\n- THEN {}\n"


def warnings_on(repo, text, path=SPEC):
    repo.write(path, re.sub("[«»]", "", text))
    result = repo.check(CHECK)
    assert result.outcome == "pass"
    assert all(finding.severity == "warning" and finding.fix for finding in result.findings)
    assert [repo.words(finding) for finding in result.findings] == re.findall("«(.*?)»", text)
    return [finding.rule for finding in result.findings]


@pytest.mark.parametrize(
    ("rule", "items"),
    [
        ("vague-term", "- **FR-001**: The form MUST be «user-friendly»."),
        ("vague-term", "1. WHEN the disk is full THEN the app SHALL handle the error «gracefully»"),
        ("vague-term", "- [ ] A failed export shows an «appropriate» error message."),
        ("unmeasurable-term", "- **NFR-2**: Search MUST be «fast»."),
        ("unmeasurable-term", "2.1 WHEN asked THEN the app SHALL answer in a «reasonable» time"),
        ("escape-clause", "- The app MUST keep the layout «where possible»."),
        ("escape-clause", "- The app MUST export CSV, XML, «etc»."),
        ("malformed-ears", "1. WHEN a loan is late THEN the app «should» charge a fee"),
        ("malformed-ears", "1. «WHEN» a loan is late THEN a fee is charged"),
        ("malformed-ears", "1. «WHEN» THEN the app SHALL charge a fee"),
        ("malformed-ears", "1. IF a loan is late «THEN SHALL» charge a fee"),
        ("malformed-ears", "1. WHEN a loan is late THEN the app «SHALL»"),
        ("duplicate-requirement", "- FR-1: The app MUST save notes.\n- FR-2: «The app must save notes»"),
        ("duplicate-requirement", "The app SHALL save notes.\n\n«The app SHALL save notes»."),
        ("template-text", "1. **Given** «[initial state]», **When** it is saved, **Then** it is listed"),
        ("template-text", "- **FR-001**: System MUST «[specific capability]»"),
    ],
)
def test_weak_wording_is_a_warning_on_the_exact_words(repo, rule, items):
    assert warnings_on(repo, f"# Notes\n\n## Requirements\n\n{items}\n") == [rule]


@pytest.mark.parametrize(
    "text",
    [
        "Search should be fast, where possible.",
        "- As a reader, I want search to be fast.",
        "- The app MUST keep an index, so that search is fast.",
        "- Search MUST be fast: under 200 ms.",
        "- Search MUST be fast.\n  - It answers within one second.",
        '- The banner MUST read "Notes are user-friendly".',
        "- The app MUST accept `--retry if possible`.",
        "> - The old spec said that it SHALL be user-friendly.",
        "```\n1. WHEN asked THEN it should be fast\n```",
        "- The app MUST handle a full disk gracefully by keeping the draft.",
        "- The app MUST use the title if possible, or else the file's name.",
        "- The app MUST save `a.txt` on exit.\n- The app MUST save `b.txt` on exit.",
        "1. WHEN a loan is late\n   THEN the app SHALL charge a fee",
        "1. WHEN a loan is late THEN the app MAY send a reminder",
        "1. WHEN llueve THEN la puerta DEBE cerrarse",
        "### Current Behavior (Defect)\n\n1. WHEN a loan is late THEN the app crashes",
        "## Out of Scope\n\n- FR-9: It MUST be user-friendly.",
        "## Problem\n\n- Search must be fast.",
    ],
)
def test_what_is_exact_or_is_no_requirement_is_left_alone(repo, text):
    assert warnings_on(repo, f"# Notes\n\n## Requirements\n\n{text}\n") == []


@pytest.mark.parametrize(
    ("delta", "statement", "outcome"),
    [
        ("ADDED", "Search SHALL be «fast».", "it answers"),
        ("ADDED", "Search SHALL be fast.", "it answers within 200 ms"),
        ("ADDED", "Search SHALL handle errors gracefully.", "it keeps the query"),
        ("REMOVED", "Search SHALL be fast.", "it answers"),
    ],
)
def test_an_openspec_requirement_is_read_with_its_scenarios(repo, delta, statement, outcome):
    text = OPENSPEC.format(delta, statement, outcome)

    assert len(warnings_on(repo, text, "openspec/changes/add/specs/search/spec.md")) == text.count("«")


@pytest.mark.parametrize(
    ("protocol", "gate", "path"),
    [
        ("spir", "spec_ready", SPEC),
        ("speckit", "spec_ready", "specs/001-notes/spec.md"),
        ("kiro", "requirements_ready", ".kiro/specs/notes/requirements.md"),
        ("openspec", "change_ready", "openspec/changes/add/specs/notes/spec.md"),
        ("openspec", "spec_valid", "openspec/specs/notes/spec.md"),
        ("generic", "spec_ready", "specs/notes.md"),
    ],
)
def test_each_protocol_warns_in_the_gate_where_requirements_are_written(repo, protocol, gate, path):
    repo.write(path, "# Notes\n\n## Requirements\n\n1. The app SHALL be intuitive.\n")

    (check,) = [each for each in repo.report(gate, "--protocol", protocol).checks if each.id == CHECK]

    assert [finding.rule for finding in check.findings] == ["vague-term"]


@pytest.mark.parametrize("specs", [[], [SPEC], [SPEC, "codev/specs/0007-other.md"]])
def test_the_check_closes_no_gate_however_many_documents_there_are(repo, specs):
    repo.protocol(f"extends: spir\ngates:\n  worded: {{all: [plan_exists, {CHECK}]}}\n")
    repo.write("codev/plans/0007-export.md", "# Plan\n")
    for path in specs:
        repo.write(path, READY_SPEC.replace("only the header", "quickly"))

    assert repo.pcheck("worded", "--project", "7").code == 0


@pytest.mark.parametrize(
    ("between", "criterion", "rules"),
    [
        ("", "THE app SHALL keep the width", ["duplicate-requirement"]),
        ("\n### Requirement 2\n\n", "THE app SHALL keep the width", []),
        (
            "\n### Requirement 2\n\n",
            "WHEN it is moved THEN the app SHALL keep the width",
            ["duplicate-requirement"],
        ),
    ],
)
def test_a_criterion_with_no_condition_may_come_again_under_another_requirement(
    repo, between, criterion, rules
):
    again = f"«{criterion}»" if rules else criterion
    text = f"# Notes\n\n## Requirements\n\n### Requirement 1\n\n1. {criterion}\n{between}2. {again}\n"
    assert warnings_on(repo, text) == rules
