"""What can be done now from a file. Code actions and the status menu both list these."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from lsprotocol import types

from pcheck.engine.view import Standing, View
from pcheck.formats.wording import excerpt
from pcheck.lsp.documents import OpenFile
from pcheck.model.checks import RunCheck
from pcheck.model.report import Outcome

NEXT = "pcheck.next"
RUN = "pcheck.run"
APPROVE = "pcheck.approve"
SCAFFOLD = "pcheck.scaffold"
TRUST = "pcheck.trust"


@dataclass(frozen=True)
class Offer:
    title: str
    name: str
    uri: str
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def command(self) -> types.Command:
        return types.Command(self.title, self.name, arguments=[{"uri": self.uri, **self.details}])

    @property
    def json(self) -> dict[str, Any]:
        return {"title": self.title, "command": self.name, "arguments": self.command.arguments}


def offers(view: View, file: OpenFile) -> Iterator[Offer]:
    standing = view.involving(file.relative)
    if not standing:
        return
    yield next_offer(view, standing, file)
    for result in standing.report.checks:
        if _awaits_person(result.command) and result.check in _within_reach(standing, file):
            yield Offer(f"Sign off {result.check}", APPROVE, file.uri, {"check": result.check})
    runnable = [name for name in _within_reach(standing, file) if _is_run(standing, name)]
    if view.trusted:
        yield from (Offer(f"Run {name}", RUN, file.uri, {"member": name}) for name in runnable)
    elif any(result.unasked or _is_run(standing, result.check) for result in standing.report.checks):
        yield Offer("Trust this folder to run its commands and model checks", TRUST, file.uri)


def next_offer(view: View, standing: Standing, file: OpenFile) -> Offer:
    step = standing.report.next
    if needs_trust(view, standing):
        return Offer(
            f"Next: Trust this folder, so that {step.check} can run", NEXT, file.uri, {"trust": True}
        )
    result = next((result for result in standing.report.checks if result.check == step.check), None)
    if result and result.outcome is Outcome.UNDECIDED and _awaits_person(step.command):
        claim = standing.subject.protocol.checks[result.check].description or result.check
        return Offer(
            f'Next: Sign off that "{claim}", which no rule can decide',
            APPROVE,
            file.uri,
            {"check": result.check},
        )
    return Offer(f"Next: {excerpt(step.title, 140)}", NEXT, file.uri)


def needs_trust(view: View, standing: Standing) -> bool:
    step = standing.report.next
    return not view.trusted and any(r.deferred and r.check == step.check for r in standing.report.checks)


def _awaits_person(command: tuple[str, ...] | None) -> bool:
    return command is not None and command[1] == "approve"


def _is_run(standing: Standing, check: str) -> bool:
    return isinstance(standing.subject.protocol.checks[check], RunCheck)


def _within_reach(standing: Standing, file: OpenFile) -> list[str]:
    gate = standing.report.open_gate
    return list(dict.fromkeys([*standing.concerns(file.relative), *(gate.blockers if gate else ())]))
