"""A virtual environment that is about to be committed. Before Python 3.13, a new one does not tell git to ignore it."""

import re
from collections.abc import Collection

from pcheck.engine.workspace import Workspace
from pcheck.host.writing import write_atomically
from pcheck.model.errors import PcheckError

_MARK = "pyvenv.cfg"


def environment_among(added: Collection[str]) -> str | None:
    """The folder. The mark alone is not enough, since a test's sample may have one."""
    for folder in (path.removesuffix(f"/{_MARK}") for path in added if path.endswith(f"/{_MARK}")):
        if any(path.startswith(f"{folder}/") and "/site-packages/" in path for path in added):
            return folder
    return None


def complaint(folder: str) -> str:
    return f"the virtual environment {folder} would be committed as your code"


def cure(folder: str) -> str:
    return f'Unstage it if it is staged, and have the line "{folder}/" in .gitignore.'


def stray_environment(workspace: Workspace) -> str | None:
    """One in the root that is staged or not ignored, and whose name is plain enough to be a line of .gitignore."""
    git, trees = workspace.git, workspace.trees
    if not git:
        return None
    folders = (each.parent.name for each in workspace.root.glob(f"*/{_MARK}"))
    for folder in sorted(filter(re.compile(r"[\w.-]+").fullmatch, folders)):
        mark = f"{trees.prefix}{folder}/{_MARK}"
        is_seen = git.ask("ls-files", "--cached", "--others", "--exclude-standard", "--", f":(literal){mark}")
        if is_seen and git.ask("cat-file", "-e", f"HEAD:{mark}") is None:
            return folder
    return None


def ignore_environment(workspace: Workspace, folder: str) -> None:
    """Its files stay where they are."""
    file, line = workspace.root / ".gitignore", f"{folder}/".encode()
    if file.is_symlink():
        raise PcheckError(f".gitignore is a link, and was left as it is. {cure(folder)}")
    lines = file.read_bytes() if file.exists() else b""
    if line not in lines.splitlines():
        write_atomically(file, lines + (b"\n" if lines and not lines.endswith(b"\n") else b"") + line + b"\n")
    if workspace.git:
        path = f":(literal){workspace.trees.prefix}{folder}"
        workspace.git.run("rm", "-rqf", "--cached", "--ignore-unmatch", "--", path)
