"""The earlier versions of a file."""

from dataclasses import dataclass

from pcheck.host.trees import Trees

MOST_VERSIONS = 40


@dataclass(frozen=True)
class Version:
    commit: str
    path: str
    """What the file was called then."""


def versions_of(trees: Trees, path: str) -> list[Version]:
    """The last commits that changed or moved the file, the newest first."""
    options = ("-z", f"-{MOST_VERSIONS}", "--follow", "--format=%x01%H", "--name-only", "--no-show-signature")
    log = trees.git.ask("--literal-pathspecs", "log", *options, "HEAD", "--", trees.prefix + path) or ""
    entries = (entry.replace("\0\n", "\0").split("\0") for entry in log.split("\x01")[1:])
    return [Version(entry[0], entry[1].removeprefix(trees.prefix)) for entry in entries if entry[1:2] != [""]]
