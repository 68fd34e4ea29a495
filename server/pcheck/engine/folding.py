"""Folds into a count, on the board, the old findings that nobody would go through one by one. No outcome changes."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from pcheck.checks.context import UndecidedError
from pcheck.engine.projects import Subject
from pcheck.engine.quiet import silenced
from pcheck.engine.stages import StageJudge
from pcheck.model.protocol import Protocol
from pcheck.model.records import Stages
from pcheck.model.report import Finding, Report, Result, Stage

_FEWEST_PROJECTS_IN_A_HABIT = 5
"""A fault in this many living specs came from how they were all made, and is mended in one go or not at all."""


def folded(reports: Mapping[Subject, Report], judge: StageJudge) -> dict[Subject, Report]:
    """Nothing is folded while a project's documents are still being written."""

    def overtaken(subject: Subject, report: Report) -> set[str]:
        """A repository whose only project is not begun has nothing else to show."""
        is_all_there_is = len(reports) == 1 and not (report.summary.tasks_done or judge.was_built(subject))
        return set() if is_all_there_is else _overtaken(report, subject, judge)

    old = {
        subject: _folded(report, overtaken(subject, report))
        for subject, report in reports.items()
        if report.summary.stage is Stage.ACTIVE and judge.has_settled(subject)
    }
    living_specs = {subject: report for subject, report in old.items() if not report.summary.expects_tasks}
    return {**reports, **old, **_with_habits_once(living_specs)}


def _folded(report: Report, overtaken: Collection[str]) -> Report:
    results = tuple(_each_doubt_once(_folded_result(result, overtaken) for result in report.checks))
    left_out = sum(len(each.findings) for each in report.checks) - sum(len(each.findings) for each in results)
    summary = replace(report.summary, folded=report.summary.folded + left_out)
    return replace(report, checks=results, summary=summary)


def _each_doubt_once(results: Iterable[Result]) -> Iterator[Result]:
    """A file that cannot be read stops every check of it, in the same words."""
    told: set[tuple[str, str]] = set()
    for result in results:
        doubts = {
            (each.place.path, each.message) for each in result.findings if each.rule == UndecidedError.rule
        }
        yield silenced(result) if doubts and doubts <= told and not result.deferred else result
        told |= doubts


def _with_habits_once(reports: Mapping[Subject, Report]) -> dict[Subject, Report]:
    """The first project with such a fault speaks for the others."""
    times = Counter(rule for report in reports.values() for rule in _rules_in(report))
    habits = {rule: number for rule, number in times.items() if number >= _FEWEST_PROJECTS_IN_A_HABIT}
    told: set[str] = set()
    shown = {}
    for subject, report in reports.items():
        rest = _folded(report, told)
        shown[subject] = replace(
            rest, checks=tuple(_with_other_projects(each, habits) for each in rest.checks)
        )
        told.update(habits.keys() & _rules_in(report))
    return shown


def _rules_in(report: Report) -> set[str]:
    return {_rule_of(result, finding) for result in report.checks for finding in result.findings}


def _rule_of(result: Result, finding: Finding) -> str:
    return f"{result.check}/{finding.rule}"


def _with_other_projects(result: Result, habits: Mapping[str, int]) -> Result:
    def told_for_all(finding: Finding) -> Finding:
        projects = habits.get(_rule_of(result, finding))
        more = f" (and the same in {projects - 1} more specs)" if projects else ""
        return replace(finding, message=finding.message + more)

    return replace(result, findings=tuple(map(told_for_all, result.findings)))


def _overtaken(report: Report, subject: Subject, judge: StageJudge) -> set[str]:
    return {
        *_overtaken_checks(report, subject, judge),
        *(subject.protocol.stages or Stages()).overtaken_rules,
        *(result.check for result in report.checks if result.is_beyond_rules),
    }


def _overtaken_checks(report: Report, subject: Subject, judge: StageJudge) -> set[str]:
    """Nobody goes back to add a heading to a merged document, or to write the spec of work that is half built."""
    protocol, summary = subject.protocol, report.summary
    stages = protocol.stages or Stages()
    unwritten = {result.check for result in report.checks if result.missing}
    if not judge.uses_tool(protocol):
        return set(protocol.checks) - (set(summary.progress_checks) - unwritten)
    by_merging = _checks_under(stages.overtaken_by_merging, protocol)
    by_building = _checks_under(stages.overtaken_by_building, protocol)
    if by_building and (summary.tasks_done or not summary.expects_tasks or judge.was_built(subject)):
        by_finishing = stages.overtaken_by_finishing if summary.is_nearly_done else ()
        return by_merging | by_building | _checks_under(by_finishing, protocol) | unwritten
    is_parked = by_building and not judge.was_touched(subject, stages.nearly_done_after_days)
    return by_merging | unwritten if is_parked else by_merging - unwritten


def _checks_under(members: Iterable[str], protocol: Protocol) -> set[str]:
    return {check for member in members for check in protocol.checks_under(member)}


def _folded_result(result: Result, overtaken: Collection[str]) -> Result:
    """`overtaken` holds checks, and rules as `CHECK/RULE`."""
    kept = [each for each in result.findings if _rule_of(result, each) not in overtaken]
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
