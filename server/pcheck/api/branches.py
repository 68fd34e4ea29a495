"""Judging a branch for CI. It runs git and, unless only documents are asked for, the repository's tests."""

import os
from collections.abc import Mapping

from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, engine_options, open_workspace
from pcheck.ci.model import BranchDecision as BranchDecision
from pcheck.ci.model import BranchFinding as BranchFinding
from pcheck.ci.model import BranchVerdict as BranchVerdict
from pcheck.ci.model import DecisionKind as DecisionKind
from pcheck.ci.model import ProjectVerdict as ProjectVerdict
from pcheck.ci.model import TouchedRequirement as TouchedRequirement
from pcheck.ci.services import Service
from pcheck.ci.verdict import BranchRequest, judge_branch


def check_branch(
    folder: Folder = ".",
    *,
    base: str | None = None,
    documents_only: bool = False,
    ask_model: bool = False,
    timeout: float | None = None,
    variables: Mapping[str, str] | None = None,
    control: Control | None = None,
) -> BranchVerdict:
    """Asks of each project what the branch has reached, under the base's protocol, and proves the branch's code.

    With no `base`, it is found from the CI service's `variables`, which are by default the environment's, or else is
    the default branch. `documents_only` runs no test and no command.
    """
    service = Service(os.environ if variables is None else variables)
    options = engine_options(control, commands=not documents_only, model=ask_model)
    request = BranchRequest(service, base, documents_only, timeout)
    return judge_branch(open_workspace(folder, trusted=True), request, options)
