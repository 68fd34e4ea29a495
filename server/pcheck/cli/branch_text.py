"""A branch's verdict, for a terminal or a job's log."""

from collections.abc import Iterator, Sequence

from pcheck import api
from pcheck.cli.commands.prove import proof_lines
from pcheck.cli.console import mark, styled
from pcheck.cli.report_text import finding_lines
from pcheck.formats.wording import count, series
from pcheck.model.report import Outcome, Severity

DECISION_TITLES = {
    api.DecisionKind.WAIVER: "Waiver",
    api.DecisionKind.REASON: "Reason for changing tests",
    api.DecisionKind.DROP: "Dropped on purpose",
    api.DecisionKind.SIGNOFF: "Sign-off",
    api.DecisionKind.PROTOCOL: "Protocol change",
}
_MOST_OLD_FINDINGS = 5


def headline(verdict: api.BranchVerdict) -> str:
    if verdict.outcome is Outcome.PASS:
        return "The branch passes"
    if verdict.outcome is Outcome.UNDECIDED:
        return "The branch is undecided"
    return f"The branch fails: {count(sum(each.blocks for each in verdict.every_finding), 'finding')} to fix"


def base_words(verdict: api.BranchVerdict) -> str:
    base = verdict.base
    if not base:
        return ""
    name = base.commit[:8] if base.commit.startswith(base.name) else f"{base.name} at {base.commit[:8]}"
    return f"Compared with {name} ({base.source})."


def why_no_proof(verdict: api.BranchVerdict) -> str:
    if verdict.has_code:
        return "Only documents were asked for, so the code is not proven."
    return "No code changed, so there is nothing to prove."


def asked_of(project: api.ProjectVerdict) -> str:
    return series(gate.id for gate in project.report.gates) or "no gate"


def groups(findings: Sequence[api.BranchFinding]) -> dict[str, list[api.BranchFinding]]:
    """The findings that the branch should hear of, under their titles. The rest are `old_findings`."""
    passing = [each for each in findings if each.is_new and not each.blocks]
    grouped = {
        "To fix": [each for each in findings if each.blocks],
        "For the reviewer to judge": [each for each in passing if each.is_for_reviewer],
        "Warnings": [each for each in passing if each.finding.severity is Severity.WARNING],
    }
    return {title: members for title, members in grouped.items() if members}


def old_findings(findings: Sequence[api.BranchFinding]) -> list[api.BranchFinding]:
    return [each for each in findings if not (each.is_new or each.blocks)]


def branch_lines(verdict: api.BranchVerdict) -> Iterator[str]:
    if verdict.base:
        yield styled(base_words(verdict), dim=True)
    yield from finding_lines(verdict.findings)
    for project in verdict.projects:
        yield ""
        yield from _project_lines(project)
    if verdict.proof:
        yield ""
        yield from proof_lines(verdict.proof, None)
    elif verdict.base:
        yield ""
        yield styled(why_no_proof(verdict), dim=True)
    if verdict.decisions:
        yield ""
    for decision in verdict.decisions:
        place = f"{decision.place.path}:{decision.place.line}: " if decision.place else ""
        yield styled(f"{place}{DECISION_TITLES[decision.kind]} ({decision.about}): {decision.text}")
    yield ""
    yield f"{mark(verdict.outcome)} {styled(headline(verdict), bold=True)}"


def _project_lines(project: api.ProjectVerdict) -> Iterator[str]:
    report = project.report
    name = styled(" · ".join(filter(None, (report.protocol, report.project))), bold=True)
    yield f"{mark(report.outcome)} {name}  {styled(f'{project.scope}; asked for {asked_of(project)}', dim=True)}"
    for title, members in groups(project.findings).items():
        yield f"  {title}:"
        yield from _by_check(members)
    if old := old_findings(project.findings):
        yield "  Already on the base, and failing nothing:"
        shown = tuple(each.finding for each in old[:_MOST_OLD_FINDINGS])
        yield from (f"    {line}" for line in finding_lines(shown, fixes=False))
        if len(old) > len(shown):
            yield f"    and {len(old) - len(shown):,} more; --format json lists them all"


def _by_check(findings: Sequence[api.BranchFinding]) -> Iterator[str]:
    for check in dict.fromkeys(each.check for each in findings):
        own = [each for each in findings if each.check == check]
        note = "" if any(each.is_new for each in own) else "  (on the base too, but code needs it settled)"
        yield f"    {styled(check)}{styled(note, dim=True)}"
        yield from (f"      {line}" for line in finding_lines(tuple(each.finding for each in own)))
