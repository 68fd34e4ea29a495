"""Writes a JSON Schema for each JSON output: `make schema`."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from pcheck.api.payloads import branches, cycles, projects, proofs, properties, protocols, reports, traces

OUTPUTS: dict[str, Any] = {
    "check": reports.CheckOutput,
    "list": protocols.ListOutput,
    "validate": protocols.ValidateOutput,
    "approve": protocols.ApproveOutput,
    "new": projects.NewOutput,
    "explain": projects.ExplainOutput,
    "doctor": protocols.DoctorOutput,
    "status": cycles.CycleOutput,
    "evidence-list": cycles.EvidenceListOutput,
    "evidence-inspect": cycles.InspectOutput,
    "hook-pre-commit": cycles.PreCommitOutput,
    "prove": proofs.ProofOutput,
    "trace": traces.TraceOutput,
    "ci": branches.CiOutput,
    "audit": cycles.AuditOutput,
    "pgs-run": properties.RunOutput,
    "pgs-classify": properties.ClassifyOutput,
    "pgs-generate": properties.GenerateOutput,
    "pgs-report": properties.ReportOutput,
}
"""By command. `declare`, `reset` and the `evidence` commands that record print what `status` does."""


def generate() -> dict[str, str]:
    """The text of each schema, by file name."""
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return {
        f"{name}.schema.json": json.dumps(dialect | TypeAdapter(shape).json_schema(), indent=2) + "\n"
        for name, shape in OUTPUTS.items()
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    for name, text in generate().items():
        (folder / name).write_text(text, encoding="utf-8")
