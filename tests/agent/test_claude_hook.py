import json

import pytest

from support.cycle import CODE, Work, start
from support.repo import CHECKOUT, PLAN, READY_PLAN, READY_SPEC, SPEC, Data


def hook(work, event, tool=None, given=None, **more):
    payload = {"session_id": str(work.root), "cwd": str(work.root), "hook_event_name": event, **more}
    payload |= {"tool_name": tool, "tool_input": given} if tool else {}
    run = Work(work.root.parent).pcheck("hook", "claude", given=json.dumps(payload))
    assert (run.code, run.err) == (0, "")
    return Data(run.json.get("hookSpecificOutput", run.json)) if run.out else None


def bash(work, command):
    reply = hook(work, "PreToolUse", "Bash", {"command": command})
    return reply and reply.permissionDecision


def write(work, path, text):
    reply = hook(work, "PostToolUse", "Write", {"file_path": str(work.write(path, text)), "content": text})
    return reply and reply.additionalContext


@pytest.mark.parametrize("linked", [False, True], ids=["checkout", "linked worktree"])
def test_from_spec_to_commit(work, model, tmp_path, linked):
    if linked:
        work.git("worktree", "add", "-q", tmp_path / "linked")
        work = Work(tmp_path / "linked")

    assert f'{SPEC}:19:1: spec_no_unresolved: "TODO" is unresolved' in write(
        work, SPEC, READY_SPEC + "\nTODO\n"
    )
    assert f"Next: Create {PLAN}" in write(work, SPEC, READY_SPEC)
    assert write(work, PLAN, READY_PLAN) is None
    assert hook(work, "Stop") is None

    work.red()
    assert "Left: implementation, passing_test" in hook(work, "Stop", stop_hook_active=False).reason
    assert [hook(work, "Stop", stop_hook_active=active) for active in (True, False)] == [None, None]

    work.fix()
    work.git("add", "-A")
    refusal = hook(work, "PreToolUse", "Bash", {"command": 'git commit -m "Halve"'})
    assert (refusal.permissionDecision, refusal.permissionDecisionReason[:5]) == ("deny", "GUIDE")

    work.ok("evidence", "run")
    assert (bash(work, 'git commit -m "Halve"'), hook(work, "Stop"), model.requests) == (None, None, [])


def test_an_edit_from_the_shell_is_noticed_once(work):
    work.write(SPEC, READY_SPEC + "\nTODO\n")

    first, second = (hook(work, "PostToolUse", "Bash", {"command": "make"}) for _ in range(2))

    assert ("TODO" in first.additionalContext, second) == (True, None)


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("git commit -m x 2>&1", "deny"),
        ('cd tests && git -C .. commit -m "$(cat <<\'EOF\'\nIt\'s "done"\nEOF\n)"', "deny"),
        ("git add -A && git commit -m x", None),
        ("pcheck prove --staged", None),
        ("pcheck prove --reason 'The old test was wrong'", "ask"),
        ("git protocol prove --reason=Obsolete", "ask"),
        ("git commit -am x --trailer 'Pcheck-Reason: Obsolete'", "ask"),
        ("git commit -am 'Pcheck-Drop: till: Cancelled'", "ask"),
        ("git log --grep Pcheck-Reason:", None),
        ("git commit -am 'Explain --no-verify and -n'", None),
        ("git add -A; git commit --no-verify -m x", "deny"),
        ("git commit -anm x", "deny"),
        ("git commit -a --no-veri", "deny"),
        ("git -c core.hooksPath=/dev/null commit -a", "deny"),
        ("bash -lc 'HUSKY=0 git commit -a'", "deny"),
        ("echo 'git commit --no-verify' | grep commit; git log -n 3", None),
        ("pcheck approve spec_human_reviewed --project 7", "ask"),
        ("true\n.venv/bin/pcheck -C . trust", "ask"),
        ("uv run python -m pcheck pgs classify", "ask"),
        ("pcheck hook -C . uninstall", "ask"),
        ("uvx --from pcheck-lsp pcheck approve x", "ask"),
        ("rm /home/me.github.io/.pcheck/signoffs/7.json", "ask"),
        ("touch .github/workflows/checks.yaml", None),
        ("git protocol reset --reason 'it broke", "ask"),
        ("pcheck status; pcheck validate .pcheck/checks.yaml; cat .pcheck/signoffs/7.json; git reset", None),
        ("echo {} > .pcheck/signoffs/7.json", "ask"),
        ("sed -i s/a/b/ codev/protocols/spir/checks.yaml", "ask"),
        ("rm -r .pcheck", "ask"),
    ],
)
def test_shell_commands(work, command, decision):
    work.fix()
    work.git("add", CODE)

    assert bash(work, command) == decision


