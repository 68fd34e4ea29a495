"""A commit message as git will clean it up after the commit-msg hook."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from pcheck.host.git import Git, GitError
from pcheck.psm.hooks.edits import text_of

_AUTOMATIC_PREFIXES = "#;@!$%^&|:"
_SCISSORS = re.compile(r"^\S+ -+ >8 -+\r?$", re.M)
_NOT_CONTENT = ("Signed-off-by:", "Pcheck-")
# A character that starts no line, for when nothing is a comment.
_NO_PREFIX = "\x01"


@dataclass(frozen=True)
class CommitMessage:
    body: str
    """Up to the last line that git keeps. Trailers go after it."""
    rest: str
    comment_prefix: str
    aborts: bool
    """Whether git will refuse the message as empty, or as an untouched template."""


def read_message(git: Git, text: str) -> CommitMessage:
    settings = _settings(git)
    prefix = settings.get("core.commentchar", "#")
    if prefix.lower() == "auto":
        prefix = _automatic_prefix(text)
    was_edited = _was_edited(text, prefix)
    cleanup = settings.get("commit.cleanup", "default")
    if cleanup != "strip" and not (cleanup == "default" and was_edited):
        prefix = _NO_PREFIX
    scissors = _SCISSORS.search(text)
    lines = text[: scissors.start() if scissors else None].split("\n")
    while lines and (lines[-1].startswith(prefix) or not lines[-1].strip()):
        lines.pop()
    body = "".join(f"{line}\n" for line in lines)
    content = _content(body, prefix)
    aborts = not content
    if was_edited and "commit.template" in settings:
        template = text_of(git.top / Path(settings["commit.template"]).expanduser())
        aborts = aborts or content == _content(template, prefix)
    return CommitMessage(body, text[len(body) :], prefix, aborts)


def _content(text: str, prefix: str) -> list[str]:
    lines = (line.rstrip() for line in text.split("\n"))
    return [line for line in lines if line and not line.startswith((prefix, *_NOT_CONTENT))]


def _settings(git: Git) -> dict[str, str]:
    """With what was given as `git -c`, which reaches a hook in its environment."""
    given = {name: value for name, value in os.environ.items() if name.startswith("GIT_CONFIG_")}
    wanted = r"^(core\.comment(char|string)|commit\.(cleanup|template))$"
    try:
        entries = git.run("config", "-z", "--get-regexp", wanted, variables=given).split("\0")
    except GitError:
        return {}
    pairs = (entry.partition("\n") for entry in entries)
    return {key.replace("commentstring", "commentchar"): value for key, _, value in pairs if value}


def _was_edited(text: str, prefix: str) -> bool:
    """Git sets GIT_EDITOR to `:` when it opens no editor. A user may too, and then git's comments show it."""
    if os.environ.get("GIT_EDITOR") != ":":
        return True
    lines = text.split("\n")
    return prefix in lines and any(line.startswith(f"{prefix}\t") for line in lines)


def _automatic_prefix(text: str) -> str:
    """Git chose a character that started no line, and its own comments hold one line with nothing else."""
    for line in reversed(_SCISSORS.split(text)[0].split("\n")):
        if len(line) == 1 and line in _AUTOMATIC_PREFIXES:
            return line
    return _NO_PREFIX
