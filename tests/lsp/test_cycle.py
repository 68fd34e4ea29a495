from support.cycle import ADD, CODE, FIXED, NEW_TEST, OLD_TESTS, TEST
from support.editor import editing


def shows(editor, text):
    return editor.until(lambda: editor.statuses and editor.statuses[-1].text == text)


async def test_a_whole_cycle_from_code_actions(work, profile):
    async with editing(work, profile, trusted=True) as editor:
        await editor.open(CODE)
        await editor.open(TEST)
        assert await editor.titles(CODE) == []
        await editor.choose(TEST, "Declare TDD_CYCLE")

        await editor.save(TEST, OLD_TESTS + NEW_TEST)
        (failure,) = editor.diagnostics(TEST)
        assert editor.words(TEST, failure.range) == "assert calc.half(4) == 2"
        assert failure.message.startswith("test_half fails: assert 4 == 2")

        await editor.choose(TEST, "Run tests as evidence for failing_test")
        await shows(editor, "EVIDENCE_PENDING: implementation, passing_test")
        await editor.save(CODE, ADD + FIXED)
        await editor.choose(CODE, "Submit this file as evidence")
        await editor.choose(CODE, "Next:")
        await shows(editor, "VERIFIED")
        assert await editor.titles(CODE) == ["Reset the cycle"]

        work.commit()
        await shows(editor, "")


async def test_the_status_follows_a_terminal_and_a_violation_is_reset_with_a_reason(work):
    async with editing(work, "neovim") as editor:
        await editor.open(TEST)

        work.green()
        await shows(editor, "VERIFIED")
        work.append(CODE, "MORE = 1\n")
        await shows(editor, "EVIDENCE_PENDING: passing_test")
        work.write(TEST, OLD_TESTS)
        work.ruling()
        await shows(editor, "VIOLATION")
        await editor.choose(TEST, "Next:")

    assert work.state == "UNINITIALIZED"


async def test_evidence_needs_trust_and_saved_files(work):
    work.ok("declare", "TDD_CYCLE")
    async with editing(work) as editor:
        await editor.open(TEST)
        await editor.choose(TEST, "Next:")
        await editor.choose(TEST, "Trust")
        editor.type(TEST, OLD_TESTS + NEW_TEST)
        await editor.choose(TEST, "Next:")

        assert "not trusted" in editor.messages[0]
        assert f"save {TEST} first" in editor.messages[-1]


async def test_a_refused_green_shows_its_failure_and_an_accepted_one_clears_it(work):
    work.red()
    work.write(CODE, ADD + FIXED.replace("/ 2", "/ 4"))
    async with editing(work, trusted=True) as editor:
        await editor.open(TEST)

        await editor.command("pcheck.runEvidence")
        assert [each.message[:15] for each in editor.diagnostics(TEST)] == ["test_half fails"]

        work.fix()
        await editor.command("pcheck.runEvidence")
        assert editor.diagnostics(TEST) == []


async def test_a_proof_from_code_actions_puts_each_finding_on_its_line(work):
    async with editing(work, trusted=True) as editor:
        await editor.open(CODE)
        await editor.open(TEST)
        await editor.save(CODE, ADD.replace("+", "*") + "\n\ndef double(n):\n    return n * 2\n")
        await editor.save(TEST, OLD_TESTS.replace("(1, 2) == 3", "(1, 2) == 2"))

        await editor.choose(CODE, "Prove the change")
        assert [editor.words(CODE, each.range) for each in editor.diagnostics(CODE)] == ["def double(n):"]
        assert [editor.words(TEST, each.range) for each in editor.diagnostics(TEST)] == ["def test_add():"]
        assert "Give a reason, and prove the change again…" in await editor.titles(TEST)
        assert editor.statuses[-1].label.endswith("The proof failed")

        await editor.save(CODE, ADD.replace("+", "*"))
        assert not editor.diagnostics(CODE)
        await editor.command("pcheck.prove", {"reason": "Adding now multiplies"})
        await shows(editor, "VERIFIED")
