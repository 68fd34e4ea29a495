"""What an evaluation may do. This is apart from the evaluators, which most runs of a git hook never load."""

import threading
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from pcheck.engine.known_passes import KnownPasses
from pcheck.engine.workspace import Workspace
from pcheck.model.check_types import Check
from pcheck.model.report import Result

if TYPE_CHECKING:
    from pcheck.checks.answers import ModelReply
    from pcheck.checks.context import Context

RunKey = tuple[str, Check, str | None, str | None]
"""Identifies a command's run: the check's id and definition, the test command, and the project if it matters."""


@dataclass(frozen=True)
class Options:
    commands: bool = False
    """Whether to run commands."""
    model: bool = False
    """Whether to call the model, if one is configured."""
    model_in_background: bool = False
    """Whether the caller will itself ask the model what the report leaves unasked, as an editor does."""
    cache: bool = True
    replies: Mapping[str, "ModelReply"] = field(default_factory=dict)
    """What earlier calls gave, faults included."""
    recalled: Mapping[RunKey, Result] = field(default_factory=dict)
    """Results of commands that ran earlier on this content."""
    known_passes: KnownPasses | None = None
    """That of an earlier evaluation, if the files on disk are as they were."""
    substitutes: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)
    """Added to the environment of commands."""
    evaluators: Mapping[str, Callable[[Workspace, str, Any, "Context"], Result]] = field(default_factory=dict)
    """For the check types whose evaluators lie above the engine."""
    lists_repeats: bool = False
    """Whether a clause with `once` reports every fault all the same, so that two versions can be compared."""
    cancel: threading.Event = field(default_factory=threading.Event)
    progress: Callable[[str], AbstractContextManager[object]] = nullcontext
