"""Keeps out of a report's way the findings that nobody would act on. No outcome changes."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from pcheck.model.check_types import Check
from pcheck.model.report import Finding, GateResult, Outcome, Result


def quieted(
    results: Sequence[Result],
    gates: Sequence[GateResult],
    asked_for: Collection[str],
    checks: Mapping[str, Check],
) -> tuple[Result, ...]:
    """`asked_for` holds the checks that the user named, which always speak."""
    gated = {check for gate in gates for check in gate.checks}
    needed = {check for gate in gates for check in gate.blockers} | set(asked_for)
    not_due = set() if asked_for else _after_a_missing_document(results, gates)
    failing = {result.check for result in results if result.outcome is Outcome.FAIL}
    missing_files: set[str] = set()
    changed = {}
    for result in sorted(results, key=lambda result: result.optional):
        if result.outcome is Outcome.PASS:
            continue
        is_unused_choice = result.check in gated and not result.optional
        is_unanswerable_option = result.optional and result.is_beyond_rules
        waits = checks[result.check].shown_after in failing and result.check not in asked_for
        is_early = waits or (result.missing and result.check in not_due)
        if result.check not in needed and (is_unused_choice or is_unanswerable_option):
            changed[result.check] = replace(_unlisted(result), is_quiet=True)
        elif is_early or result.missing in missing_files:
            changed[result.check] = _unlisted(result)
        elif result.missing:  # One missing file is one finding.
            missing_files.add(result.missing)
    return _each_fault_once([changed.get(result.check, result) for result in results])


def _after_a_missing_document(results: Sequence[Result], gates: Sequence[GateResult]) -> set[str]:
    """The checks that only come up once it is written. Nobody expects a task list where there is no plan yet."""
    missing = {result.check for result in results if result.missing}
    due: set[str] = set()
    for gate in gates:
        due.update(gate.checks)
        if missing.intersection(gate.blockers):
            break
    return {check for gate in gates for check in gate.checks} - due


def _each_fault_once(results: list[Result]) -> tuple[Result, ...]:
    """One fault may be advice at an early gate and an obstacle at a later one. The required check then reports it."""
    findings = (finding for result in results if not result.optional for finding in result.findings)
    # Doubts are worded alike whatever the question, so two of them are never the same fault.
    required = {_fault(finding) for finding in findings if not finding.is_doubt}
    shown = []
    for result in results:
        repeated = tuple(each for each in result.findings if _fault(each) in required)
        if result.optional and repeated:
            own = tuple(each for each in result.findings if _fault(each) not in required)
            shown.append(replace(result, findings=own, unlisted=result.unlisted + repeated))
        else:
            shown.append(result)
    return tuple(shown)


def _fault(finding: Finding) -> tuple[str, str]:
    """Two checks may put one fault on different lines, as on a requirement's heading and on its sentence."""
    return finding.rule, finding.place.path


def silenced(result: Result) -> Result:
    """With no finding listed, not even a warning."""
    return replace(result, findings=(), unlisted=(*result.unlisted, *result.findings), is_quiet=True)


def _unlisted(result: Result) -> Result:
    return replace(result, findings=tuple(result.warnings), unlisted=tuple(result.errors))
