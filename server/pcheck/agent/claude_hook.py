"""Answers Claude Code's hooks. It never answers `allow`, which would skip the user's own permission prompt."""

from collections import Counter
from pathlib import Path
from typing import Any

from pcheck.agent.intents import Intent, intents, is_protected
from pcheck.agent.powershell import as_posix_words
from pcheck.formats.text import Text, is_markdown, printable
from pcheck.formats.waivers import Waiver, read_waivers
from pcheck.formats.wording import series
from pcheck.model.errors import PcheckError

_MOST_CHARACTERS = 9000
_SHELLS = ("Bash", "PowerShell")
_EDITORS = ("Edit", "Write", "MultiEdit", "NotebookEdit")

Json = dict[str, Any]


def answer(payload: object, folder: Path) -> Json | None:
    if not isinstance(payload, dict):
        raise PcheckError("the hook's input is not a JSON object")
    event, tool, given = (payload.get(key) for key in ("hook_event_name", "tool_name", "tool_input"))
    folder, session = folder / str(payload.get("cwd") or ""), str(payload.get("session_id"))
    given = given if isinstance(given, dict) else {}
    command = given.get("command") if tool in _SHELLS else None
    if tool == "PowerShell" and isinstance(command, str):
        command = as_posix_words(command)
    edited = (given.get("file_path") or given.get("notebook_path")) if tool in _EDITORS else None
    path = folder / edited if isinstance(edited, str) else None
    if event == "PreToolUse" and isinstance(command, str):
        return _before(list(intents(command, folder)))
    if (
        event == "PreToolUse"
        and path
        and any(is_protected(str(each), folder) for each in (path, path.resolve()))
    ):
        return _before([Intent("person", f"This changes {edited}")])
    if event == "PreToolUse" and path and (waiver := _new_waiver(path, given)):
        return _before(
            [Intent("person", f'This waives {series(map(str, waiver.targets))} ("{waiver.reason}")')]
        )
    if event == "PostToolUse" and (command or (path and is_markdown(path))):
        return _after(path, folder, session)
    if event == "Stop" and not payload.get("stop_hook_active"):
        from pcheck.agent.advice import before_stopping

        reason = before_stopping(folder, session)
        return {"decision": "block", "reason": _fitted(reason)} if reason else None
    return None


def _new_waiver(path: Path, given: Json) -> Waiver | None:
    """Moving a line that has a waiver adds none. Widening one, or changing its reason, does."""
    try:
        before = after = path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        before = after = ""
    edits = given.get("edits")
    for edit in edits if isinstance(edits, list) else [given]:
        match edit:
            case {"content": str(content)}:
                after = content
            case {"old_string": str(old), "new_string": str(new)} if old and old in after:
                after = after.replace(old, new, -1 if edit.get("replace_all") else 1)
            case {"new_string": str(new)}:
                after += f"\n\n{new}"
    known = Counter(
        (each.targets, each.reason, each.line is None) for each in read_waivers(Text(path.name, before))
    )
    for waiver in read_waivers(Text(path.name, after)):
        known[key := (waiver.targets, waiver.reason, waiver.line is None)] -= 1
        if known[key] < 0:
            return waiver
    return None


def _fitted(text: str) -> str:
    """Claude Code cuts long text, and the next step is at the end."""
    text = printable(text)
    return text if len(text) <= _MOST_CHARACTERS else f"{text[: _MOST_CHARACTERS - 1000]}\n…\n{text[-990:]}"


def _output(event: str, **fields: str) -> Json:
    return {
        "hookSpecificOutput": {"hookEventName": event, **{key: _fitted(text) for key, text in fields.items()}}
    }


def _decision(decision: str, reason: str) -> Json:
    return _output("PreToolUse", permissionDecision=decision, permissionDecisionReason=reason)


def _before(found: list[Intent]) -> Json | None:
    for intent in found:
        if intent.kind == "bypass":
            return _decision(
                "deny", f"{intent.what}. Commit without --no-verify; `pcheck status` says what is needed."
            )
    for intent in found:
        if intent.folder and intent.folder.is_dir():
            from pcheck.agent.advice import before_commit

            try:
                refusal = before_commit(intent.folder)
            except PcheckError as error:
                return _decision("ask", f"pcheck cannot judge this commit: {error}")
            if refusal:
                return _decision("deny", refusal)
    asked = next((intent for intent in found if intent.kind == "person"), None)
    return _decision("ask", f"{asked.what}, which is for a person to decide.") if asked else None


def _after(path: Path | None, folder: Path, session: str) -> Json | None:
    from pcheck.agent import advice

    try:
        said = advice.after_edit(path, session) if path else advice.after_shell_command(folder, session)
    except PcheckError as error:
        said = f"pcheck cannot check this document: {error}"
    return _output("PostToolUse", additionalContext=said) if said else None
