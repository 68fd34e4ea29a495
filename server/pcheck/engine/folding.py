"""Folds into a count, on the board, the old findings that nobody would go through one by one. No outcome changes."""

from collections import Counter
from dataclasses import replace

from pcheck.engine.quiet import silenced
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Report, Result

_FEWEST_IN_A_HABIT = 6
"""A rule that finds this many faults in one project has found how its authors write, which is one thing to decide."""


def folded(report: Report, protocol: Protocol) -> Report:
    """For a project whose documents are no longer being written."""
    overtaken = _overtaken_checks(report, protocol)
    results = tuple(
        silenced(result) if result.findings and result.check in overtaken else _with_habits_once(result)
        for result in report.checks
    )
    left_out = sum(len(each.findings) for each in report.checks) - sum(len(each.findings) for each in results)
    return replace(report, checks=results, summary=replace(report.summary, folded=left_out))


def _overtaken_checks(report: Report, protocol: Protocol) -> set[str]:
    """Nobody goes back to polish the spec of work that is half built."""
    if not (protocol.stages and (report.summary.tasks_done or not report.summary.expects_tasks)):
        return set()
    return {
        check for member in protocol.stages.overtaken_by_building for check in protocol.checks_under(member)
    }


def _with_habits_once(result: Result) -> Result:
    times = Counter(finding.rule for finding in result.findings)
    firsts = {finding.rule: finding for finding in reversed(result.findings)}
    listed: list[Finding] = []
    unlisted = list(result.unlisted)
    for finding in result.findings:
        if times[finding.rule] < _FEWEST_IN_A_HABIT:
            listed.append(finding)
        elif finding is firsts[finding.rule]:
            more = f" (and {times[finding.rule] - 1} more like it in this project)"
            listed.append(replace(finding, message=finding.message + more))
        else:
            unlisted.append(finding)
    return replace(result, findings=tuple(listed), unlisted=tuple(unlisted))
