"""What an underline offers, and how findings follow the typing."""

import pytest
from lsprotocol import types

from support.editor import editing
from support.repo import READY_SPEC, SPEC

FEATURE_SPEC, TASKS = "specs/001-till/spec.md", "specs/001-till/tasks.md"
REQUIREMENTS = "# Till\n\n## Requirements\n\n- **FR-001**: It MUST print.\n- **FR-002**: It MUST round.\n"
UNAPPROVED = READY_SPEC.replace("- **Status**: Approved\n\n", "")


async def test_rules_follow_the_typing_and_the_model_waits_for_a_save(repo, model):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo, trusted=True) as editor:
        await editor.open(SPEC)
        asked = len(model.requests)
        editor.statuses.clear()

        for typed in ("T", "TB", "TBD"):
            editor.type(SPEC, READY_SPEC.replace("with them.", f"with them. The format is {typed}"))
        status = await editor.settled(SPEC)

        (finding,) = editor.diagnostics(SPEC, "spec_no_unresolved")
        assert editor.words(SPEC, finding.range) == "TBD"
        assert status.label == "0007: 1 thing to fix in specs/0007-export.md"
        assert len(model.requests) == asked


@pytest.mark.parametrize(
    ("line", "reason"),
    [("The format is TBD.", "Legal decides --> later"), ("| Format | TBD |", "Legal decides")],
)
async def test_a_finding_is_waived_with_a_reason_on_its_own_line(repo, line, reason):
    table = "| Choice | Value |\n|---|---|\n" if line.startswith("|") else ""
    repo.write(SPEC, f"{READY_SPEC}\n## Notes\n\n{table}{line}\n")
    async with editing(repo) as editor:
        await editor.open(SPEC)
        (finding,) = editor.diagnostics(SPEC, "spec_no_unresolved")
        actions = await editor.actions(SPEC, finding.range.start.line + 1)
        (waive,) = [each.command for each in actions if each.title.startswith("Waive")]

        await editor.command(waive.command, {**waive.arguments[0], "reason": " "})
        assert editor.messages == ["pcheck: a waiver needs a reason, which reviewers will see"]
        await editor.command(waive.command, {**waive.arguments[0], "reason": reason})
        await editor.save(SPEC)

    check = repo.check("spec_no_unresolved")
    assert (check.outcome, check.findings) == ("pass", [])
    assert check.waived[0].reason.startswith("Legal decides")


async def test_what_is_missing_is_waived_for_the_document(repo):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo) as editor:
        await editor.open(SPEC)
        details = {"check": "plan_exists", "rule": "missing-file", "line": 1, "reason": "It is small."}

        await editor.command("pcheck.waive", details)
        await editor.save(SPEC)

    assert repo.read(SPEC).endswith(
        "\n\n<!-- pcheck-ignore-file plan_exists/missing-file: It is small. -->\n"
    )
    assert repo.check("plan_exists").outcome == "pass"


async def test_an_underline_offers_its_own_sign_off_and_explanation_and_no_other(repo):
    repo.write(SPEC, UNAPPROVED.replace("with them.", "with them. The format is TBD."))
    async with editing(repo) as editor:
        await editor.open(SPEC)

        on_marker, on_title = await editor.titles(SPEC, 5), await editor.titles(SPEC, 1)
        await editor.choose(SPEC, "Explain", 5)

        assert [each for each in on_marker if each.startswith("Sign off")] == [
            "Sign off spec_no_unresolved: Nothing in the spec is left open"
        ]
        assert 'Waive, with a reason: "TBD" is unresolved' in on_marker
        assert any(each.startswith("Sign off spec_human_reviewed") for each in on_title)
        assert not any(each.startswith("Waive") and "approv" in each for each in on_title)
        assert "spec_no_unresolved asks: Is anything" in editor.messages[-1]


async def test_a_mistyped_id_and_an_unused_waiver_have_real_edits(repo):
    repo.write(FEATURE_SPEC, REQUIREMENTS)
    unused = "<!-- pcheck-ignore tasks_listed: It was open. -->"
    repo.write(TASKS, f"- [ ] T001 Print (FR-001) {unused}\n- [ ] T002 Round (FR-020)\n")
    async with editing(repo) as editor:
        await editor.open(TASKS)

        await editor.choose(TASKS, 'Change to "FR-002"', 2)
        await editor.choose(TASKS, "Remove it", 1)

        assert editor.buffers[TASKS] == "- [ ] T001 Print (FR-001) \n- [ ] T002 Round (FR-002)\n"


