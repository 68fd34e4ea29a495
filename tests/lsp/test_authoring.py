"""`‸` marks the cursor."""

import textwrap

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from pcheck.config.authoring.completion import insertion, suggestions
from pcheck.config.authoring.draft import Draft
from pcheck.host.files import Files
from pcheck.model.checks import CHECK_TYPES
from support.editor import editing
from support.repo import READY_SPEC, SPEC

CONFIG = ".pcheck/checks.yaml"
PROTOCOL = """\
extends: spir
checks:
  lint:
    type: command
    run: "true"
gates:
  pr_ready:
    all: [lint, "tests_pass"]
"""


def with_cursor(repo, text):
    before, _, after = textwrap.dedent(text).lstrip("\n").partition("‸")
    repo.write(CONFIG, (before + after).encode())
    return types.Position(before.count("\n"), len(before.rpartition("\n")[2]))


def at(editor, word, occurrence=0):
    text = editor.buffers[CONFIG]
    before = word.join(text.split(word)[: occurrence + 1])
    position = types.Position(before.count("\n"), len(before.rpartition("\n")[2]) + 1)
    return types.TextDocumentIdentifier(editor.uri(CONFIG)), position


@pytest.mark.parametrize(
    ("text", "offered", "left_out"),
    [
        ("ga‸\nchecks: {}\n", "gates extends", "checks"),
        ("extends: ‸", "spir kiro", "common"),
        ("checks:\n  a:\n    type: ‸", "command llm_check", "run"),
        (
            "checks:\n  a:\n    type: command\n    ti‸\n    run: x\n  b: [\n",
            "timeout watch",
            "run type pattern",
        ),
        ("checks:\n  a:\n    ‸\n    type: llm_check\n    file: x\n", "question", "file files"),
        ("checks:\n  a: {type: command, ‸", "run", "type question"),
        ("checks:\n  a:\n    type: llm_check\n    expect: ‸", "true false", ""),
        ("extends: spir\nchecks:\n  spec_exists:\n    ‸", "pattern optional", "question"),
        ("extends: spir\nchecks:\n  ‸", "spec_exists markdown", "spec_ready"),
        ("checks:\n  a:\n    ru\ngates:\n  g:\n    all:\n      - ‸\n  h:\n", "a h", "g"),
        ("checks:\n  a:\ngates:\n  g:\n    all:\n    - a\n    - ‸", "a", "all"),
        ("extends: spir\ngates:\n  g:\n    any: [spec_exists,\n      pl‸", "plan_ready tests_pass", ""),
        ("gates:\n  g:\n    guidance:\n      pass: Done\n      ‸", "fail", "pass all"),
        (
            "checks:\n  a:\n    type: markdown\n    rule:\n      - forbid: {}\n      - ‸",
            "forbid require",
            "file",
        ),
        (
            "checks:\n  a:\n    type: markdown\n    rule:\n      - forbid: {box: any}\n        ‸",
            "message",
            "require",
        ),
        (
            "checks:\n  a:\n    type: markdown\n    rule:\n      - forbid: {box: any, in: [‸",
            "criteria",
            "box",
        ),
        ("checks:\n  a:\n    type: markdown\n    rule:\n      - forbid: {‸}", "box text", "message"),
        ("checks:\n  a:\n    type: markdown\n    rule:\n      - {use: ‸", "no_markers", ""),
        ("checks:\n  a:\n    type: file_exists\n    pattern: codev/‸", "specs/ {project}", "codev/"),
        (
            'checks:\n  a:\n    type: file_exists\n    pattern: "codev/specs/{pr‸',
            "{project}",
            "0007-export.md",
        ),
        ("checks:\n  a:\n    type: file_exists\n    pattern: ../‸", "{project}", "repo/"),
        ("checks:\n  a:\n    type: command\n    # ‸", "", "run"),
        ("checks:\n  a:\n    type: command\n    run: |\n      ‸", "", "timeout"),
    ],
)
def test_completion_in_a_half_typed_file(repo, text, offered, left_out):
    repo.write(SPEC, READY_SPEC)
    position = with_cursor(repo, text)
    draft = Draft(Files(repo.root), CONFIG)

    cursor = draft.cursor(position.line + 1, position.character + 1)

    labels = {each.label for each in suggestions(draft, cursor)} if cursor else set()
    assert set(offered.split()) <= labels
    assert not labels & set(left_out.split())


@pytest.mark.parametrize(
    ("line", "label", "result"),
    [
        ("type:‸", "command", "type: command"),
        ("ty‸: command", "type", "type: command"),
        ("type: command\n    run: ‸", "{test_command}", 'run: "{test_command}"'),
        ("type: command\n    run: make {‸}", "{project}", "run: make {project}"),
        ("type: command\n    watch: [rfcs/‸]", "{project}", 'watch: ["rfcs/{project}"]'),
        ("type: file_exists\n    pattern: rfcs/‸", "{project}", "pattern: rfcs/{project}"),
        ('type: file_exists\n    pattern: "{pro‸ject}.md"', "{project}", 'pattern: "{project}.md"'),
        ("type: file_‸exists", "file_not_exists", "type: file_not_exists"),
    ],
)
def test_accepting_a_completion_leaves_the_line_valid(repo, line, label, result):
    position = with_cursor(repo, f"checks:\n  a:\n    {line}")
    draft, at = Draft(Files(repo.root), CONFIG), position.character
    cursor, text = draft.cursor(position.line + 1, at + 1), draft.lines[position.line]

    chosen = next(each for each in suggestions(draft, cursor) if each.label == label)
    before, after, new = insertion(chosen, cursor, text[at:])

    assert (text[: at - before] + new + text[at + after :]).strip() == result


