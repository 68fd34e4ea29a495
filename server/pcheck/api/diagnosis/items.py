"""What the doctor reports."""

from dataclasses import dataclass
from enum import StrEnum


class Health(StrEnum):
    OK = "ok"
    OFF = "off"
    """It is optional, and not set up."""
    UNKNOWN = "unknown"
    BROKEN = "broken"


@dataclass(frozen=True)
class Item:
    id: str
    health: Health
    detail: str
    fix: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    items: tuple[Item, ...]

    @property
    def is_healthy(self) -> bool:
        return all(item.health is not Health.BROKEN for item in self.items)
