"""What a model or a person has decided about particular content."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Question:
    model: str
    text: str
    documents: tuple[tuple[str, str], ...]
    """The path and content of each."""


@dataclass(frozen=True)
class Answer:
    answer: Literal["yes", "no", "unsure"]
    reason: str
    quotations: tuple[str, ...]


@dataclass(frozen=True)
class Fault:
    """Why a call gave no answer."""

    cause: str


@dataclass
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


@dataclass(frozen=True)
class Signed:
    """One file, as it was when signed."""

    path: str
    sha256: str
    lines: str
    """Six hex digits for each line, from which a later edit can be located."""
    git_object: str = ""
    """For an uncommitted change: the mode and object id that a commit of it would hold."""


@dataclass(frozen=True)
class SignOff:
    approved: bool
    by: str
    at: str
    reason: str | None
    question: str | None
    files: tuple[Signed, ...]
