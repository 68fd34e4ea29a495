"""Rewrites a line of PowerShell so that it reads as the same commands in a POSIX shell."""

import re
import shlex

_COMMANDS = {
    "get-content": "cat",
    "gc": "cat",
    "type": "cat",
    "select-string": "grep",
    "get-childitem": "ls",
    "dir": "ls",
    "test-path": "test",
    "write-output": "echo",
    "write-host": "echo",
    "set-location": "cd",
    "push-location": "cd",
}
_COMMAND = re.compile(rf"(?:^|(?<=[;|&(\n]))(\s*)({'|'.join(_COMMANDS)})(?=\s|$)", re.I)
_HERE_STRING = re.compile(r"""@(['"])\r?\n(.*?)\r?\n\1@""", re.S)
_SETTING = re.compile(r"""\$env:(\w+)\s*=\s*['"]?([^\s;'"]*)['"]?\s*[;\n]""", re.I)


def as_posix_words(line: str) -> str:
    """In PowerShell a backslash parts folders, and it is the backtick that escapes."""
    line = re.sub(r"`\r?\n", " ", line.replace("\\", "/")).replace("`", "\\")
    line = _HERE_STRING.sub(lambda match: shlex.quote(match[2]), line)
    line = _SETTING.sub(r"\1=\2 ", line)
    line = _COMMAND.sub(lambda match: match[1] + _COMMANDS[match[2].lower()], line)
    return re.sub(r"\b(git|pcheck)\.exe\b", lambda match: match[1].lower(), line, flags=re.I)
