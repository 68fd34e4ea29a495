"""The JSON of `new` and `explain`."""

from typing_extensions import TypedDict

from pcheck.api.explaining import Explanation
from pcheck.api.payloads import VERSION
from pcheck.api.payloads.reports import Output, PlaceJson, ResultJson, place_json, result_json
from pcheck.api.starting import NewProject
from pcheck.model.report import Severity


class NewOutput(Output):
    protocol: str
    project: str
    path: str


class ClauseJson(TypedDict):
    rule: str
    summary: str
    message: str | None
    severity: Severity


class GroundJson(PlaceJson):
    rule: str
    effect: str
    words: str


class ExplainOutput(Output):
    protocol: str
    check: str
    type: str
    description: str | None
    question: str | None
    reads: list[str]
    gates: list[str]
    signable: bool
    waivable: bool
    clauses: list[ClauseJson]
    project: str | None
    result: ResultJson | None
    grounds: list[GroundJson]


def new_output(new: NewProject) -> NewOutput:
    return {"version": VERSION, "protocol": new.protocol, "project": new.project, "path": new.path}


def explain_output(explanation: Explanation) -> ExplainOutput:
    check = explanation.protocol.checks[explanation.check]
    return {
        "version": VERSION,
        "protocol": explanation.protocol.name,
        "check": explanation.check,
        "type": check.type,
        "description": check.description,
        "question": check.asks,
        "reads": list(check.reads),
        "gates": list(explanation.gates),
        "signable": check.can_be_signed,
        "waivable": explanation.can_be_waived,
        "clauses": [
            {"rule": each.rule, "summary": each.summary, "message": each.message, "severity": each.severity}
            for each in explanation.clauses
        ],
        "project": explanation.project,
        "result": result_json(explanation.result) if explanation.result else None,
        "grounds": [
            {
                **place_json(each.finding.place),
                "rule": each.finding.rule,
                "effect": each.effect,
                "words": each.words,
            }
            for each in explanation.grounds
        ],
    }
