"""The JSON of PGS."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from pcheck.api.payloads import VERSION
from pcheck.api.payloads.mutants import MutationJson, SurvivorJson, mutation_json
from pcheck.api.payloads.reports import FindingJson, NextJson, Output, finding_json, next_json
from pcheck.api.properties import CounterexampleReport, PropertyRun, Proposal, WrittenReports
from pcheck.pgs.model import DeceptionSeverity, DeceptionType, FailureClass, Measure, RoundStatus, Strength

_WithClass = TypedDict("_WithClass", {"class": FailureClass})  # `class` cannot be written as an attribute.


class ResolutionJson(TypedDict):
    title: str
    diff: str


class CounterexampleJson(_WithClass):
    property: str
    requirements: list[str]
    arguments: dict[str, str]
    confidence: str
    reason: str
    decided_by: str
    error: str
    seed: int
    replay: list[str]
    fix: str
    model_class: FailureClass | None
    model_advice: str | None
    resolutions: list[ResolutionJson]


class DeceptionJson(TypedDict):
    type: DeceptionType
    severity: DeceptionSeverity
    property: str | None
    message: str
    options: list[str]


class PropertyJson(TypedDict):
    id: str
    requirements: list[str]
    examples: int
    discarded: int
    vacuous: bool | None
    mutants: NotRequired[int | None]
    killed: NotRequired[int | None]


class PropertySurvivorJson(SurvivorJson):
    requirements: list[str]
    properties: list[str]


class ClassifyOutput(Output):
    counterexamples: list[CounterexampleJson]


class RunOutput(ClassifyOutput):
    status: RoundStatus
    iterations: int
    deceptions: list[DeceptionJson]
    problems: list[str]
    properties: list[PropertyJson]
    survivors: NotRequired[list[PropertySurvivorJson] | None]
    mutation: NotRequired[MutationJson]
    findings: list[FindingJson]
    applied: list[str]
    uncovered: list[str]
    metrics: dict[str, float | str]
    next: NextJson


class ProposalJson(Output):
    path: str
    code: str


class GenerateOutput(Output):
    uncovered: list[str]
    proposal: ProposalJson | None
    written: bool


class ReportOutput(Output):
    files: list[str]
    next: NextJson


def _counterexample_json(report: CounterexampleReport) -> CounterexampleJson:
    found = report.found
    return {
        "property": str(found.property),
        "requirements": list(found.basis.requirements),
        "arguments": dict(found.trial.arguments),
        "class": found.kind,
        "confidence": found.confidence,
        "reason": found.reason,
        "decided_by": found.decided_by,
        "error": found.trial.error,
        "seed": found.seed,
        "replay": report.replay,
        "fix": report.fix,
        "model_class": found.opinion,
        "model_advice": found.advice,
        "resolutions": [{"title": title, "diff": diff} for title, diff in report.resolutions],
    }


def classify_output(reports: Sequence[CounterexampleReport]) -> ClassifyOutput:
    return {"version": VERSION, "counterexamples": [_counterexample_json(each) for each in reports]}


def _property_json(measure: Measure, *, with_mutants: bool) -> PropertyJson:
    written: PropertyJson = {
        "id": str(measure.id),
        "requirements": list(measure.requirements),
        "examples": measure.examples,
        "discarded": measure.discarded,
        "vacuous": measure.vacuous,
    }
    if with_mutants:
        written["mutants"], written["killed"] = measure.mutants, measure.killed
    return written


def _survivors_json(strength: Strength) -> list[PropertySurvivorJson] | None:
    if strength.tally.problem:
        return None
    return [
        {
            "path": each.path,
            "line": each.line,
            "original": each.original,
            "mutated": each.mutated,
            "requirements": list(each.requirements),
            "properties": [str(name) for name in each.properties],
        }
        for each in strength.survivors
    ]


def run_output(run: PropertyRun) -> RunOutput:
    strength = run.last_round.strength
    output: RunOutput = {
        "version": VERSION,
        "counterexamples": [_counterexample_json(each) for each in run.counterexamples],
        "status": run.status,
        "iterations": run.iterations,
        "deceptions": [
            {
                "type": each.type,
                "severity": each.severity,
                "property": each.property,
                "message": each.message,
                "options": list(each.options),
            }
            for each in run.last_round.deceptions
        ],
        "problems": list(run.last_round.problems),
        "properties": [
            _property_json(each, with_mutants=bool(strength)) for each in run.last_round.properties
        ],
        "findings": [finding_json(each) for each in run.findings],
        "applied": list(run.applied),
        "uncovered": list(run.last_round.uncovered),
        "metrics": run.metrics,
        "next": next_json(run.next),
    }
    if strength:
        output["survivors"], output["mutation"] = _survivors_json(strength), mutation_json(strength.tally)
    return output


def generate_output(proposal: Proposal, *, written: bool) -> GenerateOutput:
    return {
        "version": VERSION,
        "uncovered": [each.id for each in proposal.lacking],
        "proposal": {"version": VERSION, "path": proposal.path, "code": proposal.code}
        if proposal.path and proposal.code
        else None,
        "written": written,
    }


def report_output(written: WrittenReports) -> ReportOutput:
    return {"version": VERSION, "files": list(written.paths), "next": next_json(written.next)}
