"""What a coding agent should hear about. Nothing here calls a model or runs a test."""

from contextlib import suppress
from pathlib import Path

from pcheck.api.workspaces import engine_options, open_workspace
from pcheck.config.sources import YAML_SUFFIXES
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import NoProtocolError
from pcheck.formats import patterns
from pcheck.formats.text import digest, is_markdown
from pcheck.host.files import stamp
from pcheck.host.store import RememberedKey
from pcheck.model.errors import PcheckError
from pcheck.model.report import Report
from pcheck.psm.cycles import Cycles
from pcheck.psm.hooks.state import hook_status
from pcheck.psm.model import CycleStatus, State

_TOLD = "told"
_MOST_DOCUMENTS = 20


def reports_after_edits(paths: list[Path]) -> list[Report]:
    """For each project that the documents belong to, up to its first open gate."""
    reports: list[Report] = []
    for path in paths[:_MOST_DOCUMENTS]:
        if not path.parent.is_dir():
            continue
        workspace = open_workspace(path.parent, trusted=True)
        with suppress(NoProtocolError):
            relative = workspace.files.relative(path.parent.resolve() / path.name)
            if subject := relative and Projects(workspace, workspace.protocols()).of_path(relative):
                report = Evaluation(workspace, engine_options()).report(subject, until_open=True)
                if report not in reports:
                    reports.append(report)
    return reports


def unseen_documents(folder: Path, session: str) -> list[Path]:
    """Uncommitted documents that the agent has not been told about as they now are."""
    git = open_workspace(folder, trusted=True).git
    return [path for path in git.changes() if is_markdown(path) and mark_seen(session, path)] if git else []


def mark_seen(session: str, path: Path) -> bool:
    """Returns whether the file, as it is now, was new to this session."""
    return _is_new(session, str(path), repr(stamp(path)))


def is_extended_by_protocol(path: Path) -> bool:
    """Whether a protocol of the root that holds this path names it in `extends`."""
    if path.suffix not in YAML_SUFFIXES:
        return False
    try:
        path = path.resolve()
        workspace = open_workspace(next(folder for folder in path.parents if folder.is_dir()))
        return any((workspace.root / each).resolve() == path for each in workspace.catalog.extended_paths)
    except (PcheckError, OSError, ValueError, RuntimeError):  # The last is a loop of links.
        return False


def is_in_repository(folder: Path) -> bool:
    return open_workspace(folder).git is not None


def unfinished_cycle(folder: Path, session: str) -> CycleStatus | None:
    """A declared cycle that is not verified, once for each state that it reaches."""
    workspace = open_workspace(folder, trusted=True)
    if not workspace.git:
        return None
    status = Cycles(workspace, engine_options()).status()
    if status.state is State.VERIFIED or not status.cycle.declared_at:
        return None
    state = digest(str(workspace.root), str(status.cycle.renewed_at), status.state, *status.waiting)
    return status if _is_new(session, state) else None


def unproven_code(folder: Path, session: str) -> list[str]:
    """Uncommitted code that the git hook would refuse for lack of a proof, once for each state that it is in."""
    workspace = open_workspace(folder, trusted=True)
    if not workspace.git or hook_status(workspace.git, workspace.root).problem:
        return []
    if Cycles(workspace, engine_options()).status().state is not State.UNINITIALIZED:
        return []
    trees, exempt = workspace.trees, workspace.catalog.for_cycle(None).exempt
    content = trees.changed_objects(trees.head, trees.working())
    code = {path: name for path, name in content.items() if not patterns.matches(exempt, path)}
    return list(code) if code and _is_new(session, str(workspace.root), repr(code)) else []


def _is_new(*key: str) -> bool:
    remembered = RememberedKey(_TOLD, *key)
    was_known = bool(remembered)
    remembered.add()
    return not was_known
