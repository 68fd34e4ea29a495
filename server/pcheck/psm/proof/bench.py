"""Lays content out in the scratch checkout, and runs the tests on what it holds."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from pathlib import Path

from pcheck.checks import shell
from pcheck.checks.context import Context, UndecidedError
from pcheck.checks.tests import run_suite, together
from pcheck.engine.options import Options
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import excerpt, series
from pcheck.host.files import Files
from pcheck.host.process import OUTPUT_LINES, last_lines
from pcheck.host.temporary import TemporaryFolder
from pcheck.model.cached import cached_property
from pcheck.model.checks.commands import Tests
from pcheck.model.protocol import TEST_COMMAND
from pcheck.model.testids import TestId
from pcheck.model.testruns import Run, RunOutcome, Status
from pcheck.psm.proof.model import CannotProveError
from pcheck.psm.proof.rules import Rules
from pcheck.testing import script_steps
from pcheck.testing.commands import SuiteCommand
from pcheck.testing.go_building import without_debug_information, without_vet
from pcheck.testing.launchers import content
from pcheck.testing.lines import Measurement
from pcheck.testing.packages import Suite, suites
from pcheck.testing.results import SuiteResult
from pcheck.testing.runners import NONE_FOUND
from pcheck.testing.scratch import ScratchCheckout, ScratchError
from pcheck.testing.selection import narrowed, stopping_early


@dataclass(frozen=True)
class Bench:
    """What the proofs of one command share."""

    workspace: Workspace
    scratch: ScratchCheckout
    options: Options
    is_about_now: bool = True
    """The new version is what the user has built, so their build output comes along."""


class SetupError(UndecidedError):
    """The `test_setup` command failed."""


class Checkout:
    def __init__(self, bench: Bench, rules: Rules, commit: str, changed: Collection[str]) -> None:
        """`commit` is HEAD in the checkout, and the `changed` paths say which packages to test."""
        self._bench, self._rules, self._commit, self._changed = bench, rules, commit, changed
        self._laid_out: str | None = None
        self._suites_laid_out: list[Suite] | None = None
        self._waiting_work: list[Callable[[], None]] = []

    @cached_property
    def suites(self) -> list[Suite]:
        """Those that are run, as the working tree has them."""
        return self._suites(self._bench.workspace.files)

    def lay_out(self, tree: str, *, may_be_used: bool = False) -> ScratchCheckout:
        """One that `may_be_used` still holds what the last run on that content has left behind."""
        if may_be_used and tree == self._laid_out:
            return self._bench.scratch
        bench, self._laid_out, self._suites_laid_out = self._bench, tree, None
        try:
            bench.scratch.lay_out(bench.workspace.trees, tree, self._commit, is_current=bench.is_about_now)
        except ScratchError as error:
            raise CannotProveError("cannot-run", str(error), "Put that right, and prove it again.") from None
        return bench.scratch

    def run(
        self,
        only: Collection[TestId] | None = None,
        timeout: float | None = None,
        *,
        lines_of: Collection[str] = (),
        stops_early: bool = False,
        quickly: bool = False,
    ) -> SuiteResult:
        """Runs the tests on whatever the checkout holds, and keeps no result. It may raise UndecidedError."""
        root, started = self._bench.scratch.root, time.monotonic()
        check = replace(self._rules.check, timeout=timeout or self._rules.check.timeout)
        self._set_up(root, check)
        found = self._suites_laid_out = self._suites_laid_out or self._suites(Files(root))
        results = []
        for suite in found:
            inner = [
                each.folder for each in found if each.folder.startswith(suite.folder) and each is not suite
            ]
            paths = [path for path in lines_of if not path.startswith(tuple(inner))]
            results.append(self._run_suite(suite, check, only, paths, stops_early, quickly))
        if not results:
            return SuiteResult(Run(RunOutcome.EMPTY, note=NONE_FOUND), asked_lines_of=tuple(lines_of))
        run = together([result.run for result in results])
        output = next(result.output for result in results if result.run.outcome is run.outcome)
        lines = {path: each for result in results for path, each in result.lines.items()}
        seconds = time.monotonic() - started
        return SuiteResult(run, last_lines(output, OUTPUT_LINES), tuple(lines_of), lines, seconds=seconds)

    def during_next_run(self, work: Callable[[], None]) -> None:
        """Has pcheck do this once the command has started. It must leave the checkout alone."""
        self._waiting_work.append(work)

    def require_submodules(self) -> None:
        """A failure says nothing about the change if part of the code was left out."""
        if missing := self._bench.scratch.missing_submodules:
            message = f"This clone lacks the commit of the submodule {series(missing)}"
            raise CannotProveError(
                "cannot-run", message, "Run `git submodule update --init`, or commit its work."
            )

    def _suites(self, files: Files) -> list[Suite]:
        line = self._rules.check.run
        if TEST_COMMAND not in line:
            return [Suite("", (line,))]
        return [
            Suite(suite.folder, tuple(line.replace(TEST_COMMAND, each) for each in suite.lines))
            for suite in suites(files, self._changed)
        ]

    def _set_up(self, root: Path, check: Tests) -> None:
        setup = self._rules.setup
        if setup and (done := shell.run(setup, check, self._context(root))).exit_code:
            message = f"The set-up command `{excerpt(setup)}` exited with {done.exit_code}"
            raise SetupError(message, 'Correct "test_setup", or what it needs.', output=done.output)

    def _run_suite(
        self,
        suite: Suite,
        check: Tests,
        only: Collection[TestId] | None,
        lines_of: Collection[str],
        stops_early: bool,
        quickly: bool,
    ) -> SuiteResult:
        """A package's runner knows paths from its own folder, and the result has them from the root."""
        root, folder = self._bench.scratch.root, suite.folder
        chosen = [
            TestId.of(test.file.removeprefix(folder), test.name)
            for test in only or ()
            if test.file.startswith(folder) or not test.file
        ]
        if only is not None and not chosen:
            return SuiteResult(Run(RunOutcome.EMPTY))
        paths = [path.removeprefix(folder) for path in lines_of if path.startswith(folder)]
        if quickly:
            suite = self._without_linters(suite)
        with (
            TemporaryFolder() as lists,
            Measurement(root / folder, paths, self._rules.coverage_report) as measurement,
        ):

            def adapt(command: SuiteCommand) -> SuiteCommand:
                command = command.with_pytest_options("--maxfail=0")  # An old failure must not hide the rest.
                command = stopping_early(command) if stops_early else command
                command = narrowed(command, chosen, lists, quickly=quickly) if chosen else command
                command = without_vet(command) if quickly else command
                return without_debug_information(measurement.adapt(command))

            run, output = run_suite(suite.lines, check, self._context(root / folder), adapt)
        lines = {folder + path: each for path, each in measurement.results().items()}
        # A runner reports the tests whose titles were not chosen as skipped, which they are not.
        ran = [case for case in run.cases if not (quickly and chosen and case.status is Status.SKIPPED)]
        cases = tuple(replace(case, file=case.file and folder + case.file) for case in ran)
        return SuiteResult(replace(run, cases=cases), output, lines=lines)

    def _without_linters(self, suite: Suite) -> Suite:
        """They have passed on the new code, and what they say of a mixture of two versions does not matter."""
        scratch, path = self._bench.scratch, f"{suite.folder}package.json"
        manifest = content(Files(scratch.root), path)
        if (lighter := script_steps.manifest_without_linters(manifest)) != manifest:
            scratch.write({path: lighter})
        lines = (script_steps.line_without_linters(line, manifest) for line in suite.lines)
        return replace(suite, lines=tuple(lines))

    def _context(self, folder: Path) -> Context:
        return Context(
            Files(folder),
            self._rules.protocol,
            None,
            self._bench.options.cancel,
            variables=self._bench.scratch.variables_in(folder),
            meanwhile=self._do_waiting_work,
        )

    def _do_waiting_work(self) -> None:
        while self._waiting_work:
            self._waiting_work.pop()()
