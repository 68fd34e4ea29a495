"""`pcheck check`, which is also bare `pcheck`, `--next`, `--list` and `--all`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import click

from pcheck import api
from pcheck.api.payloads.protocols import list_output
from pcheck.api.payloads.reports import check_output
from pcheck.cli import annotations, completion, console
from pcheck.cli.board_text import board_lines, list_lines
from pcheck.cli.options import common_options, format_option, project_option, protocol_option
from pcheck.cli.report_text import brief_lines, report_lines
from pcheck.formats.wording import count
from pcheck.model.report import Stage


@click.command()
@click.argument("member", metavar="[GATE|CHECK]", required=False, shell_complete=completion.members)
@click.option("--next", "next_only", is_flag=True, help="Go up to the first open gate, and give one action.")
@click.option("--list", "list_only", is_flag=True, help="List the protocol's checks and gates.")
@project_option
@click.option("--all", "every", is_flag=True, help="Every project. Alone, it evaluates every gate in full.")
@click.option(
    "--changed-since", "since", metavar="REF", help="Like --all, for the projects that differ from REF."
)
@click.option(
    "--show",
    type=click.Choice([*(stage.value for stage in Stage), "all"]),
    help="Which projects the board lists. Default: active.",
)
@protocol_option
@click.option("--offline", is_flag=True, help="Call no model.")
@click.option("--no-cache", is_flag=True, help="Ignore the model's cached verdicts, and kept results.")
@format_option("sarif", "github")
@common_options
def check(
    member: str | None,
    next_only: bool,
    list_only: bool,
    project: str | None,
    every: bool,
    since: str | None,
    show: str | None,
    protocol: str | None,
    offline: bool,
    no_cache: bool,
    output: str,
    folder: Path,
) -> None:
    """Evaluate a gate or check. The word `check` may be left out.

    With nothing named, show where the active projects stand, without running a command or calling a model.
    """
    if sum(map(bool, (member, next_only, list_only))) > 1:
        raise click.UsageError("give one of GATE|CHECK, --next and --list")
    every = every or since is not None
    if every and project is not None:
        raise click.UsageError("--project goes with neither --all nor --changed-since")
    if show and (member or next_only or list_only or every or project is not None):
        raise click.UsageError("--show is for the board, which is `pcheck` with no gate, check or project")
    if list_only:
        _list(api.list_protocol(folder, protocol=protocol, project=project), output)
        return
    in_full = bool(member or next_only or every)
    shown = list(Stage) if show == "all" else [Stage(show or Stage.ACTIVE)]
    checked = api.check(
        folder,
        member,
        project=project,
        protocol=protocol,
        every_project=every or (not in_full and project is None),
        changed_since=since,
        until_open=next_only,
        run_commands=in_full,
        ask_model=in_full and not offline,
        use_cache=not no_cache,
        trusted=True,
        control=console.control(),
        stages=shown if output == "text" else list(Stage),
    )
    if output == "json":
        console.write_json(check_output(checked))
    elif output != "text":
        _annotate(checked, output)
    elif not checked.reports:
        console.say(f"No project has changed since {since}." if since else f"{member} applies to no project.")
    elif not in_full and project is None and (show or len(checked.reports) > 1):
        _print([board_lines(checked.reports, shown, checked.root)])
    else:
        _show(checked, next_only=next_only)
    if in_full and not next_only:
        sys.exit(console.EXIT_CODES[checked.outcome])


def _show(checked: api.Checked, *, next_only: bool) -> None:
    reports, root, usage = checked.reports, checked.root, checked.usage
    if next_only:
        _print(brief_lines(report, root) for report in reports)
    else:
        _print(report_lines(report, checked.protocols[report.protocol], root) for report in reports)
    if usage.requests:
        tokens = f"{usage.input_tokens:,} input and {usage.output_tokens:,} output tokens"
        console.say("", f"Model: {count(usage.requests, 'request')}, {tokens}")


def _annotate(checked: api.Checked, output: str) -> None:
    prefix = PurePosixPath(*checked.root.relative_to(checked.repository).parts)
    if output == "sarif":
        console.write_for_program(json.dumps(annotations.sarif(checked.reports, checked.protocols, prefix)))
    elif lines := list(annotations.github_lines(checked.reports, prefix)):
        console.write_for_program("\n".join(lines))


def _print(blocks: Iterable[Iterable[str]]) -> None:
    console.write("\n\n".join("\n".join(lines) for lines in blocks))


def _list(listing: api.Listing, output: str) -> None:
    if output == "json":
        console.write_json(list_output(listing))
    else:
        others = console.styled(f"Other protocols: {', '.join(listing.other_protocols)}", dim=True)
        _print([list_lines(listing.protocol), [others]])
