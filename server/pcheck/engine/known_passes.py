"""Where no command may run, a passing run of the same tests on the same content answers for them.

So a proof, the editor and the terminal agree, whichever of them ran the tests.
"""

from pcheck.engine.workspace import Workspace
from pcheck.formats.text import digest
from pcheck.host.files import stamp
from pcheck.model.cached import cached_property
from pcheck.model.testruns import Run, RunOutcome


class KnownPasses:
    """It looks at the working tree once. What it imports late is slow to load, and most often not needed."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._git = workspace.git if workspace.may_run_git else None
        self._runs: dict[str, Run | None] = {}
        if self._git:
            workspace.files.watch(self._git.test_results)

    @property
    def is_relied_on(self) -> bool:
        return any(self._runs.values())

    @cached_property
    def mark(self) -> str:
        """Changes whenever an answer of `run_of` may."""
        if not (self._git and self._content):
            return ""
        from pcheck.engine.results import manner_key

        return digest(self._content, manner_key(self._workspace), repr(stamp(self._git.test_results)))

    def run_of(self, command: str) -> Run | None:
        if self._git and self._content and command not in self._runs:
            from pcheck.engine.results import manner_key
            from pcheck.testing.results import ResultKey, ResultStore

            known = ResultStore(self._git).get(ResultKey(self._content, manner_key(self._workspace, command)))
            self._runs[command] = known.run if known and known.run.outcome is RunOutcome.GREEN else None
        return self._runs.get(command)

    @cached_property
    def _content(self) -> str | None:
        if not (self._git and self._git.test_results.is_dir()):
            return None
        from pcheck.engine.results import working_content

        return working_content(self._workspace)
