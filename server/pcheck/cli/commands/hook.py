"""`pcheck hook`. An agent's hook runs on every tool call, so each command imports only what it needs."""

import json
import sys
from pathlib import Path

import click

from pcheck import api
from pcheck.cli import console
from pcheck.cli.console import styled
from pcheck.cli.options import common_options, format_option
from pcheck.cli.report_text import next_lines
from pcheck.formats.wording import sentence
from pcheck.model.errors import PcheckError

_COLOURS = {"ALLOW": "green", "GUIDE": "yellow", "BLOCK": "red"}


def _exit_if_probed(folder: Path) -> None:
    """`pcheck doctor` only wants to see that the hook fires."""
    exit_code = api.answer_probe(folder)
    if exit_code is not None:
        sys.exit(exit_code)


@click.group()
def hook() -> None:
    """Install the git hooks, or act as a hook."""


@hook.command()
@common_options
def install(folder: Path) -> None:
    """Judge each commit. A hook that is already there keeps running."""
    installation = api.install_hooks(folder)
    for path in installation.paths:
        console.say(f"Installed {path}")
    for note in installation.notes:
        console.say(note)


@hook.command()
@common_options
def uninstall(folder: Path) -> None:
    """Remove pcheck's hooks, and restore the ones that were there."""
    paths = api.uninstall_hooks(folder)
    console.say(*[f"Removed pcheck from {path}" for path in paths] or ["pcheck's hooks are not installed."])


@hook.command("pre-commit")
@format_option()
@common_options
def pre_commit(output: str, folder: Path) -> None:
    """Judge what is staged: ALLOW, GUIDE or BLOCK."""
    _exit_if_probed(folder)
    judgement = api.judge_commit(folder)
    decision = judgement.decision
    if output == "json":
        from pcheck.api.payloads.cycles import pre_commit_output

        console.write_json(pre_commit_output(decision))
    else:
        reason = styled(decision.reason)
        advice = list(next_lines(decision.next, judgement.root)) if decision.next else []
        if advice and decision.ruling is not api.Ruling.ALLOW:  # An editor shows only the first line.
            reason = f"{styled(sentence(decision.reason))} pcheck refuses this commit. {advice.pop(0)}"
            if decision.next and decision.next.command == api.PROVE:
                reason += ' In an editor, that is "Prove the change" in pcheck\'s menu.'
        console.write("\n".join([f"{styled(decision.ruling, _COLOURS[decision.ruling])}: {reason}", *advice]))
    sys.exit(0 if decision.ruling is api.Ruling.ALLOW else 1)


@hook.command("commit-msg", hidden=True)
@click.argument("message", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@common_options
def commit_msg(message: Path, folder: Path) -> None:
    """Add the trailers that say what was verified."""
    _exit_if_probed(folder)
    api.add_trailers(folder, message)


@hook.command("post-commit", hidden=True)
@common_options
def post_commit(folder: Path) -> None:
    """Record that the commit closed the cycle."""
    api.close_cycle(folder)


@hook.command()
@common_options
def claude(folder: Path) -> None:
    """Answer a Claude Code hook, whose JSON is on standard input."""
    from pcheck.agent.claude_hook import answer

    try:
        reply = answer(json.loads(sys.stdin.buffer.read()), folder)
    except (PcheckError, ValueError, OSError, RuntimeError) as error:
        console.say(f"pcheck hook claude: {error}", error=True)  # Exit 2 would block the agent.
        return
    if reply:
        console.write(json.dumps(reply))
