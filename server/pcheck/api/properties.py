"""PGS: running property tests, classifying their failures, and proposing new ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pcheck.api.control import Control
from pcheck.api.workspaces import Folder, open_workspace
from pcheck.engine.signing import user_of
from pcheck.host import models
from pcheck.host.writing import write_atomically
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Next
from pcheck.pgs import generate, loop, reports
from pcheck.pgs.decisions.metrics import metrics
from pcheck.pgs.findings import inputs, measure_findings, next_of, remedy, survivor_finding
from pcheck.pgs.model import Counterexample, Round
from pcheck.pgs.model import DeceptionSeverity as DeceptionSeverity
from pcheck.pgs.model import FailureClass as FailureClass
from pcheck.pgs.model import RoundStatus as RoundStatus
from pcheck.pgs.rounds import Referee
from pcheck.pgs.selection import Selection
from pcheck.pgs.store import RoundHistory, RoundStore
from pcheck.pgs.suite import PropertySuite
from pcheck.testing.mutants.model import DEFAULT_BUDGET
from pcheck.trace.requirements import Requirement


@dataclass(frozen=True)
class CounterexampleReport:
    found: Counterexample
    inputs: str
    fix: str
    replay: list[str]
    """The command that tries the same inputs again."""
    resolutions: list[tuple[str, str]]
    """The title and diff of each change to the property that the spec declares."""


@dataclass(frozen=True)
class PropertyRun:
    root: Path
    status: RoundStatus
    iterations: int
    last_round: Round
    counterexamples: tuple[CounterexampleReport, ...]
    applied: tuple[str, ...]
    metrics: dict[str, float | str]
    next: Next
    findings: tuple[Finding, ...] = ()
    """The vacuous properties, and the warnings."""


@dataclass(frozen=True)
class Proposal:
    lacking: tuple[Requirement, ...]
    """The requirements that have no property."""
    path: str | None = None
    code: str | None = None


@dataclass(frozen=True)
class WrittenReports:
    paths: tuple[str, ...]
    next: Next


def run_properties(
    folder: Folder = ".",
    *,
    project: str | None = None,
    seed: int | None = None,
    apply: bool = False,
    iterations: int = 5,
    paths: Sequence[str] = (),
    names: Sequence[str] = (),
    changed_since: str | None = None,
    mutate: bool = False,
    mutate_budget: float | None = None,
    ask_model: bool = False,
    control: Control | None = None,
) -> PropertyRun:
    """Plays a round. Only with `apply` does it edit properties, as the spec declares, and play again.

    `mutate` also plants faults on the lines that the properties run, for at most `mutate_budget` seconds.
    """
    root, control = open_workspace(folder).root, control or Control()
    selection = Selection(tuple(paths), tuple(names), changed_since, of_project=bool(project))
    budget = (mutate_budget or DEFAULT_BUDGET) if mutate else None

    def play(suite: PropertySuite) -> RoundHistory:
        with control.progress("Running the properties"):
            return Referee(suite, control.cancel, model=ask_model, seed=seed, selection=selection).play(
                budget
            )

    result = loop.solve(root, project, play, iterations=iterations, apply=apply)
    last = result.history.rounds[-1]
    return PropertyRun(
        root,
        result.status,
        result.iterations,
        last,
        tuple(_described(each, result.suite) for each in last.counterexamples),
        tuple(result.applied),
        metrics(result.history.rounds),
        next_of(result.history, result.suite),
        (
            *measure_findings(last, result.suite),
            *(survivor_finding(each, result.suite) for each in last.survivors),
        ),
    )


def open_counterexamples(folder: Folder = ".") -> tuple[CounterexampleReport, ...]:
    """Those that the last round left open. Nothing is run."""
    workspace = open_workspace(folder)
    suite = PropertySuite(workspace)
    return tuple(_described(each, suite) for each in RoundStore(workspace).read().open)


def _described(found: Counterexample, suite: PropertySuite) -> CounterexampleReport:
    replay, diffs = reports.replay_command(found), reports.diffs(found, suite)
    return CounterexampleReport(found, inputs(found), remedy(found, suite), replay, diffs)


def classify(folder: Folder, name: str, failure_class: FailureClass, *, reason: str | None = None) -> None:
    """Records the decision of git's user on whose fault a property's open counterexample is."""
    workspace = open_workspace(folder)
    loop.rule(workspace, name, failure_class, user_of(workspace), reason)


def propose_properties(
    folder: Folder = ".",
    *,
    project: str | None = None,
    ask_model: bool = False,
    control: Control | None = None,
) -> Proposal:
    """Lists the requirements with no property. A model's proposal for them is kept until `write_proposal`."""
    workspace = open_workspace(folder)
    suite = PropertySuite(workspace, project)
    lacking = generate.lacking(suite)
    if not (lacking and ask_model and models.is_configured()):
        return Proposal(tuple(lacking))
    with (control or Control()).progress("Asking the model"):
        return Proposal(
            tuple(lacking), **generate.keep_proposal(workspace, *generate.propose(suite, lacking))
        )


def write_proposal(folder: Folder = ".", *, project: str | None = None) -> Proposal:
    """Writes the properties that were last proposed, to a new file."""
    workspace = open_workspace(folder)
    lacking = generate.lacking(PropertySuite(workspace, project))
    return Proposal(tuple(lacking), **generate.write_proposal(workspace))


def write_reports(
    folder: Folder = ".", *, target: str = ".pcheck/pgs", project: str | None = None
) -> WrittenReports:
    """Writes the properties, the rounds, the questions and the bugs as Markdown, in a folder of the root."""
    workspace = open_workspace(folder)
    history, suite = RoundStore(workspace).read(), PropertySuite(workspace, project)
    if not history.rounds:
        raise PcheckError("there is no round to report on; run `pcheck pgs run` first")
    pages = {f"{target}/{name}": text for name, text in reports.markdown_reports(history, suite).items()}
    for path, text in pages.items():
        write_atomically(workspace.root / path, text.encode(errors="replace"))
    return WrittenReports(tuple(pages), Next(reports.hand_off(history, suite)))


def reset_rounds(folder: Folder, reason: str) -> None:
    """Forgets the rounds so far, and the counterexamples that are open."""
    RoundStore(open_workspace(folder)).reset(reason)
