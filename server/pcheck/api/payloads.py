"""Reports as the JSON that other programs rely on."""

from typing import Any

from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Next, Place, Problem, Report, Result
from pcheck.psm.model import DEFAULT_TIMEOUT, CycleStatus

VERSION = 1
Json = dict[str, Any]


def place_json(place: Place) -> Json:
    return dict(vars(place))


def finding_json(finding: Finding) -> Json:
    return {
        **place_json(finding.place),
        "message": finding.message,
        "fix": finding.fix,
        "rule": finding.rule,
        "severity": finding.severity,
        "fingerprint": finding.fingerprint,
    }


def problem_json(problem: Problem) -> Json:
    return {
        **place_json(problem.place),
        "message": problem.message,
        "fix": f'Write "{problem.replacement}".' if problem.replacement else None,
        "severity": "warning" if problem.warning else "error",
    }


def result_json(result: Result) -> Json:
    return {
        "id": result.check,
        "outcome": result.outcome,
        "decided_by": result.decided_by,
        "cached": result.cached,
        "optional": result.optional,
        "reason": result.reason,
        "evidence": [place_json(place) for place in result.evidence],
        "findings": [finding_json(finding) for finding in result.findings],
    }


def next_json(step: Next) -> Json:
    """For a document that is yet to be written, the path is the one to create."""
    place = Place(step.scaffold.path) if step.scaffold and not step.scaffold.section else step.place
    return {
        "title": step.title,
        "path": place.path if place else None,
        "line": place.line if place else None,
        "command": list(step.command) if step.command else None,
    }


def report_json(report: Report) -> Json:
    return {
        "protocol": report.protocol,
        "project": report.project,
        "outcome": report.outcome,
        "gates": [
            {"id": gate.id, "outcome": gate.outcome, "checks": gate.checks, "guidance": gate.guidance}
            for gate in report.gates
        ],
        "checks": [result_json(result) for result in report.checks],
        "next": next_json(report.next),
    }


def cycle_json(status: CycleStatus) -> Json:
    declaration = status.cycle.declaration
    return {
        "version": VERSION,
        "current_state": status.state,
        "protocol": declaration.protocol if declaration else None,
        "declared_at": status.cycle.declared_at,
        "evidence_required": list(declaration.steps) if declaration else [],
        "evidence_provided": list(status.provided),
        "timeout_seconds": declaration.timeout if declaration else DEFAULT_TIMEOUT,
        "window_lapsed": status.lapsed,
        "violations": list(status.cycle.violations),
        "next": next_json(status.next),
    }


def protocol_json(protocol: Protocol) -> Json:
    return {
        "protocol": protocol.name,
        "path": protocol.path,
        "checks": [
            {"id": name, "type": check.type, "description": check.description, "optional": check.optional}
            for name, check in protocol.checks.items()
        ],
        "gates": [
            {"id": name, "description": gate.description, "all": gate.all, "any": gate.any}
            for name, gate in protocol.gates.items()
        ],
    }
