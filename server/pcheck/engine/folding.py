"""Folds into a count, on the board, the old findings that nobody would go through one by one. No outcome changes."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from pcheck.engine.projects import Subject
from pcheck.engine.quiet import silenced
from pcheck.engine.stages import StageJudge
from pcheck.model.records import Stages
from pcheck.model.report import Finding, Report, Result, Stage

_FEWEST_IN_A_HABIT = 6
"""A rule that finds this many faults in one project has found how its authors write, which is one thing to decide."""


def folded(report: Report, subject: Subject, judge: StageJudge) -> Report:
    """Nothing is folded while the project's documents are still being written."""
    if report.summary.stage is not Stage.ACTIVE or not judge.has_settled(subject):
        return report
    overtaken = _overtaken_checks(report, subject, judge)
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
    if result.check in overtaken and (result.findings or result.missing) and not result.deferred:
        return silenced(result)
    return _with_habits_once(result)


def _with_habits_once(result: Result) -> Result:
    """A habit is a rule's many findings, or the same words said of several lines."""
    by_rule = Counter(finding.rule for finding in result.findings)
    alike: dict[tuple[str, str], list[Finding]] = {}
    for finding in result.findings:
        words = "" if by_rule[finding.rule] >= _FEWEST_IN_A_HABIT else finding.message
        alike.setdefault((finding.rule, words), []).append(finding)
    listed: list[Finding] = []
    unlisted = list(result.unlisted)
    for first, *rest in alike.values():
        more = f" (and {len(rest)} more like it in this project)" if rest else ""
        listed.append(replace(first, message=first.message + more))
        unlisted += rest
    return replace(result, findings=tuple(listed), unlisted=tuple(unlisted))
