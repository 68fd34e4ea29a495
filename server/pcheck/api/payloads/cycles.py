"""The JSON of cycles, evidence, the hook and the audit."""

from collections.abc import Sequence
from typing import NotRequired

from typing_extensions import TypedDict

from pcheck.api.cycles import CycleReport
from pcheck.api.payloads import VERSION
from pcheck.api.payloads.reports import NextJson, Output, next_json
from pcheck.model.report import Outcome, worst
from pcheck.model.testruns import Run, RunOutcome
from pcheck.psm.commits.audit import Audited
from pcheck.psm.hooks.state import HookState
from pcheck.psm.model import DEFAULT_TIMEOUT, CycleStatus, Decision, Ruling, State


class HookJson(TypedDict):
    state: HookState
    problem: str | None
    fix: str | None


class CycleOutput(Output):
    current_state: State
    protocol: str | None
    declared_at: int | None
    evidence_required: list[str]
    evidence_provided: list[str]
    timeout_seconds: int
    window_lapsed: bool
    violations: list[str]
    next: NextJson
    refused: NotRequired[str]
    hook: NotRequired[HookJson]


class EvidenceJson(TypedDict):
    step: str
    at: int
    summary: str
    attested: bool
    source: str | None
    holds: bool
    content: str
    red_tests: list[str]


class EvidenceListOutput(Output):
    evidence: list[EvidenceJson]


class InspectOutput(Output):
    outcome: RunOutcome
    passed: int | None
    failed: int | None
    skipped: int | None


class PreCommitOutput(Output):
    verdict: Ruling
    reason: str
    next: NextJson | None


class AuditedJson(TypedDict):
    commit: str
    subject: str
    outcome: Outcome
    reason: str
    output: str | None


class AuditOutput(Output):
    outcome: Outcome
    commits: list[AuditedJson]


def cycle_json(status: CycleStatus) -> CycleOutput:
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


def cycle_output(report: CycleReport) -> CycleOutput:
    output = cycle_json(report.status)
    if report.refusal:
        output["refused"] = report.refusal
    if hook := report.hook:
        output["hook"] = {"state": hook.state, "problem": hook.problem, "fix": hook.fix}
    return output


def evidence_list_output(status: CycleStatus) -> EvidenceListOutput:
    return {
        "version": VERSION,
        "evidence": [
            {
                "step": each.step,
                "at": each.at,
                "summary": each.summary,
                "attested": bool(each.attested),
                "source": each.attested,
                "holds": each.step in status.provided,
                "content": each.tree,
                "red_tests": [str(test.id) for test in each.red],
            }
            for each in status.cycle.all_evidence
        ],
    }


def inspect_output(run: Run) -> InspectOutput:
    return {
        "version": VERSION,
        "outcome": run.outcome,
        "passed": run.passed,
        "failed": run.failed,
        "skipped": run.skipped,
    }


def pre_commit_output(decision: Decision) -> PreCommitOutput:
    step = next_json(decision.next) if decision.next else None
    return {"version": VERSION, "verdict": decision.ruling, "reason": decision.reason, "next": step}


def audit_output(audited: Sequence[Audited]) -> AuditOutput:
    return {
        "version": VERSION,
        "outcome": worst(each.outcome for each in audited),
        "commits": [
            {
                "commit": each.commit.id,
                "subject": each.commit.subject,
                "outcome": each.outcome,
                "reason": each.reason,
                "output": each.output or None,
            }
            for each in audited
        ],
    }
