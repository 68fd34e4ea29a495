"""Folds into a count, on the board, the old findings that nobody would go through one by one. No outcome changes."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace

from pcheck.engine.projects import Subject
from pcheck.engine.quiet import silenced
from pcheck.engine.stages import StageJudge
from pcheck.model.records import Stages
from pcheck.model.report import Finding, Report, Result, Stage


def folded(report: Report, subject: Subject, judge: StageJudge) -> Report:
    """Nothing is folded while the project's documents are still being written."""
    if report.summary.stage is not Stage.ACTIVE or not judge.has_settled(subject):
        return report
    rules = (subject.protocol.stages or Stages()).overtaken_rules
    overtaken = {*_overtaken_checks(report, subject, judge), *rules}
    results = tuple(_folded_result(result, overtaken) for result in report.checks)
    left_out = sum(len(each.findings) for each in report.checks) - sum(len(each.findings) for each in results)
    return replace(report, checks=results, summary=replace(report.summary, folded=left_out))


def _overtaken_checks(report: Report, subject: Subject, judge: StageJudge) -> set[str]:
    """Nobody goes back to add a heading to a merged document, or to write the spec of work that is half built."""
    protocol, summary = subject.protocol, report.summary
    stages = protocol.stages or Stages()
    unwritten = {result.check for result in report.checks if result.missing}
    if not judge.uses_tool(protocol):
        return set(protocol.checks) - (set(summary.progress_checks) - unwritten)
    by_merging = {check for member in stages.overtaken_by_merging for check in protocol.checks_under(member)}
    by_building = {
        check for member in stages.overtaken_by_building for check in protocol.checks_under(member)
    }
    if by_building and (summary.tasks_done or not summary.expects_tasks or judge.was_built(subject)):
        return by_merging | by_building | unwritten
    return by_merging - unwritten


def _folded_result(result: Result, overtaken: Collection[str]) -> Result:
    """`overtaken` holds checks, and rules as `CHECK/RULE`."""
    kept = [each for each in result.findings if f"{result.check}/{each.rule}" not in overtaken]
    is_overtaken = result.check in overtaken or (result.findings and not kept)
    if is_overtaken and (result.findings or result.missing) and not result.deferred:
        return silenced(result)
    listed = _first_of_each_rule(kept)
    unlisted = (each for each in result.findings if listed.get(each.rule) is not each)
    times = Counter(finding.rule for finding in kept)
    findings = tuple(_with_count(finding, times[rule] - 1) for rule, finding in listed.items())
    return replace(result, findings=findings, unlisted=(*result.unlisted, *unlisted))


def _first_of_each_rule(findings: Iterable[Finding]) -> dict[str, Finding]:
    """A rule that finds several faults in old work has found how its authors write, which is one thing to decide."""
    first: dict[str, Finding] = {}
    for finding in findings:
        first.setdefault(finding.rule, finding)
    return first


def _with_count(finding: Finding, others: int) -> Finding:
    more = f" (and {others} more like it in this project)" if others else ""
    return replace(finding, message=finding.message + more)
