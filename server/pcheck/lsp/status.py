"""The `pcheck/status` notification. It carries all that a client shows, so that clients hold no logic."""

from pcheck.engine.payloads import Json, report_json
from pcheck.engine.view import View
from pcheck.lsp.documents import OpenFile
from pcheck.lsp.offers import offers
from pcheck.model.report import Outcome


def status_json(view: View | None, file: OpenFile | None, *, busy: bool) -> Json:
    status: Json = {
        "root": str(file.root) if file else None,
        "uri": file.uri if file else None,
        **dict.fromkeys(("protocol", "project", "outcome", "cycle", "next")),
        "gates": [],
        "checks": [],
        "actions": [],
        "text": "",
        "error": None,
        "trusted": False,
        "busy": busy,
    }
    if not (view and file):
        return status
    actions = [offer.json for offer in offers(view, file)]
    status |= {"actions": actions, "error": next(iter(view.errors), None), "trusted": view.trusted}
    if standing := view.standings.get(file.relative):
        report = standing.report
        gate = report.open_gate or next(reversed(report.gates), None)
        outcome = gate.outcome if gate else report.outcome
        words = (report.project or report.protocol, outcome.mark, gate.id if gate else None)
        status |= report_json(report) | {"outcome": outcome, "text": " ".join(filter(None, words))}
        for check in status["checks"]:
            del check["findings"]
    elif view.errors:
        status |= {"outcome": Outcome.FAIL, "text": f"{Outcome.FAIL.mark} checks.yaml"}
    return status