@pytest.mark.parametrize(
    ("path", "decision"),
    [
        (".pcheck/checks.yaml", "ask"),
        ("x/../.pcheck/signoffs/7.json", "ask"),
        (".github/workflows/checks.yaml", None),
    ],
)
def test_writes_that_are_for_a_person(work, path, decision):
    reply = hook(work, "PreToolUse", "Edit", {"file_path": path})

    assert (reply and reply.permissionDecision) == decision


@pytest.mark.parametrize(
    "given",
    [
        b"",
        b"\xff{",
        b"[]",
        b"[" * 99999,
        b'{"hook_event_name": "New"}',
        b'{"hook_event_name": "PreToolUse", "tool_name": [], "tool_input": 1}',
        b'{"hook_event_name": "Stop", "cwd": "\\u0000"}',
    ],
    ids=range(7),
)
def test_bad_input_neither_blocks_nor_approves(work, given):
    run = work.pcheck("hook", "claude", given=given)

    assert (run.code, run.out) == (0, "")


def test_the_plugin_runs_the_hook_for_each_event(work):
    hooks = json.loads((CHECKOUT / "editors/claude-code/hooks/hooks.json").read_text())["hooks"]

    assert list(hooks) == ["PreToolUse", "PostToolUse", "Stop"]
    for (entry,) in hooks.values():
        assert work.run(*entry["hooks"][0]["command"].split(), input="{}").code == 0


WAIVER = "<!-- pcheck-ignore spec_no_unresolved: Later. -->"


@pytest.mark.parametrize(
    ("tool", "given", "is_asked"),
    [
        ("Edit", {"old_string": "Two.", "new_string": f"Two. {WAIVER}"}, True),
        ("Edit", {"old_string": "ignore", "new_string": "ignore-file"}, True),
        ("MultiEdit", {"edits": [{"old_string": "Later", "new_string": "Never"}]}, True),
        ("Write", {"content": f"Nought.\n\nOne. {WAIVER}\n"}, False),
        ("Bash", {"command": f"cat >> notes.md <<E\n{WAIVER}\nE"}, True),
        ("Bash", {"command": "grep -r pcheck-ignore . 2>/dev/null"}, False),
    ],
)
def test_a_new_waiver_is_put_to_the_person(repo, tool, given, is_asked):
    repo.write("notes.md", f"One. {WAIVER}\n\nTwo.\n")
    payload = {
        "hook_event_name": "PreToolUse",
        "tool_name": tool,
        "tool_input": {"file_path": "notes.md", **given},
    }

    assert ('"ask"' in repo.pcheck("hook", "claude", given=json.dumps(payload)).out) is is_asked


@pytest.mark.parametrize(
    ("command", "decision"),
    [
        ("git commit --no-verify -m 'Halve'", "deny"),
        ("$env:HUSKY = '0'; git.exe commit -m 'Halve'", "deny"),
        ("& 'C:\\Program Files\\Tools\\pcheck.exe' approve `\n  spec_human_reviewed", "ask"),
        ("Set-Content .pcheck\\checks.yaml 'extends: generic'", "ask"),
        ("Get-Content .pcheck\\checks.yaml | Select-String extends", None),
    ],
)
def test_powershell_is_read_like_bash(work, command, decision):
    reply = hook(work, "PreToolUse", "PowerShell", {"command": command})

    assert (reply and reply.permissionDecision) == decision


def test_stopping_asks_once_for_a_proof_where_the_git_hook_would(repo):
    work = start(repo.root)
    work.append(CODE, "MORE = 1\n")
    assert hook(work, "Stop") is None

    work.ok("hook", "install")

    assert "Command: pcheck prove" in hook(work, "Stop").reason
    assert hook(work, "Stop") is None


def test_the_marketplace_leads_to_the_plugin():
    (listed,) = json.loads((CHECKOUT / ".claude-plugin/marketplace.json").read_text())["plugins"]

    assert (
        json.loads((CHECKOUT / listed["source"] / ".claude-plugin/plugin.json").read_text())["name"]
        == listed["name"]
    )
