"""Keeps out of a report's way the findings that nobody would act on. No outcome changes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from pcheck.model.report import GateResult, Outcome, Result


def quieted(
    results: Sequence[Result], gates: Sequence[GateResult], asked_for: Collection[str]
) -> tuple[Result, ...]:
    """`asked_for` holds the checks that the user named, which always speak."""
    gated = {check for gate in gates for check in gate.checks}
    blocking = {check for gate in gates for check in gate.blockers}
    reporters: dict[str, str] = {}
    quiet = {}
    for result in sorted(results, key=lambda result: result.optional):
        is_needed = result.check in blocking or result.check in asked_for
        if result.outcome is Outcome.PASS:
            continue
        if not is_needed and (_is_beyond_rules(result) if result.optional else result.check in gated):
            # The second kind is a choice of an `any` that did not need it.
            quiet[result.check] = replace(_unlisted(result), is_quiet=True)
        elif result.missing and reporters.setdefault(result.missing, result.check) != result.check:
            quiet[result.check] = _unlisted(result)  # One missing file is one finding.
    return tuple(quiet.get(result.check, result) for result in results)


def _is_beyond_rules(result: Result) -> bool:
    """No rule can answer it, as opposed to a call that failed or a file that cannot be read."""
    return result.outcome is Outcome.UNDECIDED and (result.unasked is not None or result.nothing_to_judge)


def _unlisted(result: Result) -> Result:
    return replace(result, findings=tuple(result.warnings), unlisted=tuple(result.errors))
