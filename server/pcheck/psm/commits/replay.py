"""Proves a commit's claim again, by running its tests on the parent's code and on its own."""

from dataclasses import replace

from pcheck.engine.evaluation import Evaluation
from pcheck.engine.options import Options
from pcheck.engine.projects import Subject
from pcheck.engine.workspace import Workspace
from pcheck.formats import patterns
from pcheck.formats.wording import series
from pcheck.host.history import Commit
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.psm.commits.claims import Claim, read_reasons
from pcheck.psm.commits.model import Verdict
from pcheck.psm.content import Snapshot
from pcheck.psm.decisions import redtests
from pcheck.psm.decisions.steps import StepJudge
from pcheck.psm.model import Evidence, RedTest
from pcheck.psm.proof.bench import Bench
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.old_failures import without_old_failures
from pcheck.psm.proof.prover import prove
from pcheck.testing.scratch import ScratchCheckout, ScratchError


class _CannotRunError(Exception):
    """The tests gave no result that says anything about the commit."""


class Replaying:
    """The replays of one audit, which share a scratch checkout."""

    def __init__(self, scratch: ScratchCheckout, options: Options) -> None:
        self.scratch, self.options = scratch, options

    def bench(self, workspace: Workspace) -> Bench:
        return Bench(workspace, self.scratch, self.options, is_about_now=False)

    def cycle(self, workspace: Workspace, commit: Commit, claim: Claim, protocol: Protocol) -> Verdict:
        steps = {name: step for name, step in protocol.evidence.items() if protocol.runs_tests_for(name)}
        if not steps:
            return Verdict(Outcome.UNDECIDED, f"{protocol.name} runs no tests, so there is nothing to replay")
        last = list(steps)[-1]
        runs = _Replay(workspace, commit, protocol, str(steps[last].check), self)
        try:
            if claim.red:
                return runs.red_alone(claim.red)
            if any(step.expect == "fail" for step in steps.values()):
                return runs.red_to_green(claim.tests)
            return runs.green_to_green(last)
        except (_CannotRunError, ScratchError) as error:
            return Verdict(Outcome.UNDECIDED, f"its tests could not be run: {error}", runs.output)

    def proof(self, workspace: Workspace, commit: Commit) -> Verdict:
        """From the commit's content and its reasons alone."""
        if not commit.parent:
            return Verdict(Outcome.UNDECIDED, "it has no parent to compare it with")
        proof = prove(self.bench(workspace), commit.parent, commit.id, read_reasons(commit.message))
        return Verdict(proof.outcome, proof.summary, proof.output)


