"""Where each project stands, in the terms of a board: not started, in progress, waiting, defective or ready."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from pcheck.formats.wording import count
from pcheck.model.report import Finding, GateResult, Outcome, Report, Result, Severity


class Condition(Enum):
    PASSED = auto()
    DEFECTIVE = auto()
    """Something that was written is wrong."""
    NOT_STARTED = auto()
    """A document is yet to be written, or an earlier gate comes first."""
    IN_PROGRESS = auto()
    """Tasks are open."""
    WAITING = auto()
    """For a person, a model or a command."""


@dataclass(frozen=True)
class Position:
    condition: Condition
    words: str
    results: tuple[Result, ...] = ()
    """The checks that put it in that condition."""


@dataclass(frozen=True)
class Total:
    check: str
    errors: int
    warnings: int
    projects: int


def _gate_in_hand(report: Report) -> GateResult | None:
    """The first open gate, passing over those that only overtaken findings keep closed."""
    if not (report.open_gate and report.summary.folded):
        return report.open_gate
    later = report.gates[report.gates.index(report.open_gate) :]
    # That a later gate has commands to run does not mean that the work has got that far.
    reached = (gate for gate in later if not all(each.deferred for each in _blockers(report, gate)))
    return next(reached, report.open_gate)


def is_reached(report: Report, check: str) -> bool:
    """Whether the check is in no gate that comes after the one being worked on."""
    gates, in_hand = report.gates, _gate_in_hand(report)
    reached = gates[: gates.index(in_hand) + 1] if in_hand else gates
    return any(check in gate.checks for gate in reached) or not any(check in gate.checks for gate in gates)


def _condition_of(result: Result, report: Report) -> Condition:
    if result.missing:
        return Condition.NOT_STARTED
    if result.outcome is Outcome.UNDECIDED or result.awaits_signoff:
        return Condition.WAITING
    return Condition.IN_PROGRESS if result.check in report.summary.progress_checks else Condition.DEFECTIVE


def _blockers(report: Report, gate: GateResult | None) -> list[Result]:
    if gate:
        blockers = (
            result for result in report.checks if result.check in gate.blockers and not result.is_quiet
        )
        return [result for result in blockers if result.errors or result.missing or not result.unlisted]
    return (
        [] if report.gates else [r for r in report.checks if r.outcome is not Outcome.PASS and not r.optional]
    )


def position_of(report: Report) -> Position:
    """At the first gate that does not pass. What is wrong comes before what is merely not done."""
    gate = _gate_in_hand(report)
    blockers = _blockers(report, gate)
    at = f"{gate.id}: " if gate else ""
    older = f" (and {count(report.summary.folded, 'older finding')})" if report.summary.folded else ""
    for condition in (Condition.DEFECTIVE, Condition.NOT_STARTED, Condition.IN_PROGRESS, Condition.WAITING):
        if results := [result for result in blockers if _condition_of(result, report) is condition]:
            return Position(condition, at + _words(condition, results) + older, tuple(results))
    if gate and report.summary.folded:
        return Position(Condition.WAITING, f"{at}only {count(report.summary.folded, 'older finding')}")
    return (
        Position(Condition.WAITING, f"{at}undecided")
        if gate
        else Position(Condition.PASSED, "every gate passes")
    )


def has_only_older_findings(report: Report) -> bool:
    """Its row would show neither progress nor anything to act on."""
    return bool(report.summary.folded) and not report.summary.tasks and not position_of(report).results


def _words(condition: Condition, results: list[Result]) -> str:
    if condition is Condition.DEFECTIVE:
        return f"{count(sum(len(result.errors) for result in results), 'finding')} to fix"
    if condition is Condition.NOT_STARTED:
        scaffolds = (finding.scaffold for result in results for finding in result.findings)
        names = (scaffold.path.rpartition("/")[2] for scaffold in scaffolds if scaffold)
        return f"{next(names, 'a document')} is not started"
    if condition is Condition.IN_PROGRESS:
        return "tasks are open"
    if any(result.awaits_signoff for result in results):
        return "awaits a sign-off"
    return "has commands to run" if all(result.deferred for result in results) else "undecided"


def findings_to_act_on(report: Report) -> list[tuple[Result, Finding]]:
    """The defects and warnings up to the gate being worked on. A step that is yet to come is no defect."""
    return [
        (result, finding)
        for result in report.checks
        if is_reached(report, result.check)
        for finding in result.findings
        if finding.severity is Severity.WARNING or _condition_of(result, report) is Condition.DEFECTIVE
    ]


def totals(reports: Iterable[Report]) -> list[Total]:
    """For each check that has findings to act on, those with the most errors first."""
    errors: Counter[str] = Counter()
    warnings: Counter[str] = Counter()
    projects: Counter[str] = Counter()
    for found in map(findings_to_act_on, reports):
        for result, finding in found:
            is_warning = finding.severity is Severity.WARNING or result.optional
            (warnings if is_warning else errors)[result.check] += 1
        projects.update({result.check for result, _ in found})
    listed = (Total(check, errors[check], warnings[check], number) for check, number in projects.items())
    return sorted(listed, key=lambda total: (-total.errors, -total.warnings, total.check))
