"""What a shell command or an edit is about to do, as far as the protocol cares."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Literal

from pcheck.agent.shell_words import Simple, simple_commands
from pcheck.formats.waivers import KEYWORD

_PROTECTED = re.compile(
    r"(?:^|[/\\\s'\"=])(?:\.pcheck(?:[/\\]signoffs\b|[/\\]?$)|checks\.yaml\b|\.git[/\\](?:pcheck|hooks)\b)",
    re.I,
)
_DROP_TRAILER = re.compile(r"Pcheck-Drop ?[:=]", re.I)
_REASON_TRAILER = re.compile(r"Pcheck-Reason ?[:=]", re.I)
_WORKFLOW = re.compile(r"\.github[/\\]workflows[/\\]checks\.yaml\b")
_READERS = {
    "cat",
    "less",
    "head",
    "tail",
    "grep",
    "rg",
    "ls",
    "wc",
    "diff",
    "stat",
    "test",
    "echo",
    "pcheck",
    "jq",
}
_GIT_READERS = {"diff", "log", "show", "status", "add", "commit", "blame", "grep"}
_STAGERS = {
    "add",
    "stage",
    "rm",
    "mv",
    "apply",
    "restore",
    "reset",
    "checkout",
    "stash",
    "update-index",
    "merge",
}
_FOR_A_PERSON = (
    ("approve",),
    ("trust",),
    ("reset",),
    ("pgs", "classify"),
    ("pgs", "reset"),
    ("hook", "uninstall"),
)
_PCHECK_VALUES = ("-C", "--project", "--protocol", "--format", "--reason", "--changed-since")
_GIT_VALUES = ("-C", "-c", "--git-dir", "--work-tree")
_COMMIT_VALUES = re.compile(
    r"-[a-zA-Z]*[mFCct]|--(?:message|file|author|date|trailer|fixup|squash|cleanup|template|re\w+-message)"
)


@dataclass(frozen=True)
class Intent:
    kind: Literal["bypass", "person", "commit"]
    what: str
    folder: Path | None = None


def is_protected(path: str, folder: Path) -> bool:
    if _PROTECTED.search(_WORKFLOW.sub("", path)):
        return True
    # Only a YAML file can be extended, so other edits do not wait for the protocols to be read.
    if not path.endswith((".yaml", ".yml")):
        return False
    from pcheck.api.agents import is_extended_by_protocol

    return is_extended_by_protocol(folder / path)


def intents(line: str, folder: Path) -> Iterator[Intent]:
    changes_first = False
    for command in simple_commands(line):
        program, *arguments = command.words or ("",)
        options, words = _split(arguments, _GIT_VALUES if program == "git" else _PCHECK_VALUES)
        if program == "git" and words[:1] == ["protocol"]:
            program, words = "pcheck", _split(words[1:], _PCHECK_VALUES)[1]
        is_reader = program in _READERS or (program == "git" and bool(_GIT_READERS & set(words[:1])))
        is_reader = is_reader or (
            program == "sed" and not any(word.startswith(("-i", "--in")) for word in arguments)
        )
        written = (*command.outputs, *(() if is_reader else arguments))
        if touched := next((path for path in written if is_protected(path, folder)), None):
            yield Intent("person", f"This changes {touched}")
        if KEYWORD in line and (
            not is_reader or any(path != os.devnull and not path.isdecimal() for path in command.outputs)
        ):
            yield Intent("person", "This may add a waiver")
        if _REASON_TRAILER.search(line) and (not is_reader or words[:1] == ["commit"] or command.outputs):
            yield Intent("person", "This may excuse a change to older tests")
        if _DROP_TRAILER.search(line) and (not is_reader or words[:1] == ["commit"] or command.outputs):
            yield Intent("person", "This may excuse dropping unfinished work")
        if program == "cd" and words:
            folder /= os.path.expanduser(words[0])  # noqa: PTH111  (pathlib raises for an unknown user.)
        elif program in ("pcheck", "git-protocol"):
            changes_first = True
            names = (*words[:1], *_split(words[1:], _PCHECK_VALUES)[1][:1])
            asks_help = bool({"-h", "--help"} & set(words[1:3])) and "--reason" not in words
            if names[:1] == ("prove",) and any(word.startswith("--reason") for word in arguments):
                yield Intent("person", f'This excuses a change to older tests ("{_reason_in(arguments)}")')
            if not asks_help and (verb := next((v for v in _FOR_A_PERSON if names[: len(v)] == v), None)):
                yield Intent("person", f"This runs `pcheck {' '.join(verb)}`")
        elif program == "git" and words[:1] == ["commit"]:
            where = folder.joinpath(*(value for name, value in pairwise(options) if name == "-C"))
            yield from _commit(command, options, words[1:], None if changes_first else where)
        elif program == "git" and words:
            changes_first = changes_first or words[0] in _STAGERS
            if (
                words[0] == "config"
                and len(words) > 2
                and any("hookspath" in word.lower() for word in words[:-1])
            ):
                yield Intent("person", "This changes where git looks for hooks")


def _reason_in(arguments: Sequence[str]) -> str:
    for word, following in pairwise((*arguments, "")):
        if word.startswith("--reason"):
            return word.partition("=")[2] or following
    return ""


def _split(arguments: Sequence[str], with_value: Sequence[str]) -> tuple[list[str], list[str]]:
    """The options before a subcommand, and the rest."""
    at = 0
    while at < len(arguments) and arguments[at].startswith("-"):
        at += 1 + (arguments[at] in with_value)
    return list(arguments[:at]), list(arguments[at:])


def _commit(
    command: Simple, git_options: list[str], arguments: list[str], folder: Path | None
) -> Iterator[Intent]:
    flags, stages = [], False
    words = iter(arguments)
    for word in words:
        if word == "--" or not word.startswith("-"):
            stages = stages or not word.isdecimal()  # A number is the 2 of `2>&1`.
            continue
        short = re.match(r"-([a-zA-Z]*?)(?:[mFCctSu]|$)", word)
        flags += [f"-{letter}" for letter in short[1]] if short else [word]
        if _COMMIT_VALUES.fullmatch(word) and (not short or short.end() == len(word)):
            next(words, None)
    skips = any(flag == "-n" or (len(flag) > 8 and "--no-verify".startswith(flag)) for flag in flags)
    if skips or re.search(
        r"core\.hookspath|HUSKY=0|SKIP=\S*pcheck|PCHECK_(INSIDE_HOOK|HOOK_PROBE)",
        " ".join([*git_options, *command.settings]),
        re.I,
    ):
        yield Intent("bypass", "This commit would skip the git hooks")
    elif folder and not (stages or {"-a", "--all", "-i", "-p", "--dry-run", "-h", "--help"} & set(flags)):
        yield Intent("commit", "", folder)
