"""`pcheck pgs`."""

import sys
from pathlib import Path

import click

from pcheck import api
from pcheck.api import FailureClass
from pcheck.api.payloads import properties as payloads
from pcheck.cli import console
from pcheck.cli.options import common_options, format_option, mutation_options, project_option
from pcheck.cli.property_text import counterexample_lines, proposal_lines, run_lines


@click.group()
def pgs() -> None:
    """Run property tests against the spec, and referee changes to them."""


@pgs.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "-k", "--name", "names", metavar="TEXT", multiple=True, help="Only properties with this in their name."
)
@click.option("--changed", is_flag=True, help="Only properties that uncommitted changes can affect.")
@click.option("--base", metavar="REF", help="Only properties that the changes since this commit can affect.")
@click.option(
    "--iterations", metavar="N", type=click.IntRange(min=1), default=5, help="The most rounds. Default: 5."
)
@click.option(
    "--apply", is_flag=True, help="Make the changes that the spec declares to properties, and run again."
)
@click.option("--seed", type=int, help="Try other inputs, or the same ones again.")
@mutation_options("Plant small faults on the lines that the properties run, and grade them by that.")
@click.option("--offline", is_flag=True, help="Ask no model for a second opinion.")
@project_option
@format_option()
@common_options
def run(
    paths: tuple[str, ...],
    names: tuple[str, ...],
    changed: bool,
    base: str | None,
    iterations: int,
    apply: bool,
    seed: int | None,
    mutate: bool,
    mutate_budget: float | None,
    offline: bool,
    project: str | None,
    output: str,
    folder: Path,
) -> None:
    """Run the properties, and say whose fault each failure is."""
    result = api.run_properties(
        folder,
        project=project,
        paths=paths,
        names=names,
        changed_since=base or ("HEAD" if changed else None),
        seed=seed,
        apply=apply,
        iterations=iterations,
        mutate=mutate or mutate_budget is not None,
        mutate_budget=mutate_budget,
        ask_model=not offline,
        control=console.control(),
    )
    if output == "json":
        console.write_json(payloads.run_output(result))
    else:
        console.write("\n".join(run_lines(result)))
    sys.exit(0 if result.status is api.RoundStatus.SUCCESS else 1)


@pgs.command()
@click.argument("name", metavar="[PROPERTY CLASS]", required=False)
@click.argument(
    "kind",
    metavar="",
    required=False,
    type=click.Choice([kind.value for kind in FailureClass], case_sensitive=False),
)
@click.option("--reason", metavar="TEXT", help="Why. It is kept with the decision.")
@format_option()
@common_options
def classify(name: str | None, kind: str | None, reason: str | None, output: str, folder: Path) -> None:
    """List the open counterexamples, or decide a property's class yourself."""
    if name and not kind:
        raise click.UsageError(f"give a class: {', '.join(FailureClass)}")
    if name and kind:
        api.classify(folder, name, FailureClass(kind), reason=reason)
    found = api.open_counterexamples(folder)
    if output == "json":
        console.write_json(payloads.classify_output(found))
        return
    lines = [line for each in found for line in counterexample_lines(each)]
    hint = (
        "Run `pcheck pgs run` to go on."
        if name
        else f"To decide: pcheck pgs classify PROPERTY {'|'.join(FailureClass)}"
    )
    console.write("\n".join([*lines, hint]) if found else "No counterexample is open.")


@pgs.command()
@click.option("--apply", is_flag=True, help="Write the properties that were last shown.")
@project_option
@format_option()
@common_options
def generate(apply: bool, project: str | None, output: str, folder: Path) -> None:
    """Have the model propose properties for the requirements that have none."""
    if apply:
        proposal = api.write_proposal(folder, project=project)
    else:
        proposal = api.propose_properties(folder, project=project, ask_model=True, control=console.control())
    if output == "json":
        console.write_json(payloads.generate_output(proposal, written=apply))
    elif apply:
        console.say(f"Wrote {proposal.path}. Run `pcheck pgs run`.")
    else:
        console.say(*proposal_lines(proposal))


@pgs.command()
@click.option(
    "--output",
    "target",
    metavar="DIR",
    default=".pcheck/pgs",
    help="Where, from the root. Default: .pcheck/pgs.",
)
@project_option
@format_option()
@common_options
def report(target: str, project: str | None, output: str, folder: Path) -> None:
    """Write the properties, the rounds, the questions and the bugs as Markdown."""
    written = api.write_reports(folder, target=target, project=project)
    if output == "json":
        console.write_json(payloads.report_output(written))
    else:
        console.say(*(f"Wrote {path}" for path in written.paths), f"Next: {written.next.title}")


@pgs.command()
@click.option("--reason", metavar="TEXT", required=True, help="Why. The journal keeps it.")
@common_options
def reset(reason: str, folder: Path) -> None:
    """Forget the rounds so far, and the counterexamples that are open."""
    api.reset_rounds(folder, reason)
    console.say("The rounds so far are set aside.")
