"""`pcheck approve`."""

from pathlib import Path

import click

from pcheck.api.selection import one_subject
from pcheck.cli import completion, console
from pcheck.cli.options import folder_option, format_option, project_option, protocol_option
from pcheck.engine.evaluation import Evaluation, Options
from pcheck.engine.signing import sign
from pcheck.engine.workspace import Workspace


@click.command()
@click.argument("check", shell_complete=completion.signable)
@project_option
@protocol_option
@click.option("--reject", is_flag=True, help="Decide that the check fails.")
@click.option("--reason", metavar="TEXT", help="Why. It is kept with the sign-off.")
@format_option()
@folder_option
def approve(
    check: str,
    project: str | None,
    protocol: str | None,
    reject: bool,
    reason: str | None,
    output: str,
    folder: Path,
) -> None:
    """Decide CHECK yourself, for the documents as they are now. An edit withdraws the sign-off."""
    workspace = Workspace.around(folder)
    subject = one_subject(Evaluation(workspace, Options()), protocol, project, check)
    path = sign(workspace, subject, check, approved=not reject, reason=reason)
    if output == "json":
        console.write_json({"check": check, "project": subject.project, "approved": not reject, "path": path})
    else:
        about = f" for {subject.project}" if subject.project else ""
        console.say(f"{'Rejected' if reject else 'Approved'} {check}{about}. Commit {path} to share it.")
