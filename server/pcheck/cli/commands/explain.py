"""`pcheck explain`."""

from collections.abc import Iterator
from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.projects import explain_output
from pcheck.cli import completion, console
from pcheck.cli.console import mark, styled
from pcheck.cli.options import common_options, format_option, protocol_option
from pcheck.formats.wording import excerpt, sentence, series


@click.command()
@click.argument("check", shell_complete=completion.members)
@click.option(
    "--project", metavar="ID", shell_complete=completion.projects, help="Also say how it is decided there."
)
@protocol_option
@format_option()
@common_options
def explain(check: str, project: str | None, protocol: str | None, output: str, folder: Path) -> None:
    """Say what CHECK asks. With a project, say which clause decided it, and on which words."""
    explanation = api.explain(folder, check, project=project, protocol=protocol, trusted=True)
    if output == "json":
        console.write_json(explain_output(explanation))
    else:
        console.write(
            "\n".join([*_what_it_asks(explanation), *_clauses(explanation), *_outcome(explanation)])
        )


def _what_it_asks(explanation: api.Explanation) -> Iterator[str]:
    name, check = explanation.check, explanation.protocol.checks[explanation.check]
    yield f"{styled(name, bold=True)}  {styled(check.description or type(check).__doc__ or '')}".rstrip()
    facts = {
        "Type": f"{check.type}, in {explanation.protocol.name}" + (", optional" if check.optional else ""),
        "Asks": check.signed_question,
        "Reads": ", ".join(check.reads),
        "Runs": check.command_line,
        "Gates": series(explanation.gates),
        "Fix": check.fix,
        "Sign off": f"pcheck approve {name}" if check.can_be_signed else None,
        "Waive": f"<!-- pcheck-ignore {name}: the reason --> on the line, or pcheck-ignore-file for the document"
        if explanation.can_be_waived
        else "It cannot be waived.",
    }
    yield from (f"  {label:8}  {styled(value)}" for label, value in facts.items() if value)


def _clauses(explanation: api.Explanation) -> Iterator[str]:
    if explanation.clauses:
        yield "\n" + styled("Its rule, in order", bold=True)
    for clause in explanation.clauses:
        yield f"  {styled(clause.rule)}  {styled(clause.message or '')}".rstrip()
        yield f"    {styled(clause.summary, dim=True)}"


def _outcome(explanation: api.Explanation) -> Iterator[str]:
    result = explanation.result
    if not result:
        return
    judge = f", decided by a {result.decided_by}" if result.decided_by else ""
    where = f" for {explanation.project}" if explanation.project else ""
    yield f"\n{mark(result.outcome)} {styled(f'{result.outcome}{where}{judge}', bold=True)}: {styled(result.reason)}"
    for ground in explanation.grounds:
        finding = ground.finding
        words = f' on "{excerpt(ground.words)}"' if ground.words else ""
        yield f"  {styled(f'{finding.place}:', 'cyan')} {styled(f'{finding.rule} {ground.effect}{words}')}"
        if ground.effect != "passed":
            said = f"{sentence(finding.message)} {ground.waiver_reason or finding.fix or ''}"
            yield f"    {styled(said.rstrip(), dim=True)}"
