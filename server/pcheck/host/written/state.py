"""A short text that changes whenever the repository's code or history does."""

from pcheck.formats.text import digest, is_markdown
from pcheck.host.files import stamp
from pcheck.host.git import Git


def state_of_code(git: Git | None) -> str | None:
    """None where git cannot tell. Editing a Markdown file changes nothing, since work is only described there."""
    if not (git and git.trusted):
        return None
    status = git.ask("status", "--porcelain=v2", "--branch", "-z", "--no-renames", "--untracked-files=all")
    if status is None:
        return None
    parts = [repr(stamp(git.common_folder / "shallow"))]
    for entry in filter(None, status.split("\0")):
        if entry.startswith("#"):  # The commit and the branch.
            parts.append(entry)
            continue
        fields = entry.split(" ", {"1": 8, "u": 10}.get(entry[0], 1))
        path = fields[-1]
        if entry[0] == "1" and fields[2].startswith("S"):
            return None  # git does not say what has changed inside a submodule.
        if not is_markdown(path):
            parts.append(f"{path} {stamp(git.top / path)}")
        elif entry[0] != "1" or fields[1].strip(".M"):
            parts.append(path)
    return digest(*parts)
