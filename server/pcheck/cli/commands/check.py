"""`pcheck check`, which is also bare `pcheck`, `--next`, `--list` and `--all`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import click

from pcheck.api import selection
from pcheck.api.payloads import protocol_json, report_json
from pcheck.cli import annotations, completion, console
from pcheck.cli.board_text import board_lines, list_lines
from pcheck.cli.options import folder_option, format_option, project_option, protocol_option
from pcheck.cli.report_text import brief_lines, report_lines
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.gates import worst
from pcheck.engine.projects import Projects
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import count
from pcheck.model.report import Outcome, Report


@click.command()
@click.argument("member", metavar="[GATE|CHECK]", required=False, shell_complete=completion.members)
@click.option("--next", "next_only", is_flag=True, help="Go up to the first open gate, and give one action.")
@click.option("--list", "list_only", is_flag=True, help="List the protocol's checks and gates.")
@project_option
@click.option("--all", "every", is_flag=True, help="Every project. Alone, it evaluates every gate in full.")
@click.option(
    "--changed-since", "since", metavar="REF", help="Like --all, for the projects that differ from REF."
)
@protocol_option
@click.option("--offline", is_flag=True, help="Call no model.")
@click.option("--no-cache", is_flag=True, help="Ignore the model's cached verdicts.")
@format_option("sarif", "github")
@folder_option
def check(
    member: str | None,
    next_only: bool,
    list_only: bool,
    project: str | None,
    every: bool,
    since: str | None,
    protocol: str | None,
    offline: bool,
    no_cache: bool,
    output: str,
    folder: Path,
) -> None:
    """Evaluate a gate or check. The word `check` may be left out.

    With nothing named, show where every project stands, without running a command or calling a model.
    """
    if sum(map(bool, (member, next_only, list_only))) > 1:
        raise click.UsageError("give one of GATE|CHECK, --next and --list")
    every = every or since is not None
    if every and project is not None:
        raise click.UsageError("--project goes with neither --all nor --changed-since")
    workspace = Workspace.around(folder)
    if list_only:
        return _list(workspace, protocol, project, output)
    in_full = bool(member or next_only or every)
    options = Options(
        commands=in_full, model=in_full and not offline, cache=not no_cache, progress=console.progress
    )
    evaluation = Evaluation(workspace, options)
    if since is not None:
        subjects = selection.changed_subjects(evaluation, protocol, member, since)
    elif every or (not in_full and project is None):
        subjects = selection.every_subject(evaluation, protocol, member)
    else:
        subjects = [selection.one_subject(evaluation, protocol, project, member)]
    members = [member] if member else None
    if every:
        evaluation.consult((s, evaluation.everything(s)[:1] if next_only else members) for s in subjects)
    reports = [evaluation.report(subject, members, until_open=next_only) for subject in subjects]
    usage = evaluation.answers.usage

    root = workspace.root
    if output == "json":
        console.write_json({"reports": [report_json(report) for report in reports], "usage": vars(usage)})
    elif output != "text":
        _annotate(reports, workspace, output)
    elif not reports:
        console.say(f"No project has changed since {since}." if since else f"{member} applies to no project.")
    elif next_only:
        _print(brief_lines(report, root) for report in reports)
    elif in_full or len(reports) == 1:
        _print(report_lines(r, s.protocol, root) for r, s in zip(reports, subjects, strict=True))
    else:
        hint = console.command_line(["pcheck", "--project", reports[0].project or "ID"], root)
        _print([[*board_lines(reports), console.styled(f"For the findings of one: {hint}", dim=True)]])
    if usage.requests and output == "text":
        tokens = f"{usage.input_tokens:,} input and {usage.output_tokens:,} output tokens"
        console.say("", f"Model: {count(usage.requests, 'request')}, {tokens}")
    if in_full and not next_only:
        outcomes = [report.outcome for report in reports] or [Outcome.PASS if since else Outcome.UNDECIDED]
        sys.exit(console.EXIT_CODES[worst(outcomes)])
    return None


def _annotate(reports: list[Report], workspace: Workspace, output: str) -> None:
    prefix = PurePosixPath(
        *workspace.root.relative_to(workspace.git.top if workspace.git else workspace.root).parts
    )
    if output == "sarif":
        console.write_for_program(json.dumps(annotations.sarif(reports, prefix)))
    elif lines := list(annotations.github_lines(reports, prefix)):
        console.write_for_program("\n".join(lines))


def _print(blocks: Iterable[Iterable[str]]) -> None:
    console.write("\n\n".join("\n".join(lines) for lines in blocks))


def _list(workspace: Workspace, name: str | None, project: str | None, output: str) -> None:
    projects = Projects(workspace, workspace.protocols(name))
    protocol = (projects.current() if project is None else projects.named(project)).protocol
    others = [other for other in workspace.catalog.names if other != protocol.name]
    if output == "json":
        console.write_json({**protocol_json(protocol), "other_protocols": others})
    else:
        _print([list_lines(protocol), [console.styled(f"Other protocols: {', '.join(others)}", dim=True)]])
