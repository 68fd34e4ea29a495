"""Folds into a count, on the board, the old findings that nobody would go through one by one. No outcome changes."""

from collections import Counter
from dataclasses import replace

from pcheck.engine.quiet import silenced
from pcheck.model.protocol import Protocol
from pcheck.model.records import Stages
from pcheck.model.report import Finding, Report, Result

_FEWEST_IN_A_HABIT = 6
"""A rule that finds this many faults in one project has found how its authors write, which is one thing to decide."""


def folded(report: Report, protocol: Protocol, *, is_under_way: bool) -> Report:
    """For a project whose documents are no longer being written."""
    overtaken = _overtaken_checks(report, protocol, is_under_way)
    results = tuple(
        silenced(result) if result.findings and result.check in overtaken else _with_habits_once(result)
        for result in report.checks
    )
    left_out = sum(len(each.findings) for each in report.checks) - sum(len(each.findings) for each in results)
    return replace(report, checks=results, summary=replace(report.summary, folded=left_out))


def _overtaken_checks(report: Report, protocol: Protocol, is_under_way: bool) -> set[str]:
    """Nobody goes back to add a heading to a merged document, or to write the spec of work that is half built."""
    stages = protocol.stages or Stages()
    by_building = stages.overtaken_by_building if is_under_way else ()
    members = (*stages.overtaken_by_merging, *by_building)
    checks = {check for member in members for check in protocol.checks_under(member)}
    unwritten = {result.check for result in report.checks if result.missing}
    return checks | unwritten if by_building else checks - unwritten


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