async def test_each_type_has_a_snippet_that_is_valid_once_filled(repo, profile):
    position = with_cursor(repo, "checks:\n  ‸")
    async with editing(repo, profile) as editor:
        await editor.open(CONFIG)
        params = types.CompletionParams(types.TextDocumentIdentifier(editor.uri(CONFIG)), position)

        items = await editor.client.text_document_completion_async(params)

    assert [item.label for item in items] == list(CHECK_TYPES)
    for item in items:
        text = item.text_edit.new_text.replace("${1:id}", "id").replace("\n", "\n  ")
        for number in "2345":
            text = text.replace(f"${{{number}}}", "x").replace(f"${{{number}:1}}", "1")
        repo.protocol(f"checks:\n  {text}\n")
        assert repo.json("validate").findings == []


@pytest.fixture
async def editor(repo):
    repo.write(SPEC, READY_SPEC)
    repo.protocol(PROTOCOL)
    async with editing(repo, trusted=True) as editor:
        await editor.open(CONFIG)
        yield editor


async def hover(editor, word, occurrence=0):
    return (
        await editor.client.text_document_hover_async(types.HoverParams(*at(editor, word, occurrence)))
    ).contents.value


async def test_hover_explains_a_key_and_a_lens_runs_a_check_whose_result_the_hover_then_shows(editor):
    assert (await hover(editor, "run")).startswith("A shell command")
    assert (await hover(editor, "type")).startswith("Passes when a shell command")
    assert "From common" in await hover(editor, "tests_pass")

    lenses = await editor.client.text_document_code_lens_async(types.CodeLensParams(at(editor, "lint")[0]))
    await editor.command(lenses[0].command.command, *lenses[0].command.arguments)

    assert [lens.range.start.line for lens in lenses] == [2, 6]
    assert 'run: "true"\n```\n\nLatest result for 0007: ✓ pass, decided by a command' in await hover(
        editor, "lint", 1
    )


async def test_definition_references_and_outline(editor):
    client = editor.client

    (own,) = await client.text_document_definition_async(types.DefinitionParams(*at(editor, "lint", 1)))
    (inherited,) = await client.text_document_definition_async(
        types.DefinitionParams(*at(editor, "tests_pass"))
    )
    uses = await client.text_document_references_async(
        types.ReferenceParams(types.ReferenceContext(True), *at(editor, "lint"))
    )
    outline = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(at(editor, "lint")[0])
    )

    assert (own.range.start.line, [use.range.start.line for use in uses]) == (2, [2, 7])
    assert editor.words(editor.path(inherited.uri), inherited.range) == "tests_pass"
    assert [(symbol.name, symbol.detail) for symbol in outline] == [("lint", "command"), ("pr_ready", "gate")]


async def test_rename_reaches_the_protocols_that_extend_this_one(repo, editor):
    repo.write("protocols/strict/checks.yaml", "extends: spir\nchecks:\n  lint: {timeout: 5}\n")

    async def rename(word, name):
        return await editor.client.text_document_rename_async(types.RenameParams(*at(editor, word), name))

    for word, name, refusal in [
        ("lint", "spec_ready", "already"),
        ("lint", "a b", "an id"),
        ("tests_pass", "t", "bundled"),
    ]:
        with pytest.raises(JsonRpcException, match=refusal):
            await rename(word, name)
    edit = await rename("lint", "style")

    assert {editor.path(uri): len(edits) for uri, edits in edit.changes.items()} == {
        CONFIG: 2,
        "protocols/strict/checks.yaml": 1,
    }


@pytest.mark.parametrize(
    ("right", "wrong", "line"), [("run:", "rnu:", 5), ("command", "comand", 4), ("[lint", "[lnit", 8)]
)
async def test_a_quick_fix_corrects_a_misspelling(editor, right, wrong, line):
    editor.type(CONFIG, PROTOCOL.replace(right, wrong))

    await editor.choose(CONFIG, "Change to", line)

    assert editor.buffers[CONFIG] == PROTOCOL


async def test_a_specs_title_has_a_lens_and_the_board_locates_each_finding(editor):
    await editor.open(SPEC)

    document = types.TextDocumentIdentifier(editor.uri(SPEC))
    gates, step = await editor.client.text_document_code_lens_async(types.CodeLensParams(document))
    (board,) = await editor.command("pcheck.board")

    assert gates.command.title == "plans/0007-export.md is not written yet · 1 of 3 gates passed"
    assert (step.range.start.line, step.command.title[:12]) == (0, "Next: Create")
    findings = [finding for check in board["reports"][0]["checks"] for finding in check["findings"]]
    assert findings[0]["location"]["uri"] == editor.uri(SPEC)


async def test_the_board_only_lists_the_projects_at_stages_that_are_not_asked_for(editor, repo):
    repo.write("codev/specs/0008-import.md", "# Import\n")
    repo.write("codev/reviews/0008-import.md", "# Review\n")
    repo.commit()

    (whole,) = await editor.command("pcheck.board")
    (brief,) = await editor.command("pcheck.board", {"stages": ["active"]})

    assert [bool(report["checks"]) for report in whole["reports"]] == [True, True]
    assert [(each["stage"], bool(each["checks"])) for each in brief["reports"]] == [
        ("active", True),
        ("finished", False),
    ]
