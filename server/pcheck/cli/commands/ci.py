"""`pcheck ci`."""

import os
import sys
from pathlib import Path, PurePosixPath

import click

from pcheck import api
from pcheck.api.payloads.branches import ci_output
from pcheck.cli import annotations, console
from pcheck.cli.branch_markdown import summary
from pcheck.cli.branch_text import branch_lines
from pcheck.cli.options import common_options, format_option
from pcheck.model.report import Severity

_DESCRIPTIONS = {
    "ci": "The branch has a base, and a protocol that can be loaded",
    "work_kept": "No unfinished work is deleted or archived without a reason",
    "prove": "The tests show that the change works and breaks nothing",
}


@click.command()
@click.option(
    "--base", metavar="REF", help="Compare with REF. Default: what CI names, else the default branch."
)
@click.option("--documents-only", is_flag=True, help="Run no test and no command.")
@click.option("--offline", is_flag=True, help="Call no model.")
@click.option(
    "--timeout",
    metavar="SECONDS",
    type=click.FloatRange(min=0, min_open=True),
    help="Stop a run of the tests after this long.",
)
@format_option("markdown", "github", "sarif")
@common_options
def ci(
    base: str | None, documents_only: bool, offline: bool, timeout: float | None, output: str, folder: Path
) -> None:
    """Judge a branch: the gates that it has reached, and a proof of its code."""
    verdict = api.check_branch(
        folder,
        base=base,
        documents_only=documents_only,
        ask_model=not offline,
        timeout=timeout,
        control=console.control(),
    )
    prefix = PurePosixPath(*verdict.root.relative_to(verdict.repository).parts)
    if output == "json":
        console.write_json(ci_output(verdict))
    elif output == "markdown":
        console.write(summary(verdict))
    elif output == "sarif":
        log = annotations.sarif_log(_annotations(verdict), _rules(verdict), prefix)
        console.write_json(log)
    else:
        console.write("\n".join(branch_lines(verdict)))
    if output == "github":
        # GitHub keeps only ten annotations of a level, so none is spent on what the branch is not asked to fix.
        marked = [each for each in _annotations(verdict) if each.is_new or each.level == "error"]
        for line in annotations.workflow_commands(marked, prefix):
            console.write_for_program(line)
        _append_to_job_summary(summary(verdict))
    sys.exit(console.EXIT_CODES[verdict.outcome])


def _annotations(verdict: api.BranchVerdict) -> list[annotations.Annotation]:
    return [
        annotations.Annotation(each.check, each.finding, _level(each), each.is_new)
        for each in verdict.every_finding
    ]


def _level(found: api.BranchFinding) -> str:
    if found.blocks:
        return "error"
    return "warning" if found.is_new and found.finding.severity is Severity.WARNING else "note"


def _rules(verdict: api.BranchVerdict) -> dict[str, str]:
    described = _DESCRIPTIONS | dict(verdict.descriptions)
    return {each.check: described.get(each.check, each.check) for each in verdict.every_finding}


def _append_to_job_summary(text: str) -> None:
    """The verdict stands even if the summary cannot be written."""
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with Path(path).open("a", encoding="utf-8", errors="replace") as stream:
                stream.write(f"\n{text}\n")
        except OSError as error:
            console.say(f"pcheck: the summary cannot be added to {path}: {error.strerror}", error=True)
