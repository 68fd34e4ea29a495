import pytest
from lsprotocol import types

from pcheck.engine.workspace import Workspace
from support.editor import editing
from support.repo import READY_SPEC, SPEC, is_alive

TEST = "tests/test_export.py"
HANGS = "echo $$ >> .git/pids; test -f .git/quick || exec sleep 600"


@pytest.fixture
def runs(repo):
    """Sets the test command, and counts its runs."""
    repo.write(SPEC, READY_SPEC)
    repo.write(TEST, "# A test\n")

    def configure(command):
        repo.protocol(f"extends: spir\ntest_command: 'echo >> .git/runs; {command}'\n")
        return lambda: len(repo.read(".git/runs")) if (repo.root / ".git/runs").exists() else 0

    return configure


def outcome(status, check):
    return next(each.outcome for each in status.checks if each.id == check)


async def test_a_command_runs_only_when_a_file_it_watches_is_saved(repo, runs, profile):
    count = runs("echo 1 failed; false")
    async with editing(repo, profile, trusted=True) as editor:
        await editor.open(SPEC)
        await editor.open(TEST)
        await editor.save(SPEC)
        assert count() == 0

        status = await editor.save(TEST)

        (found,) = editor.diagnostics(TEST)
        assert (count(), found.code, found.severity) == (1, "tests_pass", types.DiagnosticSeverity.Error)
        assert "1 failed" in found.message
        assert (editor.statuses[0].busy, outcome(status, "clean_working_tree")) == (True, "undecided")


async def test_nothing_runs_until_trusted_and_a_changed_command_asks_again(repo, runs):
    count = runs("true")
    async with editing(repo) as editor:
        await editor.open(TEST)
        await editor.save(TEST)
        await editor.command("pcheck.run", {"uri": editor.uri(TEST), "member": "tests_pass"})
        assert count() == 0
        assert "not trusted" in editor.diagnostics(TEST)[0].message

        await editor.choose(TEST, "Trust")
        await editor.save(TEST)
        assert (count(), editor.diagnostics(TEST)) == (1, [])

        runs("echo changed")
        await editor.save(TEST)
        assert count() == 1

        repo.pcheck("trust")
        await editor.save(TEST)
        repo.pcheck("trust", "--revoke")
        await editor.save(TEST)
        assert count() == 2


async def test_an_untrusted_repositorys_git_configuration_is_not_obeyed(repo, runs):
    runs("true")
    repo.commit()
    repo.git("config", "core.fsmonitor", "touch .git/pwned")
    async with editing(repo) as editor:
        for path in (SPEC, TEST):
            await editor.open(path)
            await editor.save(path)

    assert not (repo.root / ".git/pwned").exists()


async def test_a_newer_save_cancels_the_run_and_the_server_stays_responsive(repo, runs):
    runs(HANGS)
    async with editing(repo, "neovim", trusted=True) as editor:
        await editor.open(TEST)
        await editor.save(TEST, wait=False)
        await editor.until(lambda: (repo.root / ".git/pids").exists() and editor.client.progress_reports)
        assert "Run tests_pass" in await editor.titles(TEST)

        repo.write(".git/quick", "")
        status = await editor.save(TEST)

        assert outcome(status, "tests_pass") == "pass"
        assert not is_alive(int(repo.read(".git/pids").split()[0]))


async def test_closing_the_editor_stops_the_command(repo, runs):
    runs(HANGS)
    async with editing(repo, trusted=True) as editor:
        await editor.open(TEST)
        await editor.save(TEST, wait=False)
        await editor.until(lambda: (repo.root / ".git/pids").exists() and repo.read(".git/pids"))

    assert not is_alive(int(repo.read(".git/pids")))


async def test_a_result_lapses_when_code_changes_but_not_when_prose_does(repo, runs):
    runs("true")
    async with editing(repo, trusted=True) as editor:
        await editor.open(SPEC)
        await editor.open(TEST)
        await editor.save(TEST)
        assert outcome(await editor.save(SPEC, READY_SPEC + "More.\n"), "tests_pass") == "pass"

        repo.write("export.py", "changed = True\n")

        await editor.until(lambda: outcome(editor.statuses[-1], "tests_pass") == "undecided")