@pytest.mark.parametrize(
    ("path", "line", "offered"),
    [
        (TASKS, "- [ ] T001 Print (FR-", ["FR-001", "FR-002"]),
        ("tests/test_till.py", "# Validates: FR-", ["FR-001", "FR-002"]),
        ("tests/test_till.py", "# Prints FR-", []),
    ],
)
async def test_completion_offers_requirement_ids_in_tasks_and_claims(repo, path, line, offered):
    repo.write(FEATURE_SPEC, REQUIREMENTS)
    repo.write(path, line)
    async with editing(repo) as editor:
        await editor.open(path)
        where = types.CompletionParams(
            types.TextDocumentIdentifier(editor.uri(path)), types.Position(0, len(line))
        )

        items = await editor.client.text_document_completion_async(where)

        assert [item.label for item in items] == offered
        assert all(editor.words(path, item.text_edit.range) == "FR-" for item in items)


async def test_a_file_that_is_named_like_no_project_says_why_it_is_not_checked(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write("codev/specs/renewals.md", "# Renewals\n")
    repo.write("codev/specs/README.md", "# Specs\n")
    async with editing(repo) as editor:
        await editor.open("codev/specs/renewals.md")
        await editor.open("codev/specs/README.md")

        (hint,) = editor.diagnostics("codev/specs/renewals.md")
        assert hint.message.endswith("looks for paths such as codev/specs/0001-renewals.md")
        assert editor.diagnostics("codev/specs/README.md") == []


async def test_the_failures_of_a_teams_own_later_gate_are_visible(repo):
    repo.write(SPEC, READY_SPEC)
    repo.protocol("""
        extends: spir
        checks:
          has_risks: {type: markdown, file: "codev/specs/{project}-*.md", rule: [require: {section: Risks}]}
        gates:
          risks_ready: {all: [has_risks]}
    """)
    async with editing(repo) as editor:
        await editor.open(SPEC)

        (finding,) = editor.diagnostics(SPEC, "has_risks")
        assert finding.severity != types.DiagnosticSeverity.Hint


async def test_a_protocol_that_is_only_begun_gets_one_calm_hint(repo):
    repo.write(".pcheck/checks.yaml", "")
    async with editing(repo) as editor:
        await editor.open(".pcheck/checks.yaml")
        await editor.save(".pcheck/checks.yaml", "checks")

        (hint,) = editor.diagnostics(".pcheck/checks.yaml")
        assert (hint.message[:10], hint.severity) == ("Start with", types.DiagnosticSeverity.Warning)
        assert editor.messages == []


async def test_a_refused_key_offers_to_set_one_and_asking_again_asks_again(repo, model):
    repo.write(SPEC, READY_SPEC)
    model.reply = 401, {"type": "error", "error": {"type": "authentication_error", "message": "No."}}
    async with editing(repo, trusted=True, canStoreKey=True) as editor:
        await editor.open(SPEC)
        assert "Set the API key…" in await editor.titles(SPEC)
        assert not any("--offline" in each.message for each in editor.diagnostics(SPEC))

        model.reply = None
        await editor.choose(SPEC, "Ask the model again")

        assert not any("No answer" in each.message for each in editor.diagnostics(SPEC))


async def test_a_finished_spec_is_not_red_for_the_plan_that_comes_next(repo):
    repo.write(SPEC, READY_SPEC)
    async with editing(repo, calm=True) as editor:
        await editor.open(SPEC)

        (missing,) = editor.diagnostics(SPEC, "plan_exists")

    assert missing.severity == types.DiagnosticSeverity.Information


async def test_a_placeholder_in_a_requirement_is_marked_once(repo):
    repo.write(FEATURE_SPEC, REQUIREMENTS.replace("print", "[describe the capability]"))
    async with editing(repo) as editor:
        await editor.open(FEATURE_SPEC)

        marked = [editor.words(FEATURE_SPEC, each.range) for each in editor.diagnostics(FEATURE_SPEC)]

    assert marked.count("[describe the capability]") == 1


async def test_of_several_underlines_on_a_line_the_one_under_the_cursor_is_meant(repo):
    line = "- **FR-003**: It MUST be user-friendly. TBD"
    repo.write(FEATURE_SPEC, f"{REQUIREMENTS}{line}\n")
    async with editing(repo) as editor:
        await editor.open(FEATURE_SPEC)

        async def waivers(column):
            actions = await editor.actions(FEATURE_SPEC, 7, column)
            return [each.title for each in actions if each.title.startswith("Waive")]

        assert await waivers(line.index("TBD") + 2) == ['Waive, with a reason: "TBD" is unresolved']
        assert len(await waivers(1)) == 2


@pytest.mark.parametrize(
    ("line", "is_offered"), [("- [ ] Do fr-", True), ("- [ ] Do a follow-", False), ("-", False)]
)
async def test_typing_the_hyphen_of_an_id_opens_the_list(repo, line, is_offered):
    tasks = FEATURE_SPEC.replace("spec.md", "tasks.md")
    repo.write(FEATURE_SPEC, REQUIREMENTS)
    repo.write(tasks, line)
    async with editing(repo) as editor:
        await editor.open(tasks)
        typed = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, "-")
        where = types.CompletionParams(
            types.TextDocumentIdentifier(editor.uri(tasks)), types.Position(0, len(line)), context=typed
        )

        assert bool(await editor.client.text_document_completion_async(where)) is is_offered
