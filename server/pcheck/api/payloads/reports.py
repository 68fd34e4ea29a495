"""The JSON of checks, gates and their findings."""

from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from pcheck.api.payloads import VERSION
from pcheck.model.report import Finding, Judge, Next, Outcome, Place, Report, Result, Severity, Stage

if TYPE_CHECKING:  # It brings in every kind of check, which a proof does not need.
    from pcheck.api.checking import Checked


class Output(TypedDict):
    version: int


class PlaceJson(TypedDict):
    """The path is relative to the root. Lines and columns start at 1, and count characters."""

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


class ProblemJson(PlaceJson):
    message: str
    fix: str | None
    severity: Severity


class FindingJson(ProblemJson):
    rule: str
    fingerprint: str


class WaivedJson(FindingJson):
    reason: str


class ResultJson(TypedDict):
    id: str
    outcome: Outcome
    decided_by: Judge | None
    cached: bool
    optional: bool
    reason: str
    evidence: list[PlaceJson]
    findings: list[FindingJson]
    waived: list[WaivedJson]
    quiet: bool


class GateJson(TypedDict):
    id: str
    outcome: Outcome
    checks: list[str]
    guidance: str | None


class NextJson(TypedDict):
    title: str
    path: str | None
    line: int | None
    command: list[str] | None


class TasksJson(TypedDict):
    done: int
    total: int


class ReportJson(TypedDict):
    protocol: str
    project: str | None
    title: str
    stage: Stage
    stage_doubt: str | None
    folded: int
    tasks: TasksJson
    outcome: Outcome
    gates: list[GateJson]
    checks: list[ResultJson]
    next: NextJson


class UsageJson(TypedDict):
    requests: int
    input_tokens: int
    output_tokens: int


class CheckOutput(Output):
    reports: list[ReportJson]
    usage: UsageJson


def place_json(place: Place) -> PlaceJson:
    return {
        "path": place.path,
        "line": place.line,
        "column": place.column,
        "end_line": place.end_line,
        "end_column": place.end_column,
    }


def finding_json(finding: Finding) -> FindingJson:
    return {
        **place_json(finding.place),
        "message": finding.message,
        "fix": finding.fix,
        "rule": finding.rule,
        "severity": finding.severity,
        "fingerprint": finding.fingerprint,
    }


def result_json(result: Result) -> ResultJson:
    return {
        "id": result.check,
        "outcome": result.outcome,
        "decided_by": result.decided_by,
        "cached": result.cached,
        "optional": result.optional,
        "reason": result.reason,
        "evidence": [place_json(place) for place in result.evidence],
        "findings": [finding_json(finding) for finding in result.findings],
        "waived": [{**finding_json(each.finding), "reason": each.reason} for each in result.waived],
        "quiet": result.is_quiet,
    }


def next_json(step: Next) -> NextJson:
    """For a document that is yet to be written, the path is the one to create."""
    place = Place(step.scaffold.path) if step.scaffold and not step.scaffold.section else step.place
    return {
        "title": step.title,
        "path": place.path if place else None,
        "line": place.line if place else None,
        "command": list(step.command) if step.command else None,
    }


def report_json(report: Report) -> ReportJson:
    return {
        "protocol": report.protocol,
        "project": report.project,
        "title": report.summary.title,
        "stage": report.summary.stage,
        "stage_doubt": report.summary.doubt,
        "folded": report.summary.folded,
        "tasks": {"done": report.summary.tasks_done, "total": report.summary.tasks},
        "outcome": report.outcome,
        "gates": [
            {"id": gate.id, "outcome": gate.outcome, "checks": list(gate.checks), "guidance": gate.guidance}
            for gate in report.gates
        ],
        "checks": [result_json(result) for result in report.checks],
        "next": next_json(report.next),
    }


def check_output(checked: "Checked") -> CheckOutput:
    usage = checked.usage
    return {
        "version": VERSION,
        "reports": [report_json(report) for report in checked.reports],
        "usage": {
            "requests": usage.requests,
            "input_tokens": usage.input_tokens,
            "output_tokens": usage.output_tokens,
        },
    }
