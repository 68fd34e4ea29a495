"""`pcheck approve`."""

from pathlib import Path

import click

from pcheck import api
from pcheck.api.payloads.protocols import approve_output
from pcheck.cli import completion, console
from pcheck.cli.options import common_options, format_option, project_option, protocol_option


@click.command()
@click.argument("check", shell_complete=completion.signable)
@project_option
@protocol_option
@click.option("--reject", is_flag=True, help="Decide that the check fails.")
@click.option("--reason", metavar="TEXT", help="Why. It is kept with the sign-off.")
@format_option()
@common_options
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
    signed = api.approve(
        folder, check, project=project, protocol=protocol, reject=reject, reason=reason, trusted=True
    )
    if output == "json":
        console.write_json(approve_output(signed))
    else:
        about = f" for {signed.project}" if signed.project else ""
        console.say(
            f"{'Rejected' if reject else 'Approved'} {check}{about}. Commit {signed.path} to share it."
        )