class _Replay:
    def __init__(
        self, workspace: Workspace, commit: Commit, protocol: Protocol, check: str, replaying: Replaying
    ) -> None:
        self.workspace = workspace
        self.trees = workspace.trees
        self.commit = commit
        self.protocol = protocol
        self.check = check
        self.replaying = replaying
        self.content = Snapshot(self.trees, commit.id, protocol)
        self.parent = self.trees.of(commit.parent)
        self.output = ""
        """Of the last run."""
        self.excused: list[TestId] = []
        """The tests that failed on the parent too, or are flaky."""

    def red_alone(self, names: tuple[str, ...]) -> Verdict:
        if passing := self._not_red(names, self._run(self.commit.id, self.commit.id)):
            return Verdict(Outcome.FAIL, f"{series(passing, most=3)} is claimed to be red, but does not fail")
        return Verdict(Outcome.PASS, "its new tests fail, as claimed")

    def red_to_green(self, names: tuple[str, ...]) -> Verdict:
        if not names:
            return Verdict(Outcome.FAIL, "its trailer names no test that went from red to green")
        own = self._run_expecting_green(self.commit.id, names)
        if own.outcome is not RunOutcome.GREEN:
            return Verdict(Outcome.FAIL, f"its tests do not pass: {own.summary}", self.output)
        if absent := self._not_among(names, [case for case in own.cases if case.status is Status.PASSED]):
            return Verdict(Outcome.FAIL, f"{series(absent, most=3)} is not among the tests that pass")
        code = self._code()
        if any(TestId(name).file in code for name in names):
            reason = "its tests are in the files that it changes, so the parent's code cannot run them"
            return Verdict(Outcome.UNDECIDED, reason)
        with_old_code = self.trees.mixed(self.commit.id, self.parent, code)
        if passing := self._not_red(names, self._run(with_old_code, self.commit.id)):
            return Verdict(Outcome.FAIL, f"{series(passing, most=3)} does not fail on the parent's code")
        return Verdict(Outcome.PASS, "its tests fail on the parent's code and pass on its own")

    def green_to_green(self, step: str) -> Verdict:
        if not self.commit.parent:
            return Verdict(Outcome.FAIL, "it has no parent on which the tests could have passed")
        before = self._run_expecting_green(self.commit.parent)
        if before.outcome is not RunOutcome.GREEN:
            return Verdict(
                Outcome.FAIL, f"the tests do not pass on the parent: {before.summary}", self.output
            )
        # The parent has shown that the tests can run here, so whatever stops them now is the commit's doing.
        after = self._without_old_failures(self._run(self.commit.id, self.commit.id), self.commit.id)
        if after.outcome is not RunOutcome.GREEN:
            self._require_submodules()
            return Verdict(Outcome.FAIL, f"the tests do not pass on it: {after.summary}", self.output)
        if not self._code():  # Retiring or merging tests can break nothing.
            return Verdict(Outcome.PASS, "it changes only tests, which pass on the parent and on it")
        earlier = Evidence("the parent", self.parent, None, "", passed=before.passed_ids)
        judge = StepJudge(
            self.protocol, {self.protocol.evidence[step].same_tests or "": earlier}, self.content
        )
        if objection := next(judge.tests(step, after, self.excused), None):
            return Verdict(Outcome.FAIL, objection.message)
        return Verdict(Outcome.PASS, "the same tests pass on the parent and on it")

    def _code(self) -> list[str]:
        changed = self.content.needing_cycle(self.parent)
        return [path for path in changed if not patterns.matches(self.protocol.test_files, path)]

    def _not_among(self, names: tuple[str, ...], cases: list[Case]) -> list[str]:
        run = Run.of(cases)
        claimed = (RedTest(test.file, test.name) for test in map(TestId, names))
        return [
            test.id for test in claimed if not redtests.cases_of(test, run, self.content.read, loosely=True)
        ]

    def _not_red(self, names: tuple[str, ...], run: Run) -> list[str]:
        """A run that broke off before it reached a test has not shown that the test passes."""
        self._require_submodules()
        red = [
            Case(test.name, Status.FAILED, test.file) for test in redtests.red_tests(run, self.content.read)
        ]
        not_red = self._not_among(names, red)
        reached = [case for case in run.cases if case.status is not Status.UNLOADED]
        has_broken_off = run.outcome in (RunOutcome.ERROR, RunOutcome.INCOMPLETE)
        if not_red and has_broken_off and self._not_among(tuple(not_red), reached) == not_red:
            raise _CannotRunError(run.summary)
        return not_red

    def _run_expecting_green(self, commit: str, claimed: tuple[str, ...] = ()) -> Run:
        """Only a test that ran and failed counts against the commit. The rest may be this machine's doing."""
        run = self._without_old_failures(self._run(commit, commit), commit, claimed)
        if run.outcome is not RunOutcome.GREEN:
            self._require_submodules()
            failures = [case for case in run.cases if case.status is Status.FAILED]
            if all(map(redtests.is_missing_module, failures)):
                raise _CannotRunError("a module that they import is missing" if failures else run.summary)
        return run

    def _without_old_failures(self, run: Run, commit: str, claimed: tuple[str, ...] = ()) -> Run:
        if not self.commit.parent or not run.passed:
            return run
        bench = self.replaying.bench(self.workspace)
        change = Change(self.trees, self.commit.parent, commit, self.protocol)
        rest = without_old_failures(
            bench, self.protocol, self.check, change, run, lambda case: case.id in claimed
        )
        self.excused += rest.set_aside
        return rest.run

    def _require_submodules(self) -> None:
        if missing := self.replaying.scratch.missing_submodules:
            raise _CannotRunError(
                f"this clone lacks the commit of the submodule {series(missing)}; run `git submodule update --init`"
            )

    def _run(self, tree: str, commit: str) -> Run:
        scratch, self.output = self.replaying.scratch, ""
        root = scratch.lay_out(self.trees, tree, commit)
        options = replace(self.replaying.options, commands=True, variables=scratch.variables)
        (result,) = (
            Evaluation(Workspace(root), options).report(Subject(self.protocol, None), [self.check]).checks
        )
        self.output = result.output
        if not result.run:
            raise _CannotRunError(result.reason)
        return result.run
