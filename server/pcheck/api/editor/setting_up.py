"""What an editor needs to know to start from nothing: the layouts to choose from, the hook, and the report's file."""

from functools import lru_cache
from pathlib import Path

from pcheck import api
from pcheck.api.editor.view import View
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import digest
from pcheck.host.files import Stamp, stamp
from pcheck.host.git import Git
from pcheck.host.store import cache_folder, keep_newest
from pcheck.host.writing import write_atomically
from pcheck.psm.decisions.steps import LOGS
from pcheck.psm.hooks.places import program_folder_file
from pcheck.psm.hooks.state import HookStatus, hook_status
from pcheck.psm.model import FIRST_COMMIT

_MOST_REPORTS = 10
_MOST_FILES_TO_PICK_FROM = 100


def layout_choices(view: View) -> dict[str, str]:
    """The name of each protocol that can start a project, by a label for it. There are none if the root has its own."""
    catalog = view.workspace.catalog
    if any(protocol.documents for protocol in catalog.applicable):
        return {}
    protocols = [each for each in map(catalog.named, catalog.names) if each.documents and each.default]
    protocols.sort(key=lambda each: len(each.gates))  # The simplest comes first.
    return {f"{each.name}: {each.description}": each.name for each in protocols}


def commands_to_trust(view: View) -> list[str]:
    return view.workspace.commands()


def has_commit(view: View) -> bool:
    return view.workspace.trees.commit("HEAD") is not None


def start_repository(root: Path) -> None:
    """Makes an empty first commit, and a repository if there is none. Whatever is staged stays out of it."""
    git = Git.around(root)
    if not git:
        git = Git(root, root / ".git")
        git.run("init", "-q")
    git.run(*FIRST_COMMIT)


def hook_of(workspace: Workspace) -> HookStatus | None:
    """None where git cannot be asked. Asking is slow, so it is done again only when one of the hook's files changes."""
    git = workspace.git
    if not (git and git.trusted):
        return None
    hooks = (git.common_folder / "hooks/pre-commit", git.top / ".husky/pre-commit")
    paths = (git.common_folder / "config", program_folder_file(git), *hooks)
    for path in paths:
        workspace.files.watch(path)
    return _hook_status(workspace.root, tuple(map(stamp, paths)))


@lru_cache(maxsize=16)
def _hook_status(root: Path, _stamps: tuple[Stamp, ...]) -> HookStatus | None:
    git = Git.around(root)
    return hook_status(git, root) if git else None


def evidence_choices(view: View) -> list[str]:
    """The logs in the root, and the files that the cycle's checks read."""
    checks = view.cycle_protocol.checks.values() if view.cycle_protocol else ()
    wanted = (*LOGS, *(pattern for check in checks for pattern in check.reads))
    files = view.workspace.files
    found = dict.fromkeys(
        path for pattern in wanted if not patterns.fault(pattern) for path in files.find(pattern)
    )
    return [path for path in found if not files.is_folder(path)][:_MOST_FILES_TO_PICK_FROM]


def write_trace_report(root: Path, *, trusted: bool) -> Path:
    """In the user's cache folder, so that it dirties no tree."""
    page = api.matrix_html(api.trace(root, trusted=trusted).matrix, root.name)
    path = cache_folder() / "reports" / f"trace-{digest(str(root))[:12]}.html"
    write_atomically(path, page.encode("utf-8", "replace"), 0o600)
    keep_newest(path.parent.iterdir(), _MOST_REPORTS)
    return path
