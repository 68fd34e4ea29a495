"""Requirements in the editor: their state, their tasks and tests, and the action that links a test."""

import asyncio
import threading

import pytest
from lsprotocol import types

from pcheck import api
from pcheck.api import editor as use_cases
from support.editor import editing
from support.repo import READY_SPEC
from support.repo import SPEC as CODEV_SPEC

SPEC, TASKS, TEST = "specs/001-sums/spec.md", "specs/001-sums/tasks.md", "tests/test_sums (new).py"
REQUIREMENTS = """\
# Feature Specification: Sums

## Requirements

- **FR-001**: The system MUST add two numbers.
- **FR-002**: The system MUST halve a number.
- **FR-003**: The system MUST round down.
"""
TESTS = "import calc\n\n\n# Validates: FR-001\ndef test_add():\n    assert calc.add(1, 2) == 3\n"
LINK = "Link this test to a requirement"


@pytest.fixture
def sums(repo):
    repo.write(".specify/memory/constitution.md", "# Constitution\n")
    repo.write(".gitignore", "__pycache__\n.pytest_cache\n")
    repo.write(SPEC, REQUIREMENTS)
    repo.write(TASKS, "# Tasks\n\n- [x] T001 Add `[a](command:b)` (FR-001)\n- [ ] T002 Halve (FR-002)\n")
    repo.write("calc.py", "def add(a, b):\n    return a + b\n")
    repo.write(TEST, TESTS)
    repo.commit()
    return repo


def at(editor, path, line):
    return types.TextDocumentIdentifier(editor.uri(path)), types.Position(line - 1, 5)


async def lenses(editor, path=SPEC):
    """By line, without the title's."""
    found = await editor.client.text_document_code_lens_async(types.CodeLensParams(at(editor, path, 1)[0]))
    assert [lens.command.command for lens in found[:2]] == ["pcheck.run", "pcheck.next"]
    return {lens.range.start.line + 1: lens.command for lens in found[2:]}


async def until_lens(editor, line, words):
    async with asyncio.timeout(60):
        while words not in (await lenses(editor))[line].title:
            await asyncio.sleep(0.05)


async def hover(editor, line):
    return (
        await editor.client.text_document_hover_async(types.HoverParams(*at(editor, SPEC, line)))
    ).contents.value


def linked(repo):
    projects = api.trace(repo.root, trusted=True).matrix.projects
    return {
        (test.place.path, one.project, each.id)
        for one in projects
        for each in one.requirements
        for test in each.tests
    }


async def test_a_calm_hover_names_a_task_once(sums):
    async with editing(sums, trusted=True, calm=True) as editor:
        await editor.open(SPEC)
        await until_lens(editor, 6, "1 task")

        assert (await hover(editor, 6)).count("tasks.md:") == 1


async def test_each_requirement_shows_its_state_and_leads_to_its_tasks_and_tests(sums):
    async with editing(sums, trusted=True) as editor:
        await editor.open(SPEC)
        shown = await lenses(editor)
        assert {line: command.title for line, command in shown.items()} == {
            5: "Tested, but no result for this code · 1 task · 1 test",
            6: "Planned, and not tested · 1 task · 0 tests",
            7: "Not planned or tested · 0 tasks · 0 tests",
        }

        editor.pick = "Test test_add"
        await editor.command(shown[5].command, *shown[5].arguments)
        assert editor.path(editor.client.shown_documents[-1].uri) == TEST
        definitions = await editor.client.text_document_definition_async(
            types.DefinitionParams(*at(editor, SPEC, 5))
        )
        references = await editor.client.text_document_references_async(
            types.ReferenceParams(types.ReferenceContext(False), *at(editor, SPEC, 5))
        )
        for found in (definitions, references):
            assert [(editor.path(each.uri), each.range.start.line + 1) for each in found] == [
                (TASKS, 3),
                (TEST, 5),
            ]

        sums.pcheck("trace", "--run")
        await until_lens(editor, 5, "✓ Verified")
        text = await hover(editor, 5)
        assert "/tests/test_sums%20%28new%29.py#L5) Test test_add passes" in text
        assert "](command:" not in text.replace("\\]", "")

        sums.replace("calc.py", "a + b", "a - b")
        await until_lens(editor, 5, "no result for this code")

        await editor.open(TASKS)
        await editor.save(TASKS, editor.buffers[TASKS].replace("[ ]", "[x]"))
        editor.type(SPEC, REQUIREMENTS.replace("## Req", "Not saved yet.\n\n## Req"))
        assert (await lenses(editor))[8].title == "Ticked, but not tested · 1 task · 0 tests"


