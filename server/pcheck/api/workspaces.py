"""What every use case starts with: the root, whether git may run in it, and the engine's options."""

import functools
import logging
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from pcheck.api.control import Control
from pcheck.engine import root
from pcheck.engine.options import Options
from pcheck.engine.workspace import Workspace
from pcheck.model.checks.commands import Properties, Verified
from pcheck.model.errors import PcheckError
from pcheck.model.report import Result

if TYPE_CHECKING:
    from pcheck.checks.context import Context

logger = logging.getLogger(__name__)
Folder = str | os.PathLike[str]


def find_root(folder: Folder = ".") -> Path:
    """The root that a folder belongs to; the folder itself if nothing above it marks one."""
    start = Path(folder).resolve()
    return root.find_root(start) or start


def open_workspace(folder: Folder, *, trusted: bool = False) -> Workspace:
    """git does not run in it unless it is `trusted`."""
    if not Path(folder).is_dir():
        raise PcheckError(f"{folder} is not a folder")
    workspace = Workspace(find_root(folder), may_run_git=trusted)
    logger.debug("The root is %s", workspace.root)
    return workspace


def open_for_git(folder: Folder, *, trusted: bool) -> Workspace:
    """For a use case that is better with git: it may run if the caller trusts the folder, or the user already has."""
    workspace = open_workspace(folder, trusted=trusted)
    if not trusted and (workspace.is_trusted() or has_evidence_from_here(workspace)):
        return workspace.with_git_allowed()
    return workspace


def has_evidence_from_here(workspace: Workspace) -> bool:
    from pcheck.psm.cycles import Cycles

    return workspace.git is not None and Cycles(workspace).has_evidence_from_here()


def engine_options(
    control: Control | None = None,
    *,
    commands: bool = False,
    model: bool = False,
    cache: bool = True,
) -> Options:
    control = control or Control()
    return Options(
        commands=commands,
        model=model,
        cache=cache,
        evaluators={Properties.type: _evaluate_properties, Verified.type: _verified_evaluator()},
        cancel=control.cancel,
        progress=control.progress,
    )


def _evaluate_properties(workspace: Workspace, name: str, check: Properties, context: "Context") -> Result:
    from pcheck.pgs.loop import evaluate_properties  # Most repositories never need PGS.

    return evaluate_properties(workspace, name, check, context)


def _verified_evaluator() -> Callable[[Workspace, str, Verified, "Context"], Result]:
    """It is loaded on first use, since most runs trace nothing."""

    @functools.cache
    def loaded() -> Callable[[Workspace, str, Verified, "Context"], Result]:
        from pcheck.engine.tracing.verified import VerifiedEvaluator

        return VerifiedEvaluator()

    return lambda *arguments: loaded()(*arguments)
