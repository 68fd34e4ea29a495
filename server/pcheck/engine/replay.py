"""Proves a commit's claim again, by running its tests on the parent's code and on its own."""

import os
from dataclasses import replace

from pcheck.engine.content import Snapshot
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.trailers import Claim
from pcheck.formats.wording import series
from pcheck.host.history import Commit, scratch_checkout
from pcheck.model.checks import Tests
from pcheck.model.cycles import Evidence, RedTest
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.psm import redtests
from pcheck.psm.steps import StepJudge

Verdict = tuple[Outcome, str]


class _CannotRunError(Exception):
    pass


def replay(
    workspace: Workspace, commit: Commit, claim: Claim, protocol: Protocol, options: Options
) -> Verdict:
    steps = {
        name: s
        for name, s in protocol.evidence.items()
        if isinstance(protocol.checks.get(s.check or ""), Tests)
    }
    if not steps:
        return Outcome.UNDECIDED, f"{protocol.name} runs no tests, so there is nothing to replay"
    last = list(steps)[-1]
    run = _Replay(workspace, commit, protocol, str(steps[last].check), options)
    try:
        if claim.red:
            return run.red_alone(claim.red)
        if any(step.expect == "fail" for step in steps.values()):
            return run.red_to_green(claim.tests)
        return run.green_to_green(last)
    except _CannotRunError as error:
        return Outcome.UNDECIDED, f"its tests could not be run: {error}"


class _Replay:
    def __init__(
        self, workspace: Workspace, commit: Commit, protocol: Protocol, check: str, options: Options
    ) -> None:
        self.workspace, self.commit, self.protocol, self.check, self.options = (
            workspace,
            commit,
            protocol,
            check,
            options,
        )
        self.content = Snapshot(workspace.trees, commit.id, protocol)
        self.parent = workspace.trees.of(commit.parent)

    def red_alone(self, names: tuple[str, ...]) -> Verdict:
        if passing := self._not_red(names, self._run(self.commit.id)):
            return Outcome.FAIL, f"{series(passing, most=3)} is claimed to be red, but does not fail"
        return Outcome.PASS, "its new tests fail, as claimed"

    def red_to_green(self, names: tuple[str, ...]) -> Verdict:
        if not names:
            return Outcome.FAIL, "its trailer names no test that went from red to green"
        own = self._run(self.commit.id)
        if own.outcome is not RunOutcome.GREEN:
            return Outcome.FAIL, f"its tests do not pass: {own.summary}"
        passed = Run.of(case for case in own.cases if case.status is Status.PASSED)
        if absent := [
            n for n in names if not redtests.cases_of(_named(n), passed, self.content.read, loosely=True)
        ]:
            return Outcome.FAIL, f"{series(absent, most=3)} is not among the tests that pass"
        code = self._code()
        if any(_named(name).file in code for name in names):
            return (
                Outcome.UNDECIDED,
                "its tests are in the files that it changes, so the parent's code cannot run them",
            )
        if passing := self._not_red(names, self._run(self.commit.id, undone=code)):
            return Outcome.FAIL, f"{series(passing, most=3)} does not fail on the parent's code"
        return Outcome.PASS, "its tests fail on the parent's code and pass on its own"

    def green_to_green(self, step: str) -> Verdict:
        if not self.commit.parent:
            return Outcome.FAIL, "it has no parent on which the tests could have passed"
        before, after = self._run(self.commit.parent), self._run(self.commit.id)
        for whose, run in (("the parent", before), ("it", after)):
            if run.outcome is not RunOutcome.GREEN:
                return Outcome.FAIL, f"the tests do not pass on {whose}: {run.summary}"
        if not self._code():  # Retiring or merging tests can break nothing.
            return Outcome.PASS, "it changes only tests, which pass on the parent and on it"
        passed = tuple((case.file, case.name) for case in before.cases if case.status is Status.PASSED)
        earlier = {
            self.protocol.evidence[step].same_tests or "": Evidence(
                "the parent", self.parent, None, "", passed=passed
            )
        }
        if objection := next(StepJudge(self.protocol, earlier, self.content).tests(step, after), None):
            return Outcome.FAIL, objection.message
        return Outcome.PASS, "the same tests pass on the parent and on it"

    def _code(self) -> list[str]:
        changed = self.content.needing_cycle(self.parent)
        return [path for path in changed if not patterns.matches(self.protocol.test_files, path)]

    def _not_red(self, names: tuple[str, ...], run: Run) -> list[str]:
        red = Run.of(
            Case(test.name, Status.FAILED, test.file) for test in redtests.red_tests(run, self.content.read)
        )
        return [
            name
            for name in names
            if not redtests.cases_of(_named(name), red, self.content.read, loosely=True)
        ]

    def _run(self, commit: str, undone: list[str] | None = None) -> Run:
        git = self.workspace.trees.git
        inner = self.workspace.root.relative_to(git.top)
        with scratch_checkout(git, self.workspace.root, commit) as scratch:
            root = scratch.top / inner
            if undone:
                listing = os.fsencode("\0".join((inner / path).as_posix() for path in undone))
                restore = (
                    "restore",
                    f"--source={self.parent}",
                    "--pathspec-from-file=-",
                    "--pathspec-file-nul",
                )
                scratch.run("--literal-pathspecs", *restore, given=listing)
            # An editable install would otherwise import the user's checkout.
            python_path = os.pathsep.join(
                filter(None, (str(root), str(root / "src"), os.environ.get("PYTHONPATH")))
            )
            options = replace(self.options, commands=True, variables={"PYTHONPATH": python_path})
            (result,) = (
                Evaluation(Workspace(root), options).report(Subject(self.protocol, None), [self.check]).checks
            )
        if not result.run:
            raise _CannotRunError(result.reason)
        return result.run


def _named(name: str) -> RedTest:
    file, _, rest = name.partition("::")
    file, rest = (file, rest) if rest and "." in file else ("", name)
    return RedTest(file, rest, Case(rest, Status.FAILED).leaf, None)
