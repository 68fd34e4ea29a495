"""The results of commands that an editor has run, kept for as long as the content is the same."""

from dataclasses import dataclass
from pathlib import Path

from pcheck.engine.evaluation import RunKey
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import is_markdown
from pcheck.model.report import Result


@dataclass(frozen=True)
class RememberedRun:
    key: RunKey
    result: Result
    watched: tuple[str, ...]
    changes: dict[Path, str]
    """How the worktree differed from HEAD when the command ended."""


def depends_on(watched: tuple[str, ...], path: str) -> bool:
    """A test run may depend on any code, but not on prose that it does not watch.

    A command that watches nothing, such as the clean-tree check, gives no hint and may depend on anything.
    """
    is_prose = is_markdown(path) or path.startswith(".pcheck/signoffs/")
    return not watched or not is_prose or patterns.matches(watched, path)


def changes_in(workspace: Workspace) -> dict[Path, str]:
    return workspace.git.changes() if workspace.git and workspace.may_run_git else {}


def lapsed(workspace: Workspace, memories: list[RememberedRun]) -> list[RememberedRun]:
    now = changes_in(workspace) if memories else {}

    def has_lapsed(memory: RememberedRun) -> bool:
        differing = {path for path, _ in memory.changes.items() ^ now.items()}
        return any(
            depends_on(memory.watched, workspace.files.relative(path) or path.name) for path in differing
        )

    return list(filter(has_lapsed, memories))
