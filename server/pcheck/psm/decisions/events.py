"""From a journal's events to the cycle that is open, and the order of a protocol's steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pcheck.formats.wording import suggestion
from pcheck.model.errors import PcheckError
from pcheck.model.protocol import Protocol
from pcheck.model.report import Finding, Place, Severity
from pcheck.model.testids import TestId
from pcheck.psm.model import Cycle, Declaration, Event, Evidence, RecordedProof, RedTest

ENDINGS = ("close", "reset")


def fold(events: Iterable[Event]) -> Cycle:
    cycle = Cycle()
    for event in events:
        data = event.data
        if event.kind in ENDINGS:
            cycle = Cycle()
        elif event.kind == "declare":
            declaration = Declaration(
                data["protocol"], tuple(data["steps"]), data["timeout"], data["definition"]
            )
            cycle = replace(
                cycle, declaration=declaration, declared_at=event.at, renewed_at=event.at, proof=None
            )
        elif event.kind == "proof":
            cycle = replace(cycle, proof=_proof(event))
        elif event.kind == "violation":
            cycle = replace(cycle, violations=(*cycle.violations, data["message"]))
        elif event.kind == "evidence":
            kept = {step: each for step, each in cycle.evidence.items() if step not in data["withdraws"]}
            evidence = _evidence(event)
            cycle = replace(cycle, evidence={**kept, evidence.step: evidence}, renewed_at=event.at)
    return cycle


def events_in_force(events: Sequence[Event]) -> list[Event]:
    """The few events from which `fold` gives the same cycle as from all of them."""
    start = max((at + 1 for at, event in enumerate(events) if event.kind in ENDINGS), default=0)
    held = fold(events[start:]).evidence
    latest: dict[object, int] = {}
    for at, event in enumerate(events[start:], start):
        if event.kind == "declare":
            latest["declaration"] = at
        elif event.kind == "proof":
            latest["proof"] = at
        elif event.kind == "violation":
            latest[at] = at
        elif event.kind == "evidence" and event.data["evidence"]["step"] in held:
            latest["evidence", event.data["evidence"]["step"]] = at
    return [events[at] for at in sorted(latest.values())]


def _evidence(event: Event) -> Evidence:
    stored = Evidence(**{**event.data["evidence"], "at": event.at, "root": event.data.get("root")})
    passed = tuple(TestId.of(file, name) for file, name in event.data["evidence"]["passed"])
    # Earlier versions also stored each test's `leaf`, which its id gives.
    red = tuple(
        RedTest(**{key: value for key, value in each.items() if key != "leaf"})
        for each in event.data["evidence"]["red"]
    )
    return replace(stored, passed=passed, red=red, newer=tuple(stored.newer))


def _proof(event: Event) -> RecordedProof:
    data = event.data
    findings = tuple(
        Finding(
            **{**each, "place": Place(**each["place"]), "severity": Severity(each["severity"]), "related": ()}
        )
        for each in data["findings"]
    )
    lists = {"red": tuple(data["red"]), "excused": tuple(data["excused"]), "findings": findings}
    return RecordedProof(**{**data, **lists, "at": event.at})


def only_runs_tests(protocol: Protocol) -> bool:
    """Whether a proof shows all that the cycle's steps would. It cannot stand in for a scan or a sign-off."""
    checked = [name for name, step in protocol.evidence.items() if step.check]
    return all(map(protocol.runs_tests_for, checked))


def before(protocol: Protocol, step: str) -> list[str]:
    """Every step that must come first, in the protocol's order."""
    names = list(protocol.evidence)
    needed = {step}
    for name in reversed(names):
        if name in needed:
            needed.update(protocol.evidence[name].earlier)
    return [name for name in names if name in needed and name != step]


def after(protocol: Protocol, step: str) -> list[str]:
    return [name for name in protocol.evidence if step in before(protocol, name)]


def is_final(protocol: Protocol, step: str) -> bool:
    """A step that nothing follows is about the content being committed. The others are history."""
    return not after(protocol, step)


def required_steps(protocol: Protocol, asked: Sequence[str]) -> tuple[str, ...]:
    """A final step cannot be left out, or code could be committed that nothing had checked."""
    for name in asked:
        if name not in protocol.evidence:
            raise PcheckError(f'{protocol.name} has no step "{name}"{suggestion(name, protocol.evidence)}')
    return tuple(name for name in protocol.evidence if not asked or name in asked or is_final(protocol, name))
