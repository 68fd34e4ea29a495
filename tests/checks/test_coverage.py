import pytest
from lsprotocol import types

from pcheck.checks.context import Context
from pcheck.checks.coverage import trace
from pcheck.engine.workspace import Workspace
from support.editor import editing

SPEC, TASKS = "specs/001-x/spec.md", "specs/001-x/tasks.md"
KIRO = """\
## Requirements
### Requirement 1: Export
#### Acceptance Criteria
1. WHEN asked THEN the system SHALL export
2. WHEN empty THEN the system SHALL say so
### 要件 2
1. 取り込めること
2. 失敗を知らせること
"""


@pytest.fixture
def sixteen(repo):
    repo.write(
        SPEC,
        "# X\n\n## Requirements\n\n" + "".join(f"- **FR-{n:03}**: Do thing {n}.\n" for n in range(1, 17)),
    )
    return repo


def marked(repo, result):
    return [repo.words(finding) for finding in result.findings]


@pytest.mark.parametrize(
    "references",
    [
        "(FR-001, FR-002, `FR-003`, FR-4)",
        "FR-001 to FR-004",
        "FR-001–004",
        "FR-001–004\n## Out of scope\nNot doing FR-008.",
        "FR-001/002, FR-003, 004",
        "FR-001..FR-004 - 12 files <!-- FR-005 -->\n```\nFR-006\n```",
    ],
)
def test_of_sixteen_requirements_the_twelve_uncovered_are_each_marked(sixteen, references):
    sixteen.write(TASKS, f"- [ ] T001 Build it {references}\n")

    result = sixteen.check("requirements_covered")

    assert marked(sixteen, result) == [f"FR-{n:03}" for n in range(5, 17)]
    assert (result.outcome, result.optional, result.reason) == ("fail", False, "4 of 16 requirements covered")


def test_a_reference_to_nothing_is_marked_where_it_stands(sixteen):
    sixteen.write(TASKS, "- [ ] T001 FR-001 through FR-016\n- [ ] T002 é FR-099\n")

    (finding,) = sixteen.check("requirements_covered").findings

    assert (finding.path, sixteen.words(finding)) == (TASKS, "FR-099")


def test_documents_without_ids_are_not_a_wall_of_errors(sixteen):
    sixteen.write(TASKS, "- [ ] T001 Build it\n")

    result = sixteen.check("requirements_covered")

    assert (result.outcome, result.optional, len(result.findings)) == ("undecided", True, 1)


def test_tests_can_cover_in_a_teams_own_notation(repo):
    repo.protocol("checks:\n  it: {type: coverage, file: spec.md, by: 'tests/**', requirement: 'R\\d+'}\n")
    repo.write("spec.md", "## R1 Export\n\nAs R2 says.\n\n| Id | Text |\n|-|-|\n| R2 | Import |\n")
    repo.write("tests/test_it.py", "# Validates: R1\n")

    (finding,) = repo.check("it").findings

    assert (finding.line, repo.words(finding)) == (7, "R2")


@pytest.mark.parametrize(
    ("line", "uncovered"),
    [
        ("_Requirements: 1.1, 2.2_", ["1.2", "2.1"]),
        ("_Requirements: Requirement 1, 2.1_", ["2.2"]),
        ("_要件: 1.1-2.1_", ["2.2"]),
        ("**Validates: Requirements 1.1, 1.2 and 2.1**", ["2.2"]),
        ("_Requirements: 1, 2, 2.9_", ["2.9"]),
    ],
)
def test_kiro_numbers(repo, line, uncovered):
    repo.write(".kiro/specs/x/requirements.md", KIRO)
    repo.write(".kiro/specs/x/tasks.md", f"- [ ] 2.1 Build version 1.2\n  - {line}\n")

    assert [f.message.split()[-1] for f in repo.check("requirements_covered").findings] == uncovered


def test_a_pattern_that_matches_nothing_at_all_finds_no_ids(repo):
    repo.protocol("checks:\n  it: {type: coverage, file: a.md, by: b.md, requirement: '(x)?'}\n")
    repo.write("a.md", "# A\n")
    repo.write("b.md", "# B\n")

    assert repo.check("it").reason == "No requirement has an id"


def test_openspec_names(repo):
    delta = "## ADDED Requirements\n### Requirement: CSV Export\n### Requirement: Bulk Import\n"
    repo.write("openspec/changes/x/specs/data/spec.md", delta)
    repo.write(
        "openspec/changes/x/tasks.md", "- [ ] 1 Write the csv export\n- [ ] 2 More (Requirement: Sync)\n"
    )

    assert marked(repo, repo.check("requirements_covered")) == ["Bulk Import", "Sync"]


async def test_in_the_editor_a_reference_leads_to_its_requirement_and_back(sixteen):
    sixteen.write(TASKS, "- [ ] T001 Build [it](x) FR-002\n")
    async with editing(sixteen) as editor:
        await editor.open(SPEC)
        await editor.open(TASKS)
        client = editor.client
        reference = types.TextDocumentIdentifier(editor.uri(TASKS)), types.Position(0, 27)

        (there,) = await client.text_document_definition_async(types.DefinitionParams(*reference))
        requirement = types.TextDocumentIdentifier(there.uri), there.range.start
        (back,) = await client.text_document_references_async(
            types.ReferenceParams(types.ReferenceContext(False), *requirement)
        )
        hover = await client.text_document_hover_async(types.HoverParams(*requirement))

    assert (editor.path(there.uri), editor.words(SPEC, there.range)) == (SPEC, "FR-002")
    assert (editor.path(back.uri), editor.words(TASKS, back.range)) == (TASKS, "FR-002")
    assert r"tasks.md:1  - \[ \] T001 Build \[it\](x)" in hover.contents.value


def test_the_index_gives_each_requirements_tasks_and_tests(repo):
    repo.write("spec.md", "- FR-1: Sums.\n- FR-2: Equal.\n")
    repo.write("tasks.md", "- [x] Add up\n  - For FR-1\n- [ ] Share out (FR-1, FR-2)\n")
    repo.write("till_test.go", "package till\n\n// Validates: FR-2\nfunc TestEqual(t *testing.T) { f() }\n")
    repo.protocol("checks:\n  covered: {type: coverage, file: spec.md, by: [tasks.md, '*_test.go']}\n")
    workspace = Workspace(repo.root)
    (protocol,) = workspace.catalog.own_protocols

    found = trace(protocol.checks["covered"], Context(workspace.files, protocol, None))

    sums, equal = found.requirements
    assert [[task.ticked for task in found.tasks_of(each)] for each in (sums, equal)] == [
        [True, False],
        [False],
    ]
    assert (found.tests_of(sums), [test.id for test in found.tests_of(equal)]) == (
        [],
        ["till_test.go::TestEqual"],
    )
