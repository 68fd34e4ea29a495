"""The options that several commands share."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from pcheck.cli import completion, logs

_Function = TypeVar("_Function", bound=Callable[..., Any])


def _log_verbosely(_ctx: click.Context, _parameter: click.Parameter, is_verbose: bool) -> None:
    if is_verbose:
        logs.to_stderr(logging.DEBUG)


def common_options(command: _Function) -> _Function:
    """Every command takes these. It gets the parameter `folder`."""
    verbose = click.option(
        "--verbose",
        is_flag=True,
        expose_value=False,
        callback=_log_verbosely,
        help="Log each step on stderr.",
    )
    folder = click.option(
        "-C",
        "folder",
        metavar="DIR",
        default=".",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="Run as if started in DIR.",
    )
    return folder(verbose(command))


project_option = click.option(
    "--project",
    metavar="ID",
    shell_complete=completion.projects,
    help="The project. Default: the branch's, else the only one.",
)
protocol_option = click.option(
    "--protocol",
    metavar="NAME",
    shell_complete=completion.protocols,
    help="The protocol. Default: the one that the project points to.",
)


def mutation_options(help_text: str) -> Callable[[_Function], _Function]:
    """The command gets the parameters `mutate` and `mutate_budget`."""
    mutate = click.option("--mutate", is_flag=True, help=help_text)
    budget = click.option(
        "--mutate-budget",
        metavar="SECONDS",
        type=click.FloatRange(min=0, min_open=True),
        help="Mutate, and stop trying mutants after this long. Default: 300.",
    )
    return lambda command: mutate(budget(command))


def format_option(*more: str) -> Callable[[_Function], _Function]:
    choices = click.Choice(["text", "json", *more])
    return click.option("--format", "output", type=choices, default="text", help="How to print the result.")
