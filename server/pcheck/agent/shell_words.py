"""The simple commands in a line of shell. It reads what people and agents write, and is no sandbox."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

_HEREDOC = re.compile(r"""<<-?\s*(['"]?)(\w+)\1([^\n]*)\n.*?\n\s*\2(?=\s|\)|$)""", re.S)
_WRAPPERS = {
    "env",
    "command",
    "exec",
    "time",
    "sudo",
    "nohup",
    "then",
    "do",
    "else",
    "if",
    "!",
    "{",
    "npx",
    "uvx",
}
_RUNNERS = {"uv", "poetry", "pipx", "pdm"}
_WITH_VALUE = {"timeout", "--from", "--with", "--spec", "--package", "--python", "--project", "--directory"}
_SHELLS = {"sh", "bash", "zsh", "dash"}
_MOST_NESTING = 4


@dataclass(frozen=True)
class Simple:
    words: tuple[str, ...]
    """The program, by its bare name, and its arguments."""
    settings: tuple[str, ...]
    """The variables set before it."""
    outputs: tuple[str, ...]
    """The files that its output is redirected to."""


def _tokens(line: str) -> list[str]:
    text = _HEREDOC.sub(r"\3", line).replace("\\\n", " ")
    lexer = shlex.shlex(text, posix=True, punctuation_chars="();<>|&\n`")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        return list(lexer)
    except ValueError:
        return re.findall(r"[();<>|&\n`]+|[^\s();<>|&`\"']+", text)


def simple_commands(line: str, depth: int = 0) -> Iterator[Simple]:
    words: list[str] = []
    outputs: list[str] = []
    tokens = iter([*_tokens(line), ";"])
    for token in tokens:
        if re.fullmatch(r"&?[<>]+[&|]?", token):
            target = next(tokens, "")
            if ">" in token:
                outputs.append(target)
        elif not re.fullmatch(r"[();<>|&\n`]+", token):
            words.append(token)
        elif words or outputs:
            command = _unwrapped(words, outputs)
            yield command
            if command.words[:1] and command.words[0] in {*_SHELLS, "eval"} and depth < _MOST_NESTING:
                yield from simple_commands(
                    " ".join(w for w in command.words[1:] if w[:1] != "-" or " " in w), depth + 1
                )
            words, outputs = [], []


def _unwrapped(words: list[str], outputs: list[str]) -> Simple:
    settings = []
    while words:
        name = PurePosixPath(words[0]).name.removesuffix(".exe")
        if re.match(r"\w+=", words[0]):
            settings.append(words[0])
        elif (
            (name in _RUNNERS and words[1:2] == ["run"])
            or (name.startswith("python") and words[1:2] == ["-m"])
            or name in _WITH_VALUE
        ):
            words = words[1:]
        elif name not in _WRAPPERS and not name.startswith("-"):
            return Simple((name, *words[1:]), tuple(settings), tuple(outputs))
        words = words[1:]
    return Simple((), tuple(settings), tuple(outputs))
