"""The rounds and rulings so far, in a signed journal."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from pcheck.engine.workspace import Workspace
from pcheck.host.journal import RESET, Journal
from pcheck.model.errors import PcheckError
from pcheck.model.pgs import Basis, Classification, Counterexample, Deception, Ending, Kind, Round, Trial


@dataclass(frozen=True)
class Past:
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


class Store:
    def __init__(self, workspace: Workspace) -> None:
        self.journal = Journal(workspace.rounds_file)

    def read(self) -> Past:
        history = self.journal.read()
        if history.damage:
            raise PcheckError(
                f"{history.damage}; a person can start afresh with `pcheck pgs reset --reason TEXT`"
            )
        past = Past()
        for event in history.events:
            if event.kind == "round":
                past = replace(past, rounds=(*past.rounds, _round(event.data)))
            elif event.kind == "ruling":
                ruling = Classification(**{**event.data, "kind": Kind(event.data["kind"])})
                past = replace(past, rulings=(*past.rulings, ruling))
            else:
                past = Past()
        return past

    def reset(self, reason: str) -> None:
        with self.journal.writing():
            self.journal.append(RESET, {"reason": reason})

    def add(self, entry: Round | Classification) -> None:
        with self.journal.writing():
            past = self.read()
            if past.rounds and past.rounds[-1].status is Ending.SUCCESS and isinstance(entry, Round):
                self.journal.archive()
            self.journal.append("round" if isinstance(entry, Round) else "ruling", asdict(entry))


def _round(data: Any) -> Round:
    return Round(
        Ending(data["status"]),
        data["tree"],
        data["forms"],
        tuple(map(_counterexample, data["counterexamples"])),
        tuple(Deception(**{**each, "options": tuple(each["options"])}) for each in data["deceptions"]),
        tuple(data["problems"]),
        tuple(data["covered"]),
        tuple(data["uncovered"]),
        data.get("edit") or data["tree"],
    )


def _counterexample(data: Any) -> Counterexample:
    basis: Any = {
        key: tuple(value) if isinstance(value, list) else value for key, value in data["basis"].items()
    }
    typed = {"basis": Basis(**basis), "trial": Trial(**data["trial"]), "kind": Kind(data["kind"])}
    return Counterexample(**{**data, **typed, "opinion": data["opinion"] and Kind(data["opinion"])})
