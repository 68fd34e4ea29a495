"""Proving a change. It runs git and the repository's tests."""

from dataclasses import dataclass
from pathlib import Path

from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_workspace
from pcheck.psm.proof.model import Kind as Kind
from pcheck.psm.proof.model import Proof as Proof
from pcheck.psm.proof.request import ProofRequest, prove_work


@dataclass(frozen=True)
class Proven:
    root: Path
    proof: Proof


def prove(
    folder: Folder = ".",
    *,
    base: str | None = None,
    staged: bool = False,
    reason: str | None = None,
    timeout: float | None = None,
    cache: bool = True,
    control: Control | None = None,
) -> Proven:
    """Compares the working tree, or what is `staged`, with HEAD or with where HEAD left `base`.

    A proof that passes lets the git hook allow that content. `reason` says why older tests had to change.
    """
    workspace = open_workspace(folder, trusted=True)
    request = ProofRequest(base, staged, reason, timeout)
    return Proven(workspace.root, prove_work(workspace, request, engine_options(control, cache=cache)))
