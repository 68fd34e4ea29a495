"""The check type that holds a task list to the code."""

from dataclasses import dataclass, field

from pcheck.model.check_types import Check, Cost, check_type
from pcheck.model.keys import Glob


@check_type("ticks_backed", cost=Cost.MODEL, can_be_signed=False, can_be_waived=True)
@dataclass(frozen=True, kw_only=True)
class TicksBacked(Check):
    """Warns of each ticked task whose file or identifier was never written. It always passes."""

    advises_on_finished_work = True

    files: tuple[Glob, ...] = field(metadata={"min_length": 1})
    """The task lists. They need not exist."""

    @property
    def reads(self) -> tuple[str, ...]:
        return self.files
