"""Evaluates what a branch is asked of one project, and decides which findings it answers for."""

from dataclasses import replace

from pcheck.checks.question import NO_ANSWER
from pcheck.checks.waivers import is_about_approval
from pcheck.ci.demands import Demand
from pcheck.ci.model import BranchFinding, ProjectVerdict
from pcheck.ci.novelty import new_findings, without_repeats
from pcheck.ci.reach import Version
from pcheck.ci.touched import Touched
from pcheck.engine.evaluation import Evaluation
from pcheck.engine.gates import Gates
from pcheck.engine.guidance import next_step
from pcheck.engine.options import Options
from pcheck.engine.projects import Subject
from pcheck.engine.stages import StageJudge
from pcheck.engine.summary import summarised
from pcheck.engine.workspace import Workspace
from pcheck.model.report import Finding, Next, Outcome, Report, Result, Severity, worst

_DECIDED_AGAINST = ("rejected", "signoff-lapsed")
"""A person has said no, or has said yes to other words. Neither is merely an approval that has yet to come."""


class PartialEvaluation(Evaluation):
    """Treats the checks that a branch is not asked as if they did not apply."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        super().__init__(workspace, replace(options, lists_repeats=True))
        self.left_out: dict[Subject, frozenset[str]] = {}

    def applies(self, subject: Subject, member: str) -> bool:
        left_out = self.left_out.get(subject, frozenset())
        if left_out.issuperset(subject.protocol.checks_under(member)):
            return False
        return super().applies(subject, member)


class ProjectJudge:
    def __init__(self, now: Workspace, before: Workspace, options: Options) -> None:
        self._now = PartialEvaluation(now, options)
        # A command's failure says too little to tell an old fault from a new one, so none runs on the base.
        self._before = PartialEvaluation(before, replace(options, commands=False))
        self._before.answers = self._now.answers

    def judge(self, touched: Touched, now: Version, demand: Demand) -> ProjectVerdict:
        subject = now.subject
        self._now.left_out[subject] = demand.left_out
        report = self._now.report(subject, demand.members)
        results = [*report.checks, *self._advice(subject, demand)]
        new = self._new_findings(touched, results, subject)
        results = [without_repeats(result, subject.protocol, new) for result in results]
        owed = {result.check: _owed(result, subject, demand, new) for result in results}
        outcome, blockers, step = self._decide(subject, demand, owed)
        blocking = {finding for name in blockers for finding in owed[name].errors}
        if not any(finding in blocking for result in results for finding in result.findings):
            results = [_with_listed(result, blocking) for result in results]
        findings = tuple(
            BranchFinding(result.check, finding, finding in new, finding in blocking)
            for result in results
            for finding in result.findings
        )
        gates = tuple(
            replace(gate, checks=tuple(name for name in gate.checks if name not in demand.left_out))
            for gate in report.gates
        )
        report = replace(report, outcome=outcome, gates=gates, checks=tuple(results), next=step)
        return ProjectVerdict(_summarised(now, report), findings, demand.scope)

    def _advice(self, subject: Subject, demand: Demand) -> list[Result]:
        checks = [name for name in demand.advice if self._now.applies(subject, name)]
        results = self._now.report(subject, checks).checks
        return [
            replace(each, findings=tuple(each.warnings), unlisted=()) for each in results if each.warnings
        ]

    def _new_findings(self, touched: Touched, results: list[Result], subject: Subject) -> set[Finding]:
        old_results: tuple[Result, ...] = ()
        if touched.before:
            before = Version(
                touched.before.evaluation, Subject(subject.protocol, touched.before.subject.project)
            )
            had = _checks_reached(before)
            faulty = [
                each.check for each in results if (each.findings or each.unlisted) and each.check in had
            ]
            faulty = [name for name in faulty if self._before.applies(before.subject, name)]
            old_results = self._before.report(before.subject, faulty).checks
        new_files, old_files = self._now.workspace.files, self._before.workspace.files
        return new_findings(results, new_files, old_results, old_files, touched.moves)

    def _decide(
        self, subject: Subject, demand: Demand, owed: dict[str, Result]
    ) -> tuple[Outcome, list[str], Next]:
        """The outcome, the checks that are to blame, and the next step, from what the branch answers for."""
        protocol = subject.protocol
        gates = Gates(
            protocol, subject.project, owed.__getitem__, lambda name: self._now.applies(subject, name)
        )
        decided = [gates.decide(member) for member in demand.members if member in protocol.gates]
        closed = [gate for gate in decided if gate.outcome is not Outcome.PASS]
        # As everywhere, a check that no gate holds counts only in a protocol that has no gates.
        alone = [] if protocol.gates else [owed[name] for name in demand.members if not owed[name].optional]
        failing = [result for result in alone if result.outcome is not Outcome.PASS]
        blockers = [*(name for gate in closed for name in gate.blockers), *(each.check for each in failing)]
        if not (closed or failing):
            return Outcome.PASS, [], Next("Nothing: the branch has done what it is asked.")
        outcome = worst([*(gate.outcome for gate in closed), *(result.outcome for result in failing)])
        return outcome, blockers, next_step(closed[0] if closed else None, [owed[name] for name in blockers])


def _checks_reached(before: Version) -> set[str]:
    """The checks that the base had come to. What a later gate would have said of it does not excuse the branch."""
    protocol = before.subject.protocol
    members = before.members if before.is_finished else before.reached
    checks = {name for member in members for name in protocol.checks_under(member)}
    if before.tasks:
        checks.update(name for gate in before.final_gates for name in protocol.checks_under(gate))
    not_due = set() if before.is_finished else set(before.not_yet_due)
    return {name for name in checks if not not_due.intersection(protocol.checks[name].reads)}


def _owed(result: Result, subject: Subject, demand: Demand, new: set[Finding]) -> Result:
    """The result, with only the findings that the branch answers for."""
    is_approval = is_about_approval(subject.protocol.checks[result.check], subject.protocol)
    is_beyond_rules = bool(result.unasked) or result.nothing_to_judge

    def is_owed(finding: Finding) -> bool:
        if finding.rule == NO_ANSWER:  # That the call failed for the base too says nothing about the edit.
            return True
        if finding.severity is Severity.WARNING or not (demand.is_code or finding in new):
            return False
        if is_approval and result.awaits_signoff:
            # A document is approved in the review of its pull request, but code has to wait for that.
            return demand.is_code or finding.rule in _DECIDED_AGAINST
        return not (finding.is_doubt and is_beyond_rules)

    findings = tuple(filter(is_owed, (*result.findings, *result.unlisted)))
    return replace(result, findings=findings, unlisted=())


def _with_listed(result: Result, blocking: set[Finding]) -> Result:
    """A finding that was kept back behind an old one is listed, where it alone stops the branch."""
    shown = tuple(finding for finding in result.unlisted if finding in blocking)
    if not shown:
        return result
    unlisted = tuple(finding for finding in result.unlisted if finding not in blocking)
    return replace(result, findings=result.findings + shown, unlisted=unlisted, is_quiet=False)


def _summarised(now: Version, report: Report) -> Report:
    return summarised(now.evaluation, now.subject, report, StageJudge(now.evaluation, [now.subject]))
