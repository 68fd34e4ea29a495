"""The JSON of a proof."""

from typing_extensions import TypedDict

from pcheck.api.payloads import VERSION
from pcheck.api.payloads.mutants import MutationJson, SurvivorJson, mutation_json
from pcheck.api.payloads.reports import FindingJson, NextJson, Output, WaivedJson, finding_json, next_json
from pcheck.model.report import Outcome
from pcheck.psm.proof.model import Kind, Proof


class LineJson(TypedDict):
    path: str
    line: int


class ProofOutput(Output):
    outcome: Outcome
    kind: Kind
    base: str | None
    passed: int
    red: list[str]
    failing: list[str]
    broken: list[str]
    removed: list[str]
    already_failing: list[str]
    flaky: list[str]
    unrun: list[LineJson] | None
    unmeasured: list[str]
    survivors: list[SurvivorJson] | None
    mutation: MutationJson | None
    reasons: list[str]
    findings: list[FindingJson]
    waived: list[WaivedJson]
    output: str | None
    next: NextJson


def proof_output(proof: Proof) -> ProofOutput:
    return {
        "version": VERSION,
        "outcome": proof.outcome,
        "kind": proof.kind,
        "base": proof.base,
        "passed": proof.passed,
        "red": list(proof.red),
        "failing": list(proof.failing),
        "broken": list(proof.broken),
        "removed": list(proof.removed),
        "already_failing": list(proof.already_failing),
        "flaky": list(proof.flaky),
        "unrun": None
        if proof.unrun is None
        else [{"path": each.path, "line": each.line} for each in proof.unrun],
        "unmeasured": list(proof.unmeasured),
        "survivors": None
        if proof.survivors is None
        else [
            {"path": each.path, "line": each.line, "original": each.original, "mutated": each.mutated}
            for each in proof.survivors
        ],
        "mutation": mutation_json(proof.mutation) if proof.mutation else None,
        "reasons": list(proof.reasons),
        "findings": [finding_json(finding) for finding in proof.findings],
        "waived": [{**finding_json(each.finding), "reason": each.reason} for each in proof.waived],
        "output": proof.output or None,
        "next": next_json(proof.next),
    }
