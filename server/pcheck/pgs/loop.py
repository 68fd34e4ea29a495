"""The loop of rounds, and a person's say in it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pcheck.checks.context import Context, UndecidedError
from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import count, suggestion
from pcheck.model.checks.commands import Properties
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Judge, Result, Severity
from pcheck.pgs.findings import deception_findings, findings_of, measure_findings, offered
from pcheck.pgs.model import Classification, FailureClass, Round, RoundStatus
from pcheck.pgs.rounds import Referee
from pcheck.pgs.store import RoundHistory, RoundStore
from pcheck.pgs.suite import PropertySuite


@dataclass
class LoopResult:
    status: RoundStatus
    iterations: int
    history: RoundHistory
    suite: PropertySuite
    applied: list[str] = field(default_factory=list)


def solve(
    root: Path,
    project: str | None,
    play: Callable[[PropertySuite], RoundHistory],
    *,
    iterations: int,
    apply: bool,
) -> LoopResult:
    applied: list[str] = []
    for iteration in range(1, iterations + 1):
        suite = PropertySuite(Workspace(root), project)
        history = play(suite)
        status = history.rounds[-1].status
        changes = _apply(history, root, project) if apply and status is RoundStatus.BLOCKED else []
        applied += changes
        if not changes:
            return LoopResult(status, iteration, history, suite, applied)
    return LoopResult(
        RoundStatus.MAX_ITERATIONS, iterations, history, PropertySuite(Workspace(root), project), applied
    )


def _apply(history: RoundHistory, root: Path, project: str | None) -> list[str]:
    """Only a property is ever edited, never the implementation."""
    applied = []
    for found in history.open:
        suite = PropertySuite(Workspace(root), project)
        for resolution in offered(found, suite)[:1]:
            suite.workspace.files.rewrite(found.file, resolution.source)
            applied.append(f"{found.property}: {resolution.title}")
    return applied


def rule(workspace: Workspace, name: str, kind: FailureClass, by: str, reason: str | None) -> str:
    store = RoundStore(workspace)
    history = store.read()
    names = [each.property for each in history.open]
    fitting = [each for each in names if name in (each, each.rpartition("::")[2])]
    if len(fitting) != 1:
        raise PcheckError(
            f'"{name}" is not one property with an open counterexample{suggestion(name, names)}'
        )
    store.add(Classification(fitting[0], kind, by, reason, len(history.rounds)))
    return fitting[0]


def evaluate_properties(workspace: Workspace, name: str, check: Properties, context: Context) -> Result:
    """The `properties` check: one round, with nothing applied and no model."""
    try:
        suite = PropertySuite(workspace, context.project, context.protocol)
        now = Referee(suite, context.cancel, model=False).play().rounds[-1]
    except PcheckError as error:
        raise UndecidedError(str(error)) from None
    return result_of_round(name, now, suite)


def result_of_round(name: str, now: Round, suite: PropertySuite) -> Result:
    measured = list(measure_findings(now, suite))
    if now.status is RoundStatus.SUCCESS:
        reason = f"All {count(len(now.properties), 'property test')} pass"
        return Result(name, Judge.COMMAND, reason, tuple(measured))
    home = suite.context.home(name, of_project=False)
    findings = [finding for each in now.counterexamples for finding in findings_of(each, suite)]
    findings += deception_findings(now, suite, home)
    for problem in now.problems:
        fix = "Put that right, then run it again."
        findings.append(
            Finding("property-not-run", home, problem, fix, problem, is_doubt=True, floating=True)
        )
    findings += sorted(measured, key=lambda each: each.severity is not Severity.ERROR)
    return Result(name, Judge.COMMAND, findings[0].message.partition("\n")[0], tuple(findings))
