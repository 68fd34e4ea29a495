"""A part that holds only a placeholder fails several checks. To the author it is one thing to write."""

from collections.abc import Sequence

from pcheck.model.report import Finding, Place, Report

_PLACEHOLDER = "placeholder"
_UNNAMED_PHASE = "unnamed-phase"
"""It says more than the mark on the placeholder in its heading, so of those two it is the one that is kept."""
_RULES_OF_EMPTINESS = ("missing-", "empty-", "no-content", "requirement-without-")
_LINES_UNDER_A_HEADING = 6
"""In Kiro's layout, a story and a second heading stand between a requirement and its criteria."""


def restating_a_placeholder(findings: Sequence[Finding]) -> set[Finding]:
    """Those that call a line, or the section that it heads, empty where another marks the placeholder there."""
    marked = {
        (each.place.path, each.place.line - above)
        for each in findings
        if each.rule == _PLACEHOLDER
        for above in range(_LINES_UNDER_A_HEADING + 1)
    }
    unnamed = {(each.place.path, each.place.line) for each in findings if each.rule == _UNNAMED_PHASE}
    in_headings = {
        each
        for each in findings
        if each.rule == _PLACEHOLDER and (each.place.path, each.place.line) in unnamed
    }
    return in_headings | {
        each
        for each in findings
        if each.rule.startswith(_RULES_OF_EMPTINESS)
        and not (each.floating or each.scaffold)
        and (each.place.path, each.place.line) in marked
    }


def placeholder_for(place: Place, report: Report) -> Place | None:
    """Where the author has to write, if the finding at this place only says that a placeholder is still there."""
    errors = [finding for result in report.checks for finding in result.errors]
    about_one = restating_a_placeholder(errors) | {each for each in errors if each.rule == _UNNAMED_PHASE}
    if not any(each.place == place for each in about_one):
        return None
    marks = (each.place for each in errors if each.rule == _PLACEHOLDER and each.place.path == place.path)
    near = (each for each in marks if 0 <= each.line - place.line <= _LINES_UNDER_A_HEADING)
    return min(near, key=lambda each: each.line, default=None)


def marked_twice(report: Report) -> set[Finding]:
    """Those that an editor leaves out: the ones above, and a warning on a placeholder that is already an error."""
    errors = [finding for result in report.checks for finding in result.errors]
    places = {each.place for each in errors if each.rule == _PLACEHOLDER}
    warnings = (finding for result in report.checks for finding in result.warnings)
    return restating_a_placeholder(errors) | {each for each in warnings if each.place in places}
