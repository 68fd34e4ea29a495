"""The JSON of `pcheck ci`."""

from typing import Any, cast

from typing_extensions import TypedDict

from pcheck.api.payloads import VERSION
from pcheck.api.payloads.proofs import ProofOutput, proof_output
from pcheck.api.payloads.reports import FindingJson, Output, ReportJson, ResultJson, finding_json, report_json
from pcheck.ci.model import BranchVerdict, DecisionKind, ProjectVerdict, Touch
from pcheck.model.report import Finding, Outcome, Severity
from pcheck.psm.proof.model import Proof


class BranchFindingJson(FindingJson):
    """It is `new` if the base does not have it, and `blocks` if it keeps the branch from passing."""

    new: bool
    blocks: bool


# These three narrow the type of an inherited list, which a TypedDict allows only at run time.
class BranchResultJson(ResultJson):
    findings: list[BranchFindingJson]  # type: ignore[misc]


class BranchReportJson(ReportJson):
    checks: list[BranchResultJson]  # type: ignore[misc]
    scope: str


class BranchProofJson(ProofOutput):
    findings: list[BranchFindingJson]  # type: ignore[misc]


class BaseJson(TypedDict):
    commit: str
    name: str
    source: str


class TouchedRequirementJson(TypedDict):
    project: str | None
    id: str
    path: str
    line: int
    text: str
    change: Touch


class DecisionJson(TypedDict):
    kind: DecisionKind
    about: str
    text: str
    path: str | None
    line: int | None
    diff: str | None


class CiOutput(Output):
    outcome: Outcome
    base: BaseJson | None
    findings: list[BranchFindingJson]
    reports: list[BranchReportJson]
    proof: BranchProofJson | None
    requirements: list[TouchedRequirementJson]
    decisions: list[DecisionJson]


def ci_output(verdict: BranchVerdict) -> CiOutput:
    base = verdict.base
    return {
        "version": VERSION,
        "outcome": verdict.outcome,
        "base": {"commit": base.commit, "name": base.name, "source": base.source} if base else None,
        "findings": [_brought(finding) for finding in verdict.findings],
        "reports": [_report(project) for project in verdict.projects],
        "proof": _proof(verdict.proof) if verdict.proof else None,
        "requirements": [
            {
                "project": each.project,
                "id": each.id,
                "path": each.place.path,
                "line": each.place.line,
                "text": each.text,
                "change": each.touch,
            }
            for each in verdict.requirements
        ],
        "decisions": [
            {
                "kind": each.kind,
                "about": each.about,
                "text": each.text,
                "path": each.place.path if each.place else None,
                "line": each.place.line if each.place else None,
                "diff": each.diff or None,
            }
            for each in verdict.decisions
        ],
    }


def _brought(finding: Finding) -> BranchFindingJson:
    return {**finding_json(finding), "new": True, "blocks": finding.severity is Severity.ERROR}


def _report(project: ProjectVerdict) -> BranchReportJson:
    report: dict[str, Any] = {**report_json(project.report), "scope": project.scope}
    for check in report["checks"]:
        check["findings"] = [
            {**finding_json(each.finding), "new": each.is_new, "blocks": each.blocks}
            for each in project.findings
            if each.check == check["id"]
        ]
    return cast(BranchReportJson, report)


def _proof(proof: Proof) -> BranchProofJson:
    return cast(BranchProofJson, {**proof_output(proof), "findings": list(map(_brought, proof.findings))})
