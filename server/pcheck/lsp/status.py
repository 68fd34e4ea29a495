"""The `pcheck/status` notification. It carries all that a client shows, so that clients hold no logic."""

from typing import Any

from pcheck.api import State, editor
from pcheck.api.editor import View
from pcheck.api.payloads.cycles import cycle_json
from pcheck.api.payloads.reports import next_json, report_json
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offers import offers
from pcheck.model.report import Outcome

STATUS = "pcheck/status"
_CYCLE_OUTCOMES = {State.VERIFIED: Outcome.PASS, State.VIOLATION: Outcome.FAIL}


def status_json(view: View | None, file: OpenFile | None, *, busy: bool) -> dict[str, Any]:
    status: dict[str, Any] = {
        "root": str(file.root) if file else None,
        "uri": file.uri if file else None,
        **dict.fromkeys(("protocol", "project", "outcome", "cycle", "next")),
        "gates": [],
        "checks": [],
        "signable": [],
        "cycles": view.cycles if view else [],
        "actions": [],
        "text": "",
        "alarm": False,
        "hook": view.hook.state if view and view.hook else None,
        "error": None,
        "trusted": False,
        "busy": busy,
    }
    if not (view and file):
        return status
    actions = [offer.json for offer in offers(view, file, in_menu=True)]
    status |= {"actions": actions, "error": next(iter(view.errors), None), "trusted": view.trusted}
    file_report = view.file_reports.get(file.relative)
    if file_report and file_report.subject.protocol is not view.cycle_protocol:
        report = file_report.report
        gate = report.open_gate or next(reversed(report.gates), None)
        outcome = gate.outcome if gate else report.outcome
        words = (
            editor.project_words(report, file_report.subject.protocol)
            if report.checks
            else "No project is open"
        )
        text = f"{report.project}: {words}" if report.project else words
        status |= report_json(report) | {"outcome": outcome, "text": text}
        status["signable"] = file_report.subject.protocol.signable
        for check in status["checks"]:
            del check["findings"], check["waived"]
        for key in ("title", "stage", "stage_doubt", "folded", "tasks"):  # Only the board works these out.
            del status[key]
    elif view.problems:
        status |= {"outcome": Outcome.FAIL, "text": "checks.yaml has a problem", "alarm": True}
    if view.cycle:
        status["cycle"] = cycle_json(view.cycle)
        status["text"] = " · ".join(filter(None, (status["text"], cycle_text(view))))
        status["alarm"] |= view.cycle.state is State.VIOLATION
        if view.cycle.state is not State.UNINITIALIZED:
            if not (file_report and file_report.is_document):
                status["next"] = next_json(view.cycle.next)
            if view.cycle.state is State.VIOLATION or not status["outcome"]:
                status["outcome"] = _CYCLE_OUTCOMES.get(view.cycle.state, Outcome.UNDECIDED)
    return status


def cycle_text(view: View) -> str:
    """Empty where neither a cycle nor the hook asks anything of a commit."""
    is_guarded = view.hook is not None and not view.hook.problem
    if not view.cycle or (view.cycle.state is State.UNINITIALIZED and not is_guarded):
        return ""
    words = editor.cycle_words(view.cycle, view.cycle_protocol)
    return (
        f"{words} (no git hook)"
        if view.hook and view.hook.problem and view.cycle.cycle.declared_at
        else words
    )
