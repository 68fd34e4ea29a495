"""`pcheck prove`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.proofs import proof_output
from pcheck.cli import console
from pcheck.cli.console import mark, styled
from pcheck.cli.options import common_options, format_option, mutation_options
from pcheck.cli.report_text import finding_lines, next_lines
from pcheck.formats.wording import count, series
from pcheck.model.report import Outcome

_MOST_NAMED = 10


@click.command()
@click.option("--base", metavar="REF", help="Prove all that this branch has done since it left REF.")
@click.option("--staged", is_flag=True, help="Prove what is staged, and not the working tree.")
@click.option("--reason", metavar="TEXT", help="Why older tests had to change or go. The commit keeps it.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(min=0, min_open=True),
    help="Stop a run of the tests after this long.",
)
@mutation_options("Plant small faults on the changed lines, and warn of those that no test notices.")
@click.option("--no-cache", is_flag=True, help="Run the tests even where their result is known.")
@format_option()
@common_options
def prove(
    base: str | None,
    staged: bool,
    reason: str | None,
    timeout: float | None,
    mutate: bool,
    mutate_budget: float | None,
    no_cache: bool,
    output: str,
    folder: Path,
) -> None:
    """Show from the tests that a change works and breaks nothing, so that it may be committed."""
    proven = api.prove(
        folder,
        base=base,
        staged=staged,
        reason=reason,
        timeout=timeout,
        mutate=mutate or mutate_budget is not None,
        mutate_budget=mutate_budget,
        cache=not no_cache,
        control=console.control(),
    )
    if output == "json":
        console.write_json(proof_output(proven.proof))
    else:
        console.write("\n".join(proof_lines(proven.proof, proven.root)))
    sys.exit(console.EXIT_CODES[proven.proof.outcome])


def proof_lines(proof: api.Proof, root: Path | None) -> Iterator[str]:
    """With no `root`, there is no next step."""
    headings = {Outcome.PASS: proof.summary, Outcome.FAIL: "Not proven", Outcome.UNDECIDED: "Undecided"}
    yield f"{mark(proof.outcome)} {styled(headings[proof.outcome], bold=True)}"
    if proof.passed:
        yield f"  {count(proof.passed, 'test')} passed"
    yield from _named("Red, then green", proof.red)
    yield from _named("Failing before this change", proof.already_failing)
    yield from _named("Flaky", proof.flaky)
    if proof.unmeasured:
        yield styled(f"  Line coverage was not measured for {series(proof.unmeasured, most=5)}", "yellow")
    elif proof.unrun == () and not proof.findings and proof.kind in (api.Kind.BEHAVIOUR, api.Kind.REFACTOR):
        yield "  No changed line was left unrun"
    if proof.mutation:
        is_whole = not (proof.mutation.problem or proof.mutation.not_tried)
        yield f"  {proof.mutation.summary}" if is_whole else styled(f"  {proof.mutation.summary}", "yellow")
    for waived in proof.waived[:_MOST_NAMED]:
        yield styled(f"  {waived.finding.place}: {waived.finding.message}. Reason: {waived.reason}", dim=True)
    if proof.findings:
        yield ""
        yield from finding_lines(proof.findings)
    yield from (styled(f"  | {line}", dim=True) for line in proof.output.splitlines())
    if root and proof.outcome is Outcome.PASS:
        yield ""
        yield from next_lines(proof.next, root)


def _named(heading: str, tests: Sequence[str]) -> Iterator[str]:
    if tests:
        yield f"  {heading}:"
        yield from (f"    {styled(test, 'cyan')}" for test in tests[:_MOST_NAMED])
    if len(tests) > _MOST_NAMED:
        yield f"    and {len(tests) - _MOST_NAMED:,} more"
