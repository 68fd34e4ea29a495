"""The rounds and rulings so far, in a signed journal."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from pcheck.engine.workspace import Workspace
from pcheck.model.errors import PcheckError
from pcheck.pgs.model import (
    Basis,
    Classification,
    Counterexample,
    Deception,
    DeceptionSeverity,
    DeceptionType,
    FailureClass,
    Measure,
    Round,
    RoundStatus,
    Strength,
    Survivor,
    Trial,
)
from pcheck.pgs.old_forms import with_current_forms
from pcheck.psm.journal import RESET, Journal
from pcheck.psm.model import Event
from pcheck.testing.mutants.model import Tally

MOST_ROUNDS_KEPT = 20


@dataclass(frozen=True)
class RoundHistory:
    rounds: tuple[Round, ...] = ()
    rulings: tuple[Classification, ...] = ()

    @property
    def open(self) -> list[Counterexample]:
        """Those that the last round left open, with any ruling made since."""
        recent = {each.property: each for each in self.rulings if each.after_round == len(self.rounds)}
        found = self.rounds[-1].counterexamples if self.rounds else ()
        return [ruled(each, recent[each.property]) if each.property in recent else each for each in found]


def ruled(found: Counterexample, ruling: Classification) -> Counterexample:
    reason = f"decided by {ruling.by}" + (f": {ruling.reason}" if ruling.reason else "")
    return replace(found, kind=ruling.kind, confidence="high", reason=reason, decided_by="person")


class RoundStore:
    def __init__(self, workspace: Workspace) -> None:
        self.journal = Journal(workspace.rounds_file)
        self._workspace = workspace
        self._trees = workspace.trees

    def read(self) -> RoundHistory:
        stored = self.journal.read()
        if stored.damage:
            raise PcheckError(
                f"{stored.damage}; a person can start afresh with `pcheck pgs reset --reason TEXT`"
            )
        history = RoundHistory()
        for event in stored.events:
            if event.kind == "round":
                history = replace(history, rounds=(*history.rounds, _round(event.data)))
            elif event.kind == "ruling":
                ruling = Classification(**{**event.data, "kind": FailureClass(event.data["kind"])})
                history = replace(history, rulings=(*history.rulings, ruling))
            else:
                history = RoundHistory()
        return replace(history, rounds=with_current_forms(history.rounds, self._stored_text))

    def _stored_text(self, tree: str, path: str) -> str | None:
        return self._trees.read(tree, path) if self._workspace.may_run_git else None

    def reset(self, reason: str) -> None:
        with self.journal.writing():
            self.journal.append(RESET, {"reason": reason})

    def add(self, entry: Round | Classification) -> None:
        with self.journal.writing():
            self.read()  # Says how to go on if the journal is damaged.
            if isinstance(entry, Classification):
                self.journal.append("ruling", asdict(entry))
                return
            if self.journal.is_long:
                self.journal.shorten(_recent(self.journal.read().events))
            self.journal.append("round", asdict(entry))
            self._trees.keep(self.journal.path, entry.tree)
            self._trees.kept.keep_only(self.journal.path, [entry.tree])


def _recent(events: Sequence[Event]) -> list[Event]:
    """The last rounds since a reset, and each property's last ruling. Every round repeats what is still open."""
    start = max((at + 1 for at, event in enumerate(events) if event.kind == RESET), default=0)
    rounds = [event for event in events[start:] if event.kind == "round"]
    dropped = max(len(rounds) - MOST_ROUNDS_KEPT, 0)
    rulings = {event.data["property"]: event for event in events[start:] if event.kind == "ruling"}
    renumbered = (
        replace(event, data={**event.data, "after_round": max(event.data["after_round"] - dropped, 0)})
        for event in rulings.values()
    )
    return [*renumbered, *rounds[dropped:]]


def _round(data: Any) -> Round:
    return Round(
        RoundStatus(data["status"]),
        data["tree"],
        data["forms"],
        tuple(map(_counterexample, data["counterexamples"])),
        tuple(map(_deception, data["deceptions"])),
        tuple(data["problems"]),
        tuple(data["covered"]),
        tuple(data["uncovered"]),
        data.get("edit") or data["tree"],
        data.get("hash_version", 1),
        tuple(map(_measure, data.get("properties", ()))),
        data.get("left_out", 0),
        strength=_strength(data["strength"]) if data.get("strength") else None,
    )


def _strength(data: Any) -> Strength:
    survivors = (
        Survivor(
            **{**each, "requirements": tuple(each["requirements"]), "properties": tuple(each["properties"])}
        )
        for each in data["survivors"]
    )
    return Strength(Tally(**data["tally"]), tuple(survivors))


def _measure(data: Any) -> Measure:
    return Measure(
        **{**data, "requirements": tuple(data["requirements"]), "warnings": tuple(data["warnings"])}
    )


def _counterexample(data: Any) -> Counterexample:
    basis: Any = {
        key: tuple(value) if isinstance(value, list) else value for key, value in data["basis"].items()
    }
    trial = replace(Trial(**data["trial"]), reached=())
    typed = {"basis": Basis(**basis), "trial": trial, "kind": FailureClass(data["kind"])}
    return Counterexample(**{**data, **typed, "opinion": data["opinion"] and FailureClass(data["opinion"])})


def _deception(data: Any) -> Deception:
    kind, severity = DeceptionType(data["type"]), DeceptionSeverity(data["severity"])
    return Deception(kind, severity, data["property"], data["message"], tuple(data["options"]))
