"""The JSON of `--list`, `validate`, `approve` and `doctor`."""

from typing_extensions import TypedDict

from pcheck.api.checking import Listing, SignedOff
from pcheck.api.diagnosis.items import Diagnosis, Health
from pcheck.api.payloads import VERSION
from pcheck.api.payloads.reports import Output, ProblemJson, place_json
from pcheck.api.protocols import Validation
from pcheck.model.report import Problem, Severity


class ListedCheck(TypedDict):
    id: str
    type: str
    description: str | None
    optional: bool


class ListedGate(TypedDict):
    id: str
    description: str | None
    all: list[str]
    any: list[str]


class ListOutput(Output):
    protocol: str
    path: str | None
    checks: list[ListedCheck]
    gates: list[ListedGate]
    other_protocols: list[str]


class ValidateOutput(Output):
    findings: list[ProblemJson]


class ApproveOutput(Output):
    check: str
    project: str | None
    approved: bool
    path: str


class DoctorItem(TypedDict):
    id: str
    health: Health
    detail: str
    fix: str | None


class DoctorOutput(Output):
    healthy: bool
    items: list[DoctorItem]


def list_output(listing: Listing) -> ListOutput:
    protocol = listing.protocol
    return {
        "version": VERSION,
        "protocol": protocol.name,
        "path": protocol.path,
        "checks": [
            {"id": name, "type": check.type, "description": check.description, "optional": check.optional}
            for name, check in protocol.checks.items()
        ],
        "gates": [
            {"id": name, "description": gate.description, "all": list(gate.all), "any": list(gate.any)}
            for name, gate in protocol.gates.items()
        ],
        "other_protocols": list(listing.other_protocols),
    }


def validate_output(validation: Validation) -> ValidateOutput:
    return {"version": VERSION, "findings": [_problem_json(problem) for problem in validation.problems]}


def _problem_json(problem: Problem) -> ProblemJson:
    return {
        **place_json(problem.place),
        "message": problem.message,
        "fix": f'Write "{problem.replacement}".' if problem.replacement else None,
        "severity": Severity.WARNING if problem.warning else Severity.ERROR,
    }


def approve_output(signed: SignedOff) -> ApproveOutput:
    return {
        "version": VERSION,
        "check": signed.check,
        "project": signed.project,
        "approved": signed.approved,
        "path": signed.path,
    }


def doctor_output(diagnosis: Diagnosis) -> DoctorOutput:
    return {
        "version": VERSION,
        "healthy": diagnosis.is_healthy,
        "items": [
            {"id": item.id, "health": item.health, "detail": item.detail, "fix": item.fix}
            for item in diagnosis.items
        ],
    }
