"""Test results by content, which proofs, checks, the editor and the trace all share."""

from collections.abc import Callable
from contextlib import suppress

from pcheck import __version__
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.text import digest
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Result
from pcheck.model.testruns import Run, RunOutcome
from pcheck.testing.environments import installed_marks
from pcheck.testing.file_roles import is_test_data
from pcheck.testing.results import ResultKey, ResultStore, SuiteResult


def content_key(workspace: Workspace, tree: str, protocol: Protocol) -> str:
    """It changes with any file that is not exempt, or that a test may read all the same."""
    objects = workspace.trees.objects(tree)
    content = (
        f"{path} {each}"
        for path, each in objects.items()
        if not patterns.matches(protocol.exempt, path) or is_test_data(path, protocol)
    )
    return digest(workspace.trees.prefix, *content)


def manner_key(workspace: Workspace, *settings: str) -> str:
    """It changes with the way that the tests are run, and when a package is installed or removed."""
    return digest(__version__, *installed_marks(workspace.root), *filter(None, settings))


def known_runs(workspace: Workspace) -> list[Run]:
    """Every stored run on the working tree's content, however it was made, the newest first."""
    if not (workspace.git and workspace.may_run_git):
        return []
    store = ResultStore(workspace.git)
    workspace.files.watch(store.folder)
    content = None if store.is_empty else working_content(workspace)
    return [result.run for result in store.about(content)] if content else []


def keeping_result(workspace: Workspace, command: str, run_tests: Callable[[], Result]) -> Result:
    """Runs tests in the working tree, and stores their result unless the content changed meanwhile."""
    before = working_content(workspace)
    result = run_tests()
    if workspace.git and result.run and result.run.cases and before and before == working_content(workspace):
        stored = SuiteResult(result.run, result.output, may_be_reused=result.run.outcome is RunOutcome.GREEN)
        ResultStore(workspace.git).put(ResultKey(before, manner_key(workspace, command)), stored)
    return result


def working_content(workspace: Workspace) -> str | None:
    if workspace.git and workspace.may_run_git:
        with suppress(PcheckError):
            return content_key(workspace, workspace.trees.working(), workspace.catalog.for_cycle(None))
    return None
