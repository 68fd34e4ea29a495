"""The `pcheck/status` notification. It carries all that a client shows, so that clients hold no logic."""

from typing import Any

from pcheck.api import CycleStatus, State, editor
from pcheck.api.editor import View
from pcheck.api.payloads.cycles import cycle_json
from pcheck.api.payloads.reports import next_json, report_json
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offers import as_menu, offers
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
        "cycles": list(view.cycles) if view else [],
        "actions": [],
        "menu": [],
        "text": "",
        "label": "",
        "alarm": False,
        "hook": view.hook.state if view and view.hook else None,
        "error": None,
        "trusted": False,
        "busy": busy,
    }
    if not (view and file):
        return status
    listed = list(offers(view, file, in_menu=True))
    status |= {"actions": [each.json for each in listed], "menu": [each.json for each in as_menu(listed)]}
    status |= {"error": next(iter(view.errors), None), "trusted": view.trusted}
    file_report = view.file_reports.get(file.relative)
    if file_report and file_report.subject.protocol is not view.cycle_protocol:
        report = file_report.report
        gate = report.open_gate or next(reversed(report.gates), None)
        outcome = gate.outcome if gate else report.outcome
        words = (report.project or report.protocol, outcome.mark, gate.id if gate else None)
        status |= report_json(report) | {"outcome": outcome, "text": " ".join(filter(None, words))}
        status["signable"] = file_report.subject.protocol.signable
        for check in status["checks"]:
            del check["findings"], check["waived"]
        for key in ("title", "stage", "stage_doubt", "folded", "tasks"):  # Only the board works these out.
            del status[key]
    elif view.problems:
        status |= {"outcome": Outcome.FAIL, "text": f"{Outcome.FAIL.mark} checks.yaml", "alarm": True}
    if view.cycle:
        status["cycle"] = cycle_json(view.cycle)
        status["alarm"] |= view.cycle.state is State.VIOLATION
        if view.cycle.state is not State.UNINITIALIZED:
            status["text"] = " · ".join(filter(None, (status["text"], _cycle_text(view.cycle))))
            if not (file_report and file_report.is_document):
                status["next"] = next_json(view.cycle.next)
            if view.cycle.state is State.VIOLATION or not status["outcome"]:
                status["outcome"] = _CYCLE_OUTCOMES.get(view.cycle.state, Outcome.UNDECIDED)
    status["label"] = " · ".join(filter(None, (_project_label(view, file), _cycle_label(view))))
    return status


def _cycle_text(cycle: CycleStatus) -> str:
    return f"{cycle.state}: {', '.join(cycle.waiting)}" if cycle.step else cycle.state


def _project_label(view: View, file: OpenFile) -> str:
    """`label` says in plain words what `text` says in ids."""
    file_report = view.file_reports.get(file.relative)
    if not file_report or file_report.subject.protocol is view.cycle_protocol:
        return "checks.yaml has a problem" if view.problems else ""
    report, protocol = file_report.report, file_report.subject.protocol
    if report.project:
        return f"{report.project}: {editor.project_words(report, protocol)}"
    return "No project is open" if protocol.project_patterns else editor.project_words(report, protocol)


def _cycle_label(view: View) -> str:
    """Empty where no cycle, proof or hook asks anything of a commit."""
    if view.has_trust_lapsed and not view.hook:
        return "A new command needs your trust"
    if not view.cycle or (
        view.cycle.state is State.UNINITIALIZED and not (view.is_guarded or view.cycle.proof)
    ):
        return ""
    words = editor.cycle_words(view.cycle, view.cycle_protocol)
    words = "Stage what was tested, then commit" if view.unstaged else words
    return (
        f"{words} (no git hook)"
        if view.hook and view.hook.problem and view.cycle.cycle.declared_at
        else words
    )
