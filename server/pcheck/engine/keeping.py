"""What a project's results depend on besides its files, so that they can be kept between runs."""

from collections.abc import Callable

from pcheck.checks.answers import ANSWER
from pcheck.checks.ticks.search import CODE
from pcheck.engine.evaluation import RUNS, Evaluation
from pcheck.formats.text import digest
from pcheck.host import bundled, models
from pcheck.host.kept_results import KeptResults
from pcheck.model.protocol import Protocol

BRANCH = "branch"
"""The kind of lookup that asks for the branch's name."""


def kept_results(evaluation: Evaluation, protocols: list[Protocol]) -> KeptResults:
    workspace, options = evaluation.workspace, evaluation.options
    others: dict[str, Callable[..., object]] = {
        ANSWER: evaluation.answers.by_key,
        BRANCH: lambda: workspace.branch,
        CODE: lambda: evaluation.search.state,
        RUNS: evaluation.recalled,
    }
    return KeptResults(workspace.files, _version(evaluation, protocols) if options.cache else None, others)


def _version(evaluation: Evaluation, protocols: list[Protocol]) -> str:
    """All that would change every result: pcheck itself, the protocols, the model, and whether git may run."""
    workspace = evaluation.workspace
    catalog = workspace.catalog
    in_use = dict.fromkeys([*protocols, *catalog.applicable])
    sources = [*catalog.own_and_extended, *(source for each in in_use for source in catalog.lineage(each))]
    texts = [f"{source.path}\n{source.content}" for source in sources if not source.bundled]
    names = [[each.name for each in some] for some in (protocols, catalog.applicable)]
    setting = (models.is_configured(), models.model_name(None), workspace.may_run_git, workspace.git is None)
    return digest(bundled.fingerprint(), repr(names), repr(setting), *texts)