async def test_a_reworded_requirement_warns_until_it_is_signed_off(sums):
    async with editing(sums, "neovim", trusted=True) as editor:
        await editor.open(SPEC)
        await editor.save(SPEC, REQUIREMENTS.replace("two", "three"))

        (warning,) = editor.diagnostics(SPEC, "suspect-link")
        assert (warning.severity, warning.range.start.line) == (types.DiagnosticSeverity.Warning, 4)
        assert "[-two-] {+three+}" in warning.message
        assert [editor.path(each.location.uri) for each in warning.related_information] == [TASKS, TEST]

        editor.type(SPEC, REQUIREMENTS.replace("two", "four"))
        await editor.choose(SPEC, "Sign off that the tasks and tests of FR-001", line=5)
        assert f"save {SPEC} first" in editor.messages[-1]

        editor.type(SPEC, sums.read(SPEC))
        await editor.choose(SPEC, "Sign off that the tasks and tests of FR-001", line=5)
        await editor.until(lambda: not editor.diagnostics(SPEC, "suspect-link"))
    assert not api.trace(sums.root, trusted=True).matrix.projects[0].requirements[0].suspect


async def test_an_untrusted_folder_with_no_links_gets_no_lens_and_runs_no_git(sums, tmp_path):
    sums.replace(TEST, "# Validates: FR-001\n", "")
    sums.replace(SPEC, "two", "three")
    sums.git("config", "core.fsmonitor", f"touch {tmp_path / 'ran'};:")
    async with editing(sums) as editor:
        await editor.open(SPEC)
        assert await lenses(editor) == {}
        assert "not trusted, so earlier results and reworded requirements are not known" in await hover(
            editor, 5
        )

        await editor.open(TEST)
        assert not any(title.startswith(LINK) for title in await editor.titles(TEST, line=1))
        await editor.choose(TEST, LINK, line=5)
        await editor.save(TEST)
        assert (editor.buffers[TEST], len(await lenses(editor))) == (TESTS, 3)
    assert not (tmp_path / "ran").exists()


KIRO = "# Requirements\n\n### Requirement 1\n\n1. THE app SHALL add\n2. THE app SHALL halve\n"
OPENSPEC = "# Sums\n\n## Requirements\n\n### Requirement: Halving\n\nIt SHALL halve.\n"


