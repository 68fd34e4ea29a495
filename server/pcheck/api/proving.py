"""Proving a change. It runs git and the repository's tests."""

from dataclasses import dataclass
from pathlib import Path

from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_workspace
from pcheck.psm.proof.model import Kind as Kind
from pcheck.psm.proof.model import Proof as Proof
from pcheck.psm.proof.request import ProofRequest, prove_work
from pcheck.testing.mutants.model import DEFAULT_BUDGET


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
    mutate: bool = False,
    mutate_budget: float | None = None,
    cache: bool = True,
    control: Control | None = None,
) -> Proven:
    """Compares the working tree, or what is `staged`, with HEAD or with where HEAD left `base`.

    A proof that passes lets the git hook allow that content. `reason` says why older tests had to change.
    `mutate` also plants faults on the changed lines, for at most `mutate_budget` seconds.
    """
    workspace = open_workspace(folder, trusted=True)
    budget = (mutate_budget or DEFAULT_BUDGET) if mutate else None
    request = ProofRequest(base, staged, reason, timeout, budget)
    return Proven(workspace.root, prove_work(workspace, request, engine_options(control, cache=cache)))
