"""The loop of rounds, and a person's say in it."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from pcheck.engine.workspace import Workspace
from pcheck.formats.wording import count, suggestion
from pcheck.model.errors import PcheckError
from pcheck.model.report import Finding, Judge, Outcome, Result
from pcheck.pgs.findings import findings_of, offered
from pcheck.pgs.model import Classification, Ending, Kind
from pcheck.pgs.rounds import Referee
from pcheck.pgs.store import Past, Store
from pcheck.pgs.suite import Survey


@dataclass
class Solved:
    status: Ending
    iterations: int
    past: Past
    survey: Survey
    applied: list[str] = field(default_factory=list)


def solve(
    root: Path, project: str | None, play: Callable[[Survey], Past], *, iterations: int, apply: bool
) -> Solved:
    applied: list[str] = []
    for iteration in range(1, iterations + 1):
        survey = Survey(Workspace(root), project)
        past = play(survey)
        status = past.rounds[-1].status
        changes = _apply(past, root, project) if apply and status is Ending.BLOCKED else []
        applied += changes
        if not changes:
            return Solved(status, iteration, past, survey, applied)
    return Solved(Ending.MAX_ITERATIONS, iterations, past, Survey(Workspace(root), project), applied)


def _apply(past: Past, root: Path, project: str | None) -> list[str]:
    """Only a property is ever edited, never the implementation."""
    applied = []
    for found in past.open:
        survey = Survey(Workspace(root), project)
        for resolution in offered(found, survey)[:1]:
            survey.workspace.files.rewrite(found.file, resolution.source)
            applied.append(f"{found.property}: {resolution.title}")
    return applied


def rule(workspace: Workspace, name: str, kind: Kind, by: str, reason: str | None) -> str:
    store = Store(workspace)
    past = store.read()
    names = [each.property for each in past.open]
    fitting = [each for each in names if name in (each, each.rpartition("::")[2])]
    if len(fitting) != 1:
        raise PcheckError(
            f'"{name}" is not one property with an open counterexample{suggestion(name, names)}'
        )
    store.add(Classification(fitting[0], kind, by, reason, len(past.rounds)))
    return fitting[0]


def checked(name: str, survey: Survey, cancel: threading.Event) -> Result:
    """The `properties` check: one round, with nothing applied and no model."""
    now = Referee(survey, cancel, model=False).play().rounds[-1]
    if now.status is Ending.SUCCESS:
        return Result(name, Outcome.PASS, Judge.COMMAND, f"All {count(len(now.forms), 'property test')} pass")
    home = survey.context.home(name, of_project=False)
    findings = [finding for each in now.counterexamples for finding in findings_of(each, survey)]
    findings += [
        Finding(home, d.message, d.options[0], floating=True) for d in now.deceptions if d.severity == "HIGH"
    ]
    findings += [
        Finding(home, problem, "Put that right, then run it again.", floating=True)
        for problem in now.problems
    ]
    outcome, judge = (Outcome.FAIL, Judge.COMMAND) if now.counterexamples else (Outcome.UNDECIDED, None)
    return Result(name, outcome, judge, findings[0].message.partition("\n")[0], tuple(findings))
