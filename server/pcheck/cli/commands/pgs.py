"""`pcheck pgs`."""

import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import click

from pcheck.cli import console
from pcheck.cli.console import mark, styled
from pcheck.cli.options import folder_option, format_option, project_option
from pcheck.cli.report_text import next_lines
from pcheck.engine.signing import user_of
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import count
from pcheck.host import models
from pcheck.host.writing import write_atomically
from pcheck.model.errors import PcheckError
from pcheck.model.report import Outcome
from pcheck.pgs import generate as generating
from pcheck.pgs import loop, reports
from pcheck.pgs.findings import inputs, next_of, remedy
from pcheck.pgs.model import Counterexample, DeceptionSeverity, FailureClass, RoundStatus
from pcheck.pgs.rounds import Referee
from pcheck.pgs.store import RoundHistory, RoundStore
from pcheck.pgs.suite import PropertySuite


@click.group()
def pgs() -> None:
    """Run property tests against the spec, and referee changes to them."""


def _counterexample_lines(found: Counterexample, suite: PropertySuite) -> Iterator[str]:
    yield f"{mark(Outcome.FAIL)} {styled(found.property, bold=True)}  {styled(', '.join(found.basis.requirements))}"
    first_line = found.trial.error.partition("\n")[0]
    details = [
        f"{found.kind} ({found.confidence}): {found.reason}",
        *([f"expected: {found.basis.text.splitlines()[0]}"] if found.basis.text else []),
        f"input: {inputs(found)}",
        f"actual: {first_line}",
        *([f"model: {found.advice}"] if found.advice else []),
        f"fix: {remedy(found, suite)}",
        *(line for _, diff in reports.diffs(found, suite)[:1] for line in diff.split("\n")),
    ]
    yield from (f"    {styled(line)}" for line in details)


def _run_lines(result: loop.LoopResult) -> Iterator[str]:
    now = result.history.rounds[-1]
    yield from (styled(f"Applied to {change}") for change in result.applied)
    yield from (line for found in now.counterexamples for line in _counterexample_lines(found, result.suite))
    yield from (f"{mark(Outcome.UNDECIDED)} {styled(problem)}" for problem in now.problems)
    for each in now.deceptions:
        yield styled(
            f"{each.type} ({each.severity}): {each.message}",
            "red" if each.severity is DeceptionSeverity.HIGH else "yellow",
        )
        yield from (f"    - {styled(option)}" for option in each.options)
    total = count(len(now.covered) + len(now.uncovered), "requirement")
    tally = f"after {count(result.iterations, 'round')}; {len(now.covered)} of {total} covered"
    yield f"{styled(result.status, bold=True)} {tally}"
    yield from next_lines(next_of(result.history, result.suite), result.suite.workspace.root)


@pgs.command()
@click.option(
    "--iterations", metavar="N", type=click.IntRange(min=1), default=5, help="The most rounds. Default: 5."
)
@click.option(
    "--apply", is_flag=True, help="Make the changes that the spec declares to properties, and run again."
)
@click.option("--seed", type=int, help="Try other inputs, or the same ones again.")
@click.option("--offline", is_flag=True, help="Ask no model for a second opinion.")
@project_option
@format_option()
@folder_option
def run(
    iterations: int,
    apply: bool,
    seed: int | None,
    offline: bool,
    project: str | None,
    output: str,
    folder: Path,
) -> None:
    """Run the properties, and say whose fault each failure is."""

    def play(suite: PropertySuite) -> RoundHistory:
        with console.progress("Running the properties"):
            return Referee(suite, threading.Event(), model=not offline, seed=seed).play()

    result = loop.solve(Workspace.around(folder).root, project, play, iterations=iterations, apply=apply)
    if output == "json":
        console.write_json(reports.solved_json(result))
    else:
        console.write("\n".join(_run_lines(result)))
    sys.exit(0 if result.status is RoundStatus.SUCCESS else 1)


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
@folder_option
def classify(name: str | None, kind: str | None, reason: str | None, output: str, folder: Path) -> None:
    """List the open counterexamples, or decide a property's class yourself."""
    workspace = Workspace.around(folder)
    if name and not kind:
        raise click.UsageError(f"give a class: {', '.join(FailureClass)}")
    if name and kind:
        loop.rule(workspace, name, FailureClass(kind), user_of(workspace), reason)
    suite, found = PropertySuite(workspace), RoundStore(workspace).read().open
    if output == "json":
        console.write_json({"counterexamples": [reports.counterexample_json(each, suite) for each in found]})
        return
    lines = [line for each in found for line in _counterexample_lines(each, suite)]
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
@folder_option
def generate(apply: bool, project: str | None, output: str, folder: Path) -> None:
    """Have the model propose properties for the requirements that have none."""
    workspace = Workspace.around(folder)
    suite = PropertySuite(workspace, project)
    missing = generating.lacking(suite)
    proposal: dict[str, str] = {}
    lines = [f"{each.place}: {each.id} has no property" for each in missing] or [
        "No requirement lacks a property."
    ]
    if apply:
        proposal = generating.write_proposal(workspace)
        lines = [f"Wrote {proposal['path']}. Run `pcheck pgs run`."]
    elif missing and models.is_configured():
        with console.progress("Asking the model"):
            proposal = generating.keep_proposal(workspace, *generating.propose(suite, missing))
        lines += [
            "",
            *proposal["code"].split("\n"),
            f"To write this to {proposal['path']}: pcheck pgs generate --apply",
        ]
    elif missing:
        lines.append(
            "Write a property for each, with `Validates: ID`, or set ANTHROPIC_API_KEY to have them proposed."
        )
    if output == "json":
        console.write_json(
            {"uncovered": [each.id for each in missing], "proposal": proposal or None, "written": apply}
        )
    else:
        console.say(*lines)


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
@folder_option
def report(target: str, project: str | None, output: str, folder: Path) -> None:
    """Write the properties, the rounds, the questions and the bugs as Markdown."""
    workspace = Workspace.around(folder)
    history, suite = RoundStore(workspace).read(), PropertySuite(workspace, project)
    if not history.rounds:
        raise PcheckError("there is no round to report on; run `pcheck pgs run` first")
    pages = {f"{target}/{name}": text for name, text in reports.markdown_reports(history, suite).items()}
    for path, text in pages.items():
        write_atomically(workspace.root / path, text.encode(errors="replace"))
    title = reports.hand_off(history, suite)
    if output == "json":
        console.write_json(
            {"files": list(pages), "next": {"title": title, "path": None, "line": None, "command": None}}
        )
    else:
        console.say(*(f"Wrote {path}" for path in pages), f"Next: {title}")


@pgs.command()
@click.option("--reason", metavar="TEXT", required=True, help="Why. The journal keeps it.")
@folder_option
def reset(reason: str, folder: Path) -> None:
    """Forget the rounds so far, and the counterexamples that are open."""
    RoundStore(Workspace.around(folder)).reset(reason)
    console.say("The rounds so far are set aside.")