async def test_next_runs_the_commands_of_the_open_gate(repo):
    repo.write("notes.md", "# Notes\n")
    repo.protocol(
        """
        checks:
          notes: {type: file_exists, pattern: notes.md}
          build: {type: command, run: "true", watch: []}
        gates:
          done: {all: [notes, build]}
        """
    )
    async with editing(repo, trusted=True) as editor:
        await editor.open("notes.md")

        await editor.choose("notes.md", "Next:")

        await editor.until(lambda: editor.statuses[-1].text == "default ✓ done")


async def test_the_board_of_an_untrusted_folder_runs_no_filter_of_its_git_configuration(repo):
    repo.write(SPEC, READY_SPEC)
    repo.write("code.py", "")
    repo.write(".gitattributes", "* filter=mark\n")
    repo.git("config", "filter.mark.clean", "touch .git/ran; cat")
    repo.protocol("extends: spir\nchecks:\n  reviewed: {type: approval, changes: true}\n")
    async with editing(repo) as editor:
        assert await editor.command("pcheck.board")

    assert not (repo.root / ".git/ran").exists()


def test_trust_holds_however_pytest_is_started(repo):
    repo.protocol("extends: spir\ntest_command: python3 -m pytest -q\n")
    repo.pcheck("trust")

    repo.protocol("extends: spir\ntest_command: pytest -q\n")
    assert Workspace(repo.root).is_trusted()

    repo.protocol("extends: spir\ntest_command: pytest -q -p more\n")
    assert not Workspace(repo.root).is_trusted()


async def test_a_sign_off_does_not_drop_the_result_of_the_tests(repo, runs):
    runs("echo 1 failed; false")
    async with editing(repo, trusted=True) as editor:
        await editor.open(SPEC)
        await editor.open(TEST)
        await editor.save(TEST)

        repo.pcheck("approve", "spec_human_reviewed")
        status = await editor.until(
            lambda: next(
                (s for s in editor.statuses if any(c.decided_by == "person" for c in s.checks)), None
            )
        )

    assert outcome(status, "tests_pass") == "fail"


async def test_a_result_of_the_tests_outlasts_a_commit_but_not_a_checkout_of_other_code(repo, runs):
    runs("echo 1 passed in 0.1s")
    repo.commit()
    repo.write("export.py", "changed = True\n")
    async with editing(repo, trusted=True) as editor:
        await editor.open(SPEC)
        await editor.open(TEST)
        await editor.save(TEST)
        await editor.command("pcheck.run", {"uri": editor.uri(SPEC), "member": "clean_working_tree"})
        await editor.until(lambda: outcome(editor.statuses[-1], "clean_working_tree") == "fail")

        repo.commit()
        await editor.until(lambda: outcome(editor.statuses[-1], "clean_working_tree") == "undecided")
        assert outcome(editor.statuses[-1], "tests_pass") == "pass"

        repo.git("reset", "-q", "--hard", "HEAD^")
        await editor.until(lambda: outcome(editor.statuses[-1], "tests_pass") == "undecided")


async def test_the_lens_names_a_command_by_what_it_checks(repo):
    repo.write("notes/tips.md", "# Notes\n")
    repo.protocol(
        """
        projects: ["notes/{project}.md"]
        checks:
          notes: {type: file_exists, pattern: "notes/{project}.md"}
          build: {type: command, description: It builds, run: "false", watch: [], fix: Mend the build.}
        gates:
          done: {all: [notes, build]}
        """
    )
    async with editing(repo, trusted=True) as editor:
        await editor.open("notes/tips.md")

        async def next_step():
            params = types.CodeLensParams(types.TextDocumentIdentifier(editor.uri("notes/tips.md")))
            return (await editor.client.text_document_code_lens_async(params))[-1].command.title

        assert await next_step() == 'Next: Check that "It builds"'
        await editor.choose("notes/tips.md", "Next:")
        await editor.until(lambda: outcome(editor.statuses[-1], "build") == "fail")
        assert await next_step() == 'Next: "It builds" does not hold. Mend the build.'
