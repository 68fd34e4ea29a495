"""Which test covers which requirement. PGS and `coverage` give the same answer."""

import pytest

from pcheck.engine.workspace import Workspace
from pcheck.pgs.decisions.basis import linked
from pcheck.pgs.properties import read_properties
from pcheck.pgs.suite import PropertySuite
from support.bill import FIX, TEST, play

COVERAGE = "checks:\n  covered: {type: coverage, file: %s, by: ['tests/**'], %s}\n"
KIRO = "### Requirement 1\n\n1. WHEN split THEN it SHALL add up\n2. WHEN split THEN it SHALL be fair\n"


def test_one_part_of_a_requirement_covers_no_other(bill):
    bill.write("bill.py", FIX)
    bill.write("spec.md", "- FR-1.1: Sums.\n- FR-1.2: Equal.\n- FR-1.3: Whole.\n")
    bill.replace(TEST, "FR-001", "FR-1.1")
    bill.protocol(COVERAGE % ("spec.md", ""))

    assert play(bill).uncovered == ["FR-1.2", "FR-1.3"]
    assert bill.check("covered").reason == "1 of 3 requirements covered"


def test_a_protocols_own_pattern_is_understood_everywhere(bill):
    bill.write("bill.py", FIX)
    bill.write("spec.md", "- REQ-AUTH-001: Sums.\n- REQ-AUTH-002: Equal.\n- REQ-PAY-001: Whole.\n")
    bill.replace(TEST, "FR-001", "REQ-AUTH-001")
    bill.protocol(COVERAGE % ("spec.md", r"requirement: 'REQ-[A-Z]+-\d+'"))

    assert play(bill).uncovered == ["REQ-AUTH-002", "REQ-PAY-001"]
    assert bill.check("covered").reason == "1 of 3 requirements covered"


def links(repo, project=None):
    suite = PropertySuite(Workspace(repo.root), project)
    return [(each.place.path, each.id) for each in suite.requirements if suite.trace.tests_of(each)]


@pytest.fixture
def kiro(bill):
    bill.git("rm", "-q", "spec.md")
    for feature in ("2-bill", "tips", "_archived/old"):
        bill.write(f".kiro/specs/{feature}/requirements.md", KIRO)
    bill.write("bill.py", FIX)
    bill.replace(TEST, "Validates: FR-001", "Feature: NAME, Property 1\n    Validates: Requirements 1.1")
    return bill


@pytest.mark.parametrize("project", [None, "2-bill", "tips"])
@pytest.mark.parametrize("feature", ["2-bill", "bill"])
def test_a_test_of_one_feature_covers_nothing_in_another(kiro, feature, project):
    kiro.replace(TEST, "NAME", feature)

    assert links(kiro, project) == [(".kiro/specs/2-bill/requirements.md", "1.1")]


def test_coverage_and_a_round_keep_features_apart_too(kiro):
    kiro.replace(TEST, "NAME", "bill")
    assert play(kiro, "--project", "tips").uncovered == ["1.1", "1.2"]
    assert len(play(kiro).uncovered) == 3

    kiro.write(
        "tests/test_tips.py", "# Feature: tips\n# Validates: Requirements 1.2\ndef test_fair():\n    f()\n"
    )
    notation = r"numbered: true, requirement: 'Requirement (\d+)', reference: 'Requirements ([\d.]+)'"
    kiro.protocol(COVERAGE % (".kiro/specs/tips/requirements.md", notation))
    assert kiro.check("covered").reason == "1 of 2 requirements covered"


@pytest.mark.parametrize(
    ("feature", "expected"),
    [("unknown", []), ("old", [(".kiro/specs/_archived/old/requirements.md", "1.1")])],
)
def test_an_unknown_or_archived_feature_falls_back_on_no_other(kiro, feature, expected):
    kiro.replace(TEST, "NAME", feature)

    assert links(kiro, "tips") == expected


PROPERTY = "it('%s', () => fc.assert(fc.property(fc.nat(), (n) => n >= 0)));\n"
A, B = PROPERTY % "a", PROPERTY % "b"
GIVEN = "    @given(st.integers())\n    def test_a(self, n):\n        f(n)\n"


@pytest.mark.parametrize(
    ("path", "source", "claims"),
    [
        ("a.test.js", f"describe('Validates: 1', () => {{\n{A}}});\n{B}", [["1"], []]),
        ("a.test.js", f"/** Validates: 1\n */\ndescribe('x', () => {{\n{A}}});\n{B}", [["1"], []]),
        ("a.test.js", f"describe('x', () => {{\n// Validates: 1\n\n{A}{B}}});\n{A}", [["1"], ["1"], []]),
        ("a.test.js", f"// Validates: 1\nimport 'x';\n{A}// Validates: 2\n{B}", [["1"], ["2", "1"]]),
        ("a.test.js", f"// Validates: 1\n\n{A}// Validates: 2\n\n{B}", [["1"], ["2"]]),
        ("a.test.js", f"// Validates: 1\n// More words.\n{A}{B}", [["1"], []]),
        (
            "a.test.js",
            f"describe('Property 3', () => {{\n// Property 3. Validates: 1\n{A}{B}}});",
            [["1"], ["1"]],
        ),
        ("a.test.js", f"{A.rstrip()} // Validates: 1\n{B}", [["1"], []]),
        ("test_a.py", f'class TestA:\n    """Validates: 1"""\n{GIVEN}class TestB:\n{GIVEN}', [["1"], []]),
        ("test_a.py", f"# Validates: 1\nclass TestA:\n{GIVEN}class TestB:\n{GIVEN}", [["1"], []]),
        ("test_a.py", f'"""Validates: 1"""\nimport x\nclass TestA:\n{GIVEN}', [["1"]]),
        ("test_a.py", f"class TestA:\n    # Validates: 1\n\n{GIVEN}", [["1"]]),
    ],
)
def test_a_claim_links_the_tests_under_it(path, source, claims):
    assert [[claim.text for claim in each.claims] for each in read_properties(path, source)] == claims


@pytest.mark.parametrize(
    ("claim", "found", "missing"),
    [
        ("FR-001 to FR-003", ["FR-001", "FR-002", "FR-003"], []),
        ("FR-002 for 3 people, and FR-009", ["FR-002"], ["FR-009"]),
        ("Requirements 1.1-1.2 (up to 100 rows)**", ["1.1", "1.2"], []),
        ("Requirement 1, 7.1.", ["1.1", "1.2"], ["7.1"]),
    ],
)
def test_the_ids_in_a_claim(bill, claim, found, missing):
    bill.write("spec.md", "- FR-001: Sums.\n- FR-002: Equal.\n- FR-003: Whole.\n")
    bill.write(".kiro/specs/bill/requirements.md", KIRO)
    bill.replace(TEST, "FR-001", claim)
    suite = PropertySuite(Workspace(bill.root))

    (prop,) = suite.properties.values()
    requirements, unknown = linked(prop, suite.requirements)

    assert ([each.id for each in requirements], unknown) == (found, missing)
