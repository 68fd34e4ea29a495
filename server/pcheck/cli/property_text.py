"""A round of PGS, for a person to read."""

from collections.abc import Iterator

from pcheck import api
from pcheck.cli.console import mark, styled
from pcheck.cli.report_text import next_lines
from pcheck.formats.wording import count
from pcheck.model.report import Outcome, Severity


def counterexample_lines(report: api.CounterexampleReport) -> Iterator[str]:
    found = report.found
    name, requirements = styled(str(found.property), bold=True), styled(", ".join(found.basis.requirements))
    yield f"{mark(Outcome.FAIL)} {name}  {requirements}"
    details = [f"{found.kind} ({found.confidence}): {found.reason}"]
    if found.basis.text:
        details.append(f"expected: {found.basis.text.splitlines()[0]}")
    details += [f"input: {report.inputs}", "actual: " + found.trial.error.partition("\n")[0]]
    if found.advice:
        details.append(f"model: {found.advice}")
    details.append(f"fix: {report.fix}")
    for _, diff in report.resolutions[:1]:
        details += diff.split("\n")
    yield from (f"    {styled(line)}" for line in details)


def run_lines(run: api.PropertyRun) -> Iterator[str]:
    last = run.last_round
    yield from (styled(f"Applied to {change}") for change in run.applied)
    for measure in last.properties:
        counts = f"{count(measure.examples, 'example')}, {measure.discarded} discarded"
        if measure.mutants is not None:
            counts += f", {measure.killed} of {count(measure.mutants, 'mutant')} killed"
        yield f"  {styled(str(measure.id))}: {counts}"
    for finding in run.findings:
        if finding.severity is Severity.ERROR:
            yield f"{mark(Outcome.FAIL)} {styled(f'{finding.place}: {finding.message}')}"
        else:
            yield styled(f"warning: {finding.place}: {finding.message}", "yellow")
    yield from (line for report in run.counterexamples for line in counterexample_lines(report))
    yield from (f"{mark(Outcome.UNDECIDED)} {styled(problem)}" for problem in last.problems)
    for each in last.deceptions:
        colour = "red" if each.severity is api.DeceptionSeverity.HIGH else "yellow"
        yield styled(f"{each.type} ({each.severity}): {each.message}", colour)
        yield from (f"    - {styled(option)}" for option in each.options)
    if last.strength:
        yield styled(f"{last.strength.tally.summary}. Grade: {run.metrics['grade']}")
    total = count(len(last.covered) + len(last.uncovered), "requirement")
    tally = f"after {count(run.iterations, 'round')}; {len(last.covered)} of {total} covered"
    yield f"{styled(run.status, bold=True)} {tally}"
    yield from next_lines(run.next, run.root)


def proposal_lines(proposal: api.Proposal) -> Iterator[str]:
    if not proposal.lacking:
        yield "No requirement lacks a property."
        return
    yield from (f"{each.place}: {each.id} has no property" for each in proposal.lacking)
    if proposal.code:
        yield ""
        yield from proposal.code.split("\n")
        yield f"To write this to {proposal.path}: pcheck pgs generate --apply"
    else:
        yield "Write a property for each, with `Validates: ID`, or set ANTHROPIC_API_KEY to have them proposed."
