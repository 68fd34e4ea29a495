"""Gathers evidence: by running a step's check, from a submitted file, or by verifying what was submitted."""

from dataclasses import replace
from pathlib import Path

from pcheck.formats.wording import series, suggestion
from pcheck.host.files import stamp
from pcheck.model.errors import PcheckError, RefusedError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Outcome, Report
from pcheck.model.testids import TestId
from pcheck.model.testruns import Case, Run, RunOutcome, Status
from pcheck.psm.content import Snapshot
from pcheck.psm.cycles import Cycles
from pcheck.psm.decisions import redtests, status
from pcheck.psm.decisions.events import before, is_final
from pcheck.psm.decisions.steps import StepJudge, gravest
from pcheck.psm.declarations import command_hash
from pcheck.psm.model import Cycle, Evidence, Objection, State
from pcheck.psm.proof.bench import Bench
from pcheck.psm.proof.change import Change
from pcheck.psm.proof.old_failures import SortedRun, without_old_failures
from pcheck.psm.submissions import Submission, read_submission, step_for
from pcheck.testing.places import located
from pcheck.testing.scratch import scratch_checkout


class EvidenceRecorder:
    def __init__(self, cycles: Cycles) -> None:
        self.cycles = cycles
        self.trees = cycles.trees
        self.report: Report | None = None
        """Of the last check that was evaluated, whether or not it was accepted."""

    def run(self, step: str | None) -> Evidence:
        cycle = self._open_cycle()
        assert cycle.declaration
        step = step or self.cycles.status(cycle).step or cycle.declaration.steps[-1]
        self._require_turn(cycle, step)
        if not self.cycles.protocol(cycle).evidence[step].check:
            return self._record(cycle, self._of_changes(cycle, step))
        return self._record(cycle, self._observed(cycle, step, {}))

    def add(self, path: Path, step: str | None) -> Evidence:
        cycle = self._open_cycle()
        protocol = self.cycles.protocol(cycle)
        submission = read_submission(path, self.cycles.workspace, protocol)
        step = step or step_for(submission, protocol, self.cycles.status(cycle))
        self._require_turn(cycle, step)
        if not protocol.evidence[step].check:
            return self._record(cycle, self._of_changes(cycle, step, submission.relative))
        if submission.run:
            return self._record(cycle, self._attested(cycle, step, submission, submission.run))
        return self._record(cycle, self._observed(cycle, step, submission.standing_in(protocol, step)))

    def verify(self) -> None:
        """Sees for itself whatever is submitted, out of date or yet to be checked on this content."""
        cycle = self._open_cycle()
        assert cycle.declaration
        protocol = self.cycles.protocol(cycle)
        for step in cycle.declaration.steps:
            cycle = self._open_cycle()
            holds, claim = step in self.cycles.status(cycle).provided, cycle.evidence.get(step)
            check = protocol.evidence[step].check
            is_due = not holds and check and (claim or not protocol.runs_command(check))
            if is_final(protocol, step) and (is_due or (holds and claim and claim.attested)):
                self._require_turn(cycle, step)
                self._record(cycle, self._observed(cycle, step, {}, claim if holds else None))
            elif is_due and not claim:
                self._record(cycle, self._observed(cycle, step, {}))
        now = self.cycles.status()
        if now.state is not State.VERIFIED:
            self._refuse(self.cycles.judge(now.cycle, self.trees.working()).tampering())
            raise RefusedError(f"not verified: there is no evidence for {series(now.waiting)}")

    def _open_cycle(self) -> Cycle:
        cycle = self.cycles.current()
        if cycle.violations:
            self.cycles.violate(cycle.violations[-1])
            raise RefusedError(status.violated(cycle).next.title)
        if not cycle.declaration:
            raise RefusedError(
                "no cycle is declared; `pcheck prove` needs none, and `pcheck declare` opens one"
            )
        if any(each.red for each in cycle.evidence.values()) and self.trees.commit("refs/stash"):
            objection = self.cycles.judge(cycle, tree := self.trees.working()).tampering()
            if objection and objection.violation and not self.cycles.broken_rule(cycle, tree):
                raise RefusedError(
                    "the red test is in a stash; run `git stash pop`, or `pcheck reset` for other work"
                )
        return cycle

    def _require_turn(self, cycle: Cycle, step: str) -> None:
        assert cycle.declaration
        protocol = self.cycles.protocol(cycle)
        if step not in protocol.evidence:
            raise PcheckError(f'{protocol.name} has no step "{step}"{suggestion(step, protocol.evidence)}')
        earlier = (name for name in before(protocol, step) if name in cycle.declaration.steps)
        if lacking := [
            name for name in earlier if protocol.evidence[name].check and name not in cycle.evidence
        ]:
            raise RefusedError(f"{step} comes after {series(lacking)}, which has no evidence")

    def _refuse(self, objection: Objection | None) -> None:
        if objection:
            if objection.violation:
                self.cycles.violate(objection.message)
            raise RefusedError(objection.message)

    def _blank(self, cycle: Cycle, step: str, tree: str, summary: str) -> Evidence:
        command = command_hash(self.cycles.workspace, self.cycles.protocol(cycle), step)
        return Evidence(step, tree, self.trees.commit("HEAD"), summary, command)

    def _of_changes(self, cycle: Cycle, step: str, path: str | None = None) -> Evidence:
        judge = self.cycles.judge(cycle, tree := self.trees.working())
        self._refuse(gravest(judge.changes(step, self.trees.head)))
        return self._blank(cycle, step, tree, path or "the changes so far")

    def _observed(
        self, cycle: Cycle, step: str, files: dict[str, str], claim: Evidence | None = None
    ) -> Evidence:
        """`claim` is a submitted log that this run must bear out."""
        protocol = self.cycles.protocol(cycle)
        definition, start = protocol.evidence[step], self.trees.working()
        options = replace(self.cycles.options, commands=True, substitutes=files)
        self.report = report = self.cycles.evaluate(cycle, step, options)
        self.cycles.require_unchanged(cycle)
        judge = self.cycles.judge(cycle, tree := self.trees.working())
        result = next((each for each in report.checks if each.run), None)
        run, summary = result.run if result else None, (result or report.checks[-1]).reason
        outcome = report.outcome
        excused: tuple[TestId, ...] = ()
        if run and (rest := self._without_old_failures(step, run, judge, tree)).set_aside:
            run, summary, excused = rest.run, rest.summary, rest.set_aside
            outcome = Outcome.PASS if run.outcome is RunOutcome.GREEN else Outcome.FAIL
        objections = [
            *(judge.tests(step, run, excused) if run else ()),
            *judge.changes(step, self.trees.head),
        ]
        self._refuse(next((objection for objection in objections if objection.violation), None))
        if outcome is not Outcome(definition.expect):
            if claim and run and run.outcome in (RunOutcome.RED, RunOutcome.ERROR):
                self._refuse(
                    Objection(
                        f"the log {claim.attested} says that the tests pass, but run again: {summary}", True
                    )
                )
            raise RefusedError(_unexpected_result(protocol, step, run, summary))
        # What the run itself creates, such as a snapshot file, is part of what was tested. An edit is not.
        during = Snapshot(self.trees, tree, protocol).needing_cycle(start)
        if edited := [
            p for p, kind in during.items() if kind != "A" and p in judge.content.changed_since(start)
        ]:
            raise RefusedError(f"{series(edited, most=5)} changed while {definition.check} ran; run it again")
        self._refuse(next(iter(objections), None))
        evidence = replace(
            self._blank(cycle, step, tree, summary), files={**self._files(cycle, step), **files}
        )
        return self._with_tests(evidence, run, judge) if run else evidence

    def _without_old_failures(self, step: str, run: Run, judge: StepJudge, tree: str) -> SortedRun:
        protocol, head = judge.protocol, self.trees.commit("HEAD")
        if not head or not protocol.runs_tests_for(step) or run.outcome is RunOutcome.GREEN:
            return SortedRun(run)
        definition, change = protocol.evidence[step], Change(self.trees, head, tree, protocol)
        earlier = judge.evidence.get(definition.same_tests or "")
        red = [
            case
            for test in (earlier.red if earlier else ())
            for case in redtests.cases_of(test, run, judge.content.read, loosely=True)
        ]
        if any(case.status is not Status.PASSED for case in red):
            return SortedRun(run)  # The step is refused whatever the other failures are.

        def is_own(case: Case) -> bool:
            return change.is_touched(case) or (not case.name and case.file in change.paths)

        with scratch_checkout(self.trees.git) as scratch:
            bench = Bench(self.cycles.workspace, scratch, self.cycles.options)
            rest = without_old_failures(bench, protocol, str(definition.check), change, run, is_own)
        if definition.expect == "fail" and not change.test_paths and rest.already_failing:
            # With no test written, the cycle can only be meant to fix those that fail already.
            return SortedRun(
                Run.of(case for case in run.cases if case.id not in rest.flaky), flaky=rest.flaky
            )
        return rest

    def _attested(self, cycle: Cycle, step: str, submission: Submission, run: Run) -> Evidence:
        workspace, protocol = self.cycles.workspace, self.cycles.protocol(cycle)
        is_red = run.outcome in (RunOutcome.RED, RunOutcome.ERROR)
        if not (is_red if protocol.evidence[step].expect == "fail" else run.outcome is RunOutcome.GREEN):
            raise RefusedError(f"{submission.name} cannot be evidence for {step}: {run.summary}")
        judge = self.cycles.judge(cycle, tree := self.trees.working())
        evidence = self._blank(cycle, step, tree, run.summary)
        edited = judge.content.changed_since(self.trees.head)
        newer = tuple(
            path for path in edited if (stamp(workspace.root / path) or (0,))[0] > submission.written
        )
        evidence = replace(evidence, attested=submission.name, newer=newer)
        return self._with_tests(evidence, located(run, workspace.files, protocol.test_files), judge)

    def _with_tests(self, evidence: Evidence, run: Run, judge: StepJudge) -> Evidence:
        passed = run.passed_ids
        if judge.protocol.evidence[evidence.step].expect != "fail":
            return replace(evidence, passed=passed)
        red = redtests.red_tests(run, judge.content.read) if run.outcome is not RunOutcome.INCOMPLETE else []
        if not red:
            raise RefusedError(
                f"no test failed for want of code ({run.summary}); "
                "a syntax error, a crash or an empty test is not a red"
            )
        # Recording red again is how a red test is rewritten. It must not be how one is dropped.
        earlier = judge.evidence.get(evidence.step)
        if earlier and {test.id for test in red} <= {test.id for test in earlier.red}:
            self._refuse(
                next(
                    (each for each in redtests.tampering(earlier, judge.content.read) if each.violation), None
                )
            )
        return replace(evidence, passed=passed, red=tuple(red))

    @staticmethod
    def _files(cycle: Cycle, step: str) -> dict[str, str]:
        return dict(cycle.evidence[step].files) if step in cycle.evidence else {}

    def _record(self, cycle: Cycle, evidence: Evidence) -> Evidence:
        self.cycles.record(cycle, evidence)
        return evidence


def _unexpected_result(protocol: Protocol, step: str, run: Run | None, summary: str) -> str:
    definition = protocol.evidence[step]
    if definition.expect == "fail" and run and run.outcome is RunOutcome.GREEN:
        return (
            f"the tests pass ({summary}), so there is no red to record; write a test that fails first, "
            "or run `pcheck prove` if the code is already written"
        )
    refusal = f"{step} needs {definition.check} to {definition.expect}, and the result was: {summary}"
    red = protocol.evidence.get(definition.same_tests or "")
    if red and red.expect == "fail":
        refusal += f"; for a new test, run `pcheck evidence run {definition.same_tests}`"
    return refusal