async def test_a_test_is_linked_in_every_layout_and_language(sums):
    sums.write("specs/002-more/spec.md", REQUIREMENTS.replace("- **FR-003**", "- **FR-004**"))
    sums.write(".kiro/specs/adding/requirements.md", KIRO)
    sums.write(".kiro/specs/halving/requirements.md", KIRO)
    sums.write("openspec/specs/sums/spec.md", OPENSPEC)
    sums.write(CODEV_SPEC, READY_SPEC)
    script = "describe('sums', () => {{\n{}  it('works', () => {{\n    expect(f()).toBe(1)\n  }})\n}})\n"
    method = "class TestSums:\n{}    @mark\n    def test_it(self):\n{}        assert f()\n"
    go = "package sums\n\n{}func TestIt(t *testing.T) {{\n\tt.Fatal(f())\n}}\n"
    block = "  /** Feature: adding\n   * **Validates: Requirements 1.1{}** */\n"
    rust = "#[cfg(test)]\nmod tests {{\n{}    #[test]\n    fn it() {{ assert!(f()); }}\n}}\n"
    sums.write("Cargo.toml", "[package]\n")
    stories = [
        ("src/lib.rs", rust.format(""), 4, "FR-004", ("002-more", "FR-004"), rust.format("    // Validates: FR-004\n")),
        ("tests/test_a.py", method.format("", ""), 3, "FR-003", ("001-sums", "FR-003"),
         method.format("    # Validates: FR-003\n", "")),
        ("tests/test_b.py", method.format("", '        """Validates: FR-004."""\n'), 3, "halve a number. · 002",
         ("002-more", "FR-002"),
         method.format("    # Feature: 002-more\n", '        """Validates: FR-004, FR-002."""\n')),
        ("tests/c.test.ts", script.format(""), 3, "SHALL halve · halving", ("halving", "1.2"),
         script.format("  // Feature: halving\n  // Validates: Requirements 1.2\n")),
        ("tests/d.test.ts", script.format(block.format("")), 5, "SHALL halve · adding", ("adding", "1.2"),
         script.format(block.format(", 1.2"))),
        ("e_test.go", go.format(""), 3, "Halving", ("sums", "Halving"), go.format("// Validates: Halving\n")),
        ("f_test.go", go.format(""), 3, "An empty account", ("0007", "An empty account exports only the header."),
         go.format("// Validates: An empty account exports only the header.\n")),
    ]  # fmt: skip
    async with editing(sums, trusted=True) as editor:
        for path, before, line, editor.pick, _, after in stories:
            sums.write(path, before.encode())
            await editor.open(path)
            await editor.choose(path, LINK, line)
            assert editor.buffers[path] == after, editor.messages
            sums.write(path, after.encode())

        editor.pick = "SHALL add · halving"
        await editor.choose("tests/d.test.ts", LINK, 5)
        assert editor.buffers["tests/d.test.ts"] == sums.read("tests/d.test.ts")
        assert "names another project" in editor.messages[-1]
    assert {(path, *requirement) for path, _, _, _, requirement, _ in stories} <= linked(sums)


async def test_the_current_projects_untested_requirements_come_first_and_the_rest_are_a_step_away(sums):
    many = "".join(f"- **FR-{number}**: It MUST do thing {number}.\n" for number in range(100, 300))
    sums.write("specs/000-many/spec.md", f"# Many\n\n## Requirements\n\n{many}")
    sums.append(TEST, "\n\ndef test_other():\n    assert calc.add(0, 0) == 0\n")
    sums.git("checkout", "-qb", "001-sums")
    async with editing(sums, trusted=True) as editor:
        await editor.open(TEST)
        editor.pick = -1
        await editor.choose(TEST, LINK, line=9)

    first, projects, _ = editor.choices
    assert [label[:6] for label in first[:4]] == ["FR-002", "FR-003", "FR-001", "FR-100"]
    assert (first[-1], projects) == (
        "Choose a project first, for 53 more requirements…",
        ["001-sums Sums", "000-many Many"],
    )
    assert "# Validates: FR-299\ndef test_other" in editor.buffers[TEST]


def test_a_trace_reads_nothing_while_a_save_is_checked_and_stops_when_it_is_cancelled(sums):
    options = use_cases.SlowResults().options()
    view = use_cases.build_view(
        use_cases.ViewRequest(sums.root, [SPEC, TASKS, TEST], {}, None, True, options)
    )
    documents, cancel = use_cases.requirement_documents(view), threading.Event()

    class CancelledWhileWaiting(threading.Event):
        def wait(self, timeout=None):
            cancel.set()

    assert list(documents) == [SPEC]
    with pytest.raises(use_cases.AbandonedError):
        use_cases.trace_documents(view, documents, use_cases.Pace(cancel, CancelledWhileWaiting()))


def test_a_second_trace_in_one_process_follows_an_edit_of_the_spec_or_of_a_test(sums):
    def tests_by_id():
        (project,) = api.trace(sums.root).matrix.projects
        return {each.id: len(each.tests) for each in project.requirements}

    sums.write(TEST, TESTS.replace("FR-001", "NFR-001"))
    assert tests_by_id() == {"FR-001": 0, "FR-002": 0, "FR-003": 0}

    sums.write(SPEC, REQUIREMENTS.replace("FR-003", "NFR-001"))
    assert tests_by_id() == {"FR-001": 0, "FR-002": 0, "NFR-001": 1}

    sums.write(TEST, TESTS)
    assert tests_by_id() == {"FR-001": 1, "FR-002": 0, "NFR-001": 0}
